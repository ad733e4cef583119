// Means, and the statistics that add squares. Each is computed plainly first. The few results that may then have
// overflowed, underflowed or cancelled on the way are computed again, with more care.
#include <float.h>
#include <math.h>

#include "cpu/reductions/mapped.h"
#include "ops.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"
#include "ops/linear/matrices.h"
#include "ops/math/reductions.h"

// A total is trusted if it is finite, and its magnitude is at least `least + weight * centre^2`. So is a zero
// around a centre that is not tiny, since then the square of any deviation would have shown.
typedef struct {
  const Tensor *totals, *centres;
  double least, weight;
} Trust;

// Counts the totals that are not trusted, and lists them if there is a list.
#define DEFINE_FIND_DOUBTFUL(name, T, ABS)                                                   \
  ALWAYS_INLINE int64_t name(Trust trust, int64_t *list) {                                   \
    const T *totals = (T *)trust.totals->data, *centres = (T *)trust.centres->data;          \
    const T least = (T)trust.least, weight = (T)trust.weight;                                \
    int64_t count = 0;                                                                       \
    for (int64_t i = 0; i < trust.totals->size; i++) {                                       \
      T size = ABS(totals[i]);                                                               \
      bool trusted = (size < INFINITY) & (size >= least + weight * centres[i] * centres[i]); \
      trusted |= (size == 0) & (ABS(centres[i]) > 0x1p-30f);                                 \
      if (list && !trusted) list[count] = i;                                                 \
      count += !trusted;                                                                     \
    }                                                                                        \
    return count;                                                                            \
  }

DEFINE_FIND_DOUBTFUL(find_doubtful_f32, float, fabsf)
DEFINE_FIND_DOUBTFUL(find_doubtful_f64, double, fabs)

ALWAYS_INLINE int64_t find_doubtful(Trust trust, int64_t *list) {
  return trust.totals->dtype == TF_FLOAT ? find_doubtful_f32(trust, list) : find_doubtful_f64(trust, list);
}

// Gives a result for each row of a float32 or float64 matrix.
typedef Tensor *CarefulRows(Frame *frame, Tensor *rows, const void *arg);

static bool redo_doubtful(Call *call, Tensor *out, Trust trust, CarefulRows *careful, const void *arg) {
  int64_t count = find_doubtful(trust, NULL);
  if (count == 0 || call->in[0]->size == 0) return true;
  Frame *frame = call->frame;
  Tensor *chosen = frame_zeros(frame, TF_INT64, 1, &count);
  if (!chosen) return false;
  int64_t *list = (int64_t *)chosen->data, bytes = dtype_size(out->dtype);
  find_doubtful(trust, list);
  Tensor *rows = rows_to_reduce(frame, call->in[0], CALL_PLAN(call, ReductionPlan)->axes, out->size);
  if (count < out->size) rows = op_GatherV2(frame, rows, chosen, frame_int(frame, 0), 0);
  if (rows && rows->dtype != call_input_dtype(call, 0)) rows = op_Cast(frame, rows, call_input_dtype(call, 0), false);
  if (!rows || !(rows = at_least_float32(frame, rows))) return false;
  Tensor *results = frame_readable(frame, op_Cast(frame, careful(frame, rows, arg), out->dtype, false));
  if (!results) return false;
  for (int64_t i = 0; i < count; i++) memcpy(out->data + list[i] * bytes, results->data + i * bytes, bytes);
  return true;
}

// The sums of the rows over `counts`. The terms are made so small that their sum fits.
static Tensor *careful_quotients(Frame *frame, Tensor *rows, Tensor *counts) {
  double shrink = ldexp(0.5, -ilogb((double)rows->shape[1]));
  Tensor *terms = op_Mul(frame, rows, frame_scalar_like(frame, rows, shrink / 2));
  Tensor *halves = op_RealDiv(frame, op_Sum(frame, terms, frame_int(frame, 1), false),
                              op_Mul(frame, counts, frame_scalar_like(frame, rows, shrink)));
  // Rounding may have taken a mean past the largest of its terms.
  Tensor *limit = frame_scalar_like(frame, rows, (rows->dtype == TF_FLOAT ? FLT_MAX : DBL_MAX) / 2);
  Tensor *bounded = op_ClipByValue(frame, halves, op_Neg(frame, limit), limit);
  halves = op_SelectV2(frame, op_IsFinite(frame, halves), bounded, halves);
  return op_AddV2(frame, halves, halves);
}

static Tensor *careful_means(Frame *frame, Tensor *rows, const void *unused) {
  return careful_quotients(frame, rows, frame_scalar_like(frame, rows, (double)rows->shape[1]));
}

static double terms_of(const Call *call) { return (double)(call->in[0]->size / call->out[0]->size); }

// `out` has the dtype of the call's input, or its wide one.
static bool take_means(Call *call, Tensor *out) {
  if (!reduce_input(call, out, FOLD_SUM, YIELD_MEAN)) return false;
  if (!dtype_is_float(out->dtype) || out->dtype == TF_HALF) return true;
  Tensor *means = at_least_float32(call->frame, out);
  return means && redo_doubtful(call, out, (Trust){means, means, 0, 0}, careful_means, NULL);
}

bool mean_kernel(Call *call) { return take_means(call, call->out[0]); }

static Tensor *careful_scaled_sums(Frame *frame, Tensor *rows, const void *scale) {
  Tensor *means =
      op_Mul(frame, careful_means(frame, rows, NULL), frame_scalar_like(frame, rows, *(const double *)scale));
  return op_Mul(frame, means, frame_scalar_like(frame, rows, (double)rows->shape[1]));
}

static bool redo_by_parts(Call *call, double scale) {
  Frame *frame = call->frame;
  DType dtype = call->out[0]->dtype, real = dtype_real(dtype);
  Tensor *x = op_Cast(frame, call->in[0], dtype, false), *parts[] = {op_Real(frame, x, real), op_Imag(frame, x, real)};
  for (int i = 0; i < COUNT_OF(parts); i++) {
    parts[i] = op_ReduceScaledSum(frame, parts[i], ATTR_INTS(call, axes), ATTR(call, all_axes).i, false, scale);
  }
  return return_totals(call, op_Complex(frame, parts[0], parts[1], dtype));
}

bool scaled_sum_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *out = call->out[0];
  double scale = ATTR(call, scale).f;
  if (!reduce_input(call, out, FOLD_SUM, YIELD_TOTAL) ||
      !return_totals(call, op_Mul(frame, out, frame_scalar_like(frame, out, scale)))) {
    return false;
  }
  if (!dtype_is_complex(out->dtype)) {
    return redo_doubtful(call, out, (Trust){out, out, 0, 0}, careful_scaled_sums, &scale);
  }
  const Tensor *parts = frame_view_as(frame, out, dtype_real(out->dtype), 0, 1, (int64_t[]){2 * out->size}, NULL);
  return parts && (find_doubtful((Trust){parts, parts, 0, 0}, NULL) == 0 || redo_by_parts(call, scale));
}

static Tensor *careful_nan_means(Frame *frame, Tensor *rows, const void *unused) {
  Tensor *present = op_Equal(frame, rows, rows, true);
  Tensor *numbers = op_SelectV2(frame, present, rows, frame_scalar_like(frame, rows, 0));
  if (!numbers) return NULL;
  Tensor *counts = op_ReduceSum(frame, present, INTS(1), false, false, TF_INT64);
  return careful_quotients(frame, numbers, op_Cast(frame, counts, rows->dtype, false));
}

bool nan_mean_kernel(Call *call) {
  Frame *frame = call->frame;
  MapOperand x = {call->in[0], call->in[0]->dtype};
  Tensor *sums = new_totals(call, dtype_wide(x.dtype)), *absent = new_totals(call, TF_INT64);
  if (!sums || !absent || !reduce_helped(call, sums, HELPER_nan_to_zero, NULL, FOLD_SUM) ||
      !reduce_mapped(call, absent, elementwise_work(VARIANT_is_nan, x.dtype, 1), TF_BOOL, &x, FOLD_SUM, YIELD_TOTAL)) {
    return false;
  }
  Tensor *counts = op_Sub(frame, frame_int(frame, (int64_t)terms_of(call)), absent);
  return return_totals(call, op_RealDiv(frame, sums, op_Cast(frame, counts, sums->dtype, false))) &&
         redo_doubtful(call, call->out[0], (Trust){sums, sums, 0, 0}, careful_nan_means, NULL);
}

// The sum of the squares of the elements, or of their deviations from the mean, over `divisor`; or the root of that.
typedef struct {
  bool centred, root;
  double divisor;
} Squares;

// The sums of the squares of the input, or of its deviations from `means`. No tensor of squares is made.
static Tensor *sum_squares(Call *call, Tensor *means) {
  Tensor *x = call->in[0];
  int64_t results = call->out[0]->size, terms = x->size / results;
  uint64_t axes = CALL_PLAN(call, ReductionPlan)->axes;
  // Along the trailing axes of dense memory, they are dot products.
  bool trailing = x->dense && axes + (axes & -axes) == (uint64_t)1 << x->rank;
  if (!means && trailing && terms >= SHORT_DOT && !dtype_is_half(x->dtype)) {
    Tensor *rows = frame_view(call->frame, x, 0, 3, (int64_t[]){results, 1, terms}, NULL);
    return op_BatchMatMulV2(call->frame, rows, rows, false, true, false, false);
  }
  DType dtype = call_input_dtype(call, 0);
  Tensor *sums = new_totals(call, dtype_wide(dtype));
  if (!sums) return NULL;
  Elementwise work = elementwise_work(means ? VARIANT_squared_difference : VARIANT_square, dtype, means ? 2 : 1);
  MapOperand inputs[] = {{x, dtype}, {means, sums->dtype}};
  return reduce_mapped(call, sums, work, sums->dtype, inputs, FOLD_SUM, YIELD_TOTAL) ? sums : NULL;
}

static Tensor *statistic_of(Frame *frame, Tensor *sums, const Squares *form) {
  if (sums && form->divisor != 1) sums = op_RealDiv(frame, sums, frame_scalar_like(frame, sums, form->divisor));
  return form->root ? op_Sqrt(frame, sums) : sums;
}

// Measured from one of them, close elements have exact differences, and equal ones have none.
static Tensor *careful_squares(Frame *frame, Tensor *rows, const void *arg) {
  const Squares *form = arg;
  Tensor *scale = op_ReduceScale(frame, rows, INTS(1), false, true), *x = op_RealDiv(frame, rows, scale);
  if (x && form->centred) {
    x = op_Sub(frame, x, slice_axis(frame, x, 1, (IndexItem){0, 1, 1}));
    x = op_Sub(frame, x, op_ReduceMean(frame, x, INTS(1), false, true));
  }
  Tensor *sums = op_Sum(frame, op_Square(frame, x), frame_int(frame, 1), true);
  Tensor *result = op_Mul(frame, statistic_of(frame, sums, form), scale);
  return form->root ? result : op_Mul(frame, result, scale);
}

static bool run_squares(Call *call, Squares form) {
  Frame *frame = call->frame;
  Tensor *out = call->out[0], *means = form.centred ? new_totals(call, dtype_wide(out->dtype)) : NULL;
  if (form.centred && !(means && take_means(call, means))) return false;
  Tensor *sums = sum_squares(call, means);
  if (!return_totals(call, statistic_of(frame, sums, &form))) return false;

  // A square that underflowed matters only to a root. A mean's rounding error of a few ULP joins every deviation.
  bool is_single = sums->dtype == TF_FLOAT;
  double terms = terms_of(call);
  double least = form.root ? terms * (is_single ? FLT_MIN : DBL_MIN) : 0;
  double weight = form.centred ? 16 * terms * (is_single ? FLT_EPSILON : DBL_EPSILON) : 0;
  return redo_doubtful(call, out, (Trust){sums, means ? means : sums, least, weight}, careful_squares, &form);
}

bool variance_kernel(Call *call) {
  double freedom = terms_of(call) - ATTR(call, correction).f;
  return run_squares(call, (Squares){true, ATTR(call, root).i, freedom > 0 ? freedom : NAN});
}

bool mean_square_kernel(Call *call) { return run_squares(call, (Squares){false, false, terms_of(call)}); }
bool vector_length_kernel(Call *call) { return run_squares(call, (Squares){false, true, 1}); }
