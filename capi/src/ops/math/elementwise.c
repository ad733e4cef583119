// Rules and compositions of the element-wise ops.
#include <string.h>

#include "ops.h"
#include "ops/math/reductions.h"

static bool broadcast_inputs(const Call *call, Shape *shape) {
  shape->rank = 0;
  for (int i = 0; i < call->input_count; i++) {
    if (!shape_broadcast(shape, call->in[i]->rank, call->in[i]->shape, NULL)) return false;
  }
  return true;
}

static bool fail_to_broadcast(Call *call) {
  Tensor **in = call->in;
  if (call->input_count == 2) {
    return invalid(call->status, "cannot broadcast %s of shape %s with %s of shape %s", call_input_name(call, 0),
                   SHAPE_OF(in[0]), call_input_name(call, 1), SHAPE_OF(in[1]));
  }
  return invalid(call->status, "cannot broadcast %s of shape %s with %s of shape %s and %s of shape %s",
                 call_input_name(call, 0), SHAPE_OF(in[0]), call_input_name(call, 1), SHAPE_OF(in[1]),
                 call_input_name(call, 2), SHAPE_OF(in[2]));
}

// The input that has the result's shape, when the others have it too or are scalars; otherwise NULL.
static const Tensor *plain_model(const Call *call) {
  const Tensor *model = call->in[0];
  for (int i = 1; i < call->input_count; i++) {
    const Tensor *x = call->in[i];
    if (model->rank == 0) model = x;
    if (x->rank != 0 && !same_shape(model, x)) return NULL;
  }
  return model;
}

bool broadcast_rule(Call *call) {
  const Tensor *model = plain_model(call);
  if (LIKELY(model)) return call_output(call, 0, model->rank, model->shape);
  Shape shape;
  if (!broadcast_inputs(call, &shape)) return fail_to_broadcast(call);
  return call_output(call, 0, shape.rank, shape.dims);
}

bool equality_rule(Call *call) {
  Shape shape;
  if (ATTR(call, incompatible_shape_error).i || broadcast_inputs(call, &shape)) return broadcast_rule(call);
  return call_output(call, 0, 0, NULL);
}

// For the ops between complex numbers and their parts.
bool same_precision_rule(Call *call) {
  DType from = call->in[0]->dtype, to = call_output_dtype(call, 0);
  if (dtype_real(from) == dtype_real(to)) return broadcast_rule(call);
  return fail_because(call->status, PT_CAUSE_DTYPE,
                      "Tout is %s, but it must have the precision of the input, which is %s", dtype_name(to),
                      dtype_name(from));
}

static bool is_castable(DType dtype) { return dtype_is_inexact(dtype) || dtype_is_integer(dtype) || dtype == TF_BOOL; }

static bool is_as_precise(DType a, DType b) {
  return dtype_real(a) == dtype_real(b) || dtype_size(dtype_real(a)) > dtype_size(dtype_real(b));
}

bool cast_rule(Call *call) {
  DType from = call->in[0]->dtype, to = call_output_dtype(call, 0);
  if (from != to && !(is_castable(from) && is_castable(to))) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "cannot cast %s to %s", dtype_name(from), dtype_name(to));
  }
  bool rounds = from != to && dtype_is_inexact(from) && dtype_is_inexact(to) && !is_as_precise(to, from);
  if (ATTR(call, Truncate).i && rounds) {
    return fail(call->status, TF_UNIMPLEMENTED, "Truncate is not supported: floats round to nearest");
  }
  // An intercepted kernel may run later or elsewhere, and so needs an output of its own.
  if (from == to && !call->frame->interceptor && !call->out[0] && tensor_fills_private_buffer(call->in[0])) {
    return call_return(call, 0, call->in[0]);
  }
  return broadcast_rule(call);
}

bool bitcast_compose(Call *call) {
  Tensor *x = call->in[0];
  DType to = call_output_dtype(call, 0);
  int from_bytes = dtype_size(x->dtype), to_bytes = dtype_size(to);
  int64_t dims[MAX_RANK + 1];
  int rank = x->rank;
  memcpy(dims, x->shape, rank * sizeof *dims);
  if (from_bytes > to_bytes) dims[rank++] = from_bytes / to_bytes;
  if (from_bytes < to_bytes && (rank == 0 || dims[--rank] != to_bytes / from_bytes)) {
    return invalid(call->status, "input has shape %s, but its last dimension must be %d to make %s from %s",
                   SHAPE_OF(x), to_bytes / from_bytes, dtype_name(to), dtype_name(x->dtype));
  }
  bool same_layout = from_bytes == to_bytes;
  if ((!same_layout && !x->dense) || (uintptr_t)x->data % dtype_size(dtype_real(to))) {
    if (!(x = frame_own(call->frame, tensor_copy(x, call->status)))) return false;
  }
  return call_return(call, 0, frame_view_as(call->frame, x, to, 0, rank, dims, same_layout ? x->strides : NULL));
}

bool part_view_compose(Call *call) {
  Tensor *z = call->in[0];
  DType part = dtype_real(z->dtype);
  if (call_output_dtype(call, 0) != part) {
    return invalid(call->status, "Tout must be %s for %s input", dtype_name(part), dtype_name(z->dtype));
  }
  int64_t strides[MAX_RANK];
  for (int i = 0; i < z->rank; i++) strides[i] = 2 * z->strides[i];
  int offset = call->op == &op_table[OP_ImagView] && z->size ? dtype_size(part) : 0;
  return call_return(call, 0, frame_view_as(call->frame, z, part, offset, z->rank, z->shape, strides));
}

bool conj_compose(Call *call) {
  Tensor *x = call->in[0];
  return call_return(call, 0,
                     dtype_is_complex(x->dtype) ? op_ComplexConj(call->frame, x) : op_Identity(call->frame, x));
}

bool add_n_compose(Call *call) {
  for (int i = 1; i < call->input_count; i++) {
    if (!expect_shape(call, i, call->in[0]->rank, call->in[0]->shape)) return false;
  }
  // Each partial sum goes as soon as the next is made.
  Tensor *sum = retain(op_Identity(call->frame, call->in[0]));
  for (int i = 1; sum && i < call->input_count; i++) {
    Frame step;
    frame_open_within(&step, call->frame);
    sum = retain(op_AddV2(&step, frame_own(&step, sum), call->in[i]));
    frame_close(&step);
  }
  return call_return(call, 0, frame_own(call->frame, sum));
}

// A vector with ones after its dimension, so that it broadcasts along an earlier axis.
static Tensor *pad_vector(Frame *frame, Tensor *vector, int rank) {
  if (rank == 1) return vector;
  int64_t dims[MAX_RANK];
  for (int i = 0; i < rank; i++) dims[i] = i == 0 ? vector->size : 1;
  return op_Reshape(frame, vector, frame_ints(frame, dims, rank));
}

bool select_compose(Call *call) {
  Tensor *condition = call->in[0], *chosen = call->in[1];
  if (!expect_shape(call, 2, chosen->rank, chosen->shape)) return false;
  if (condition->rank == 1 && chosen->rank > 1) {
    if (!expect_shape(call, 0, 1, chosen->shape)) return false;
    condition = pad_vector(call->frame, condition, chosen->rank);
  } else if (condition->rank != 0 && !expect_shape(call, 0, chosen->rank, chosen->shape)) {
    return false;
  }
  return call_return(call, 0, op_SelectV2(call->frame, condition, chosen, call->in[2]));
}

static int channel_axis(const Call *call) {
  return strcmp(ATTR(call, data_format).text, "NCHW") == 0 ? 1 : call->in[0]->rank - 1;
}

bool bias_add_compose(Call *call) {
  Tensor *value = call->in[0];
  int axis = channel_axis(call);
  if (!expect_min_rank(call, 0, 2) || !expect_shape(call, 1, 1, &value->shape[axis])) return false;
  return call_return(call, 0, op_AddV2(call->frame, value, pad_vector(call->frame, call->in[1], value->rank - axis)));
}

bool bias_add_grad_compose(Call *call) {
  if (!expect_min_rank(call, 0, 2)) return false;
  Tensor *gradient = call->in[0];
  int64_t axes[MAX_RANK];
  int channels = channel_axis(call);
  for (int i = 0; i < gradient->rank - 1; i++) axes[i] = i < channels ? i : i + 1;
  return call_return(call, 0, op_Sum(call->frame, gradient, frame_ints(call->frame, axes, gradient->rank - 1), false));
}

// The sign of a real number is flat, and that of a complex one turns with it.
Tensor *sign_gradient(Frame *frame, Tensor *x, Tensor *y, Tensor *grad) {
  if (!dtype_is_complex(x->dtype)) return op_ZerosLike(frame, grad);
  Tensor *across = op_Sub(frame, grad, op_Mul(frame, op_Square(frame, y), op_Conj(frame, grad)));
  Tensor *radius = op_Mul(frame, x, op_Conj(frame, y));
  return op_DivNoNan(frame, across, op_AddV2(frame, radius, radius));
}

// The slope is (cos(pi x) - sinc(x)) / x. Near zero that cancels, so Taylor's series stands in for it.
Tensor *sinc_gradient(Frame *frame, Tensor *input, Tensor *grad) {
  enum { TERMS = 7 };
  const double pi_squared = 9.869604401089358;
  Tensor *x = at_least_float32(frame, input);
  if (!x) return NULL;
  Tensor *size = dtype_is_complex(x->dtype) ? op_ComplexAbs(frame, x, dtype_real(x->dtype)) : op_Abs(frame, x);
  if (!size) return NULL;
  Tensor *is_small = op_Less(frame, size, frame_scalar_like(frame, size, 0.1)), *one = frame_scalar_like(frame, x, 1);
  Tensor *near = op_SelectV2(frame, is_small, x, one), *far = op_SelectV2(frame, is_small, one, x);

  Tensor *square = op_Square(frame, near), *series = one;
  for (int k = TERMS - 1; k >= 1; k--) {
    Tensor *ratio = op_Mul(frame, square, frame_scalar_like(frame, x, pi_squared / (2 * k * (2 * k + 3))));
    series = op_Sub(frame, one, op_Mul(frame, ratio, series));
  }
  series = op_Mul(frame, op_Mul(frame, near, frame_scalar_like(frame, x, -pi_squared / 3)), series);

  // The cosine comes from the sine of half the angle, which Sinc reduces exactly.
  Tensor *chord = op_Mul(frame, far, op_Sinc(frame, op_Mul(frame, far, frame_scalar_like(frame, x, 0.5))));
  Tensor *versine = op_Mul(frame, op_Square(frame, chord), frame_scalar_like(frame, x, pi_squared / 2));
  Tensor *closed = op_RealDiv(frame, op_Sub(frame, op_Sub(frame, one, versine), op_Sinc(frame, far)), far);
  return op_Mul(frame, at_least_float32(frame, grad), op_SelectV2(frame, is_small, series, closed));
}
