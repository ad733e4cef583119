// The norm of many tensors, and scaling by a factor that their dtype may not hold.
#include <float.h>
#include <math.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/simd/training/update_loops.h"
#include "cpu/simd/widen.h"
#include "ops.h"

enum { BLOCK = 1 << 15, CHUNK = 512 };

// Positions count real numbers: a complex element is two of them.
typedef struct {
  const char *data;
  DType dtype;
  int64_t count;
  double unit;
  double *sums;  // one for each block
} SquaresJob;

static double squares_between(const SquaresJob *job, int64_t begin, int64_t end) {
  SquaresLoop loop = update_loops()->squares[job->dtype == TF_DOUBLE];
  int item = dtype_size(job->dtype);
  if (!dtype_is_half(job->dtype)) return loop(job->data + begin * item, end - begin, job->unit);
  double sum = 0;
  for (int64_t at = begin; at < end; at += CHUNK) {
    float wide[CHUNK];
    widen_table()->widen[job->dtype](wide, job->data + at * item, min_i64(CHUNK, end - at));
    sum += loop(wide, min_i64(CHUNK, end - at), job->unit);
  }
  return sum;
}

static void square_blocks(void *arg, int64_t begin, int64_t end) {
  const SquaresJob *job = arg;
  for (int64_t i = begin; i < end; i++)
    job->sums[i] = squares_between(job, i * BLOCK, min_i64((i + 1) * BLOCK, job->count));
}

// The sum of the squares of all the inputs' elements, each first multiplied by `unit`.
static double sum_of_squares(Call *call, double unit) {
  double total = 0;
  for (int i = 0; i < call->input_count; i++) {
    const Tensor *x = call->in[i];
    SquaresJob job = {.data = x->data, .dtype = dtype_real(x->dtype), .unit = unit};
    job.count = tensor_bytes(x) / dtype_size(job.dtype);
    int64_t blocks = divide_up(job.count, BLOCK);
    if (!(job.sums = frame_array(call->frame, blocks, sizeof *job.sums))) break;
    parallel_for(blocks, 1, square_blocks, &job);
    for (int64_t block = 0; block < blocks; block++) total += job.sums[block];
  }
  return total;
}

// Only the squares of float64 numbers can leave its range. A power of two brings them back without rounding.
bool global_norm_kernel(Call *call) {
  double total = sum_of_squares(call, 1), unit = isinf(total) ? 0x1p-600 : total < 0x1p-900 ? 0x1p600 : 1;
  *(double *)call->out[0]->data = sqrt(unit == 1 ? total : sum_of_squares(call, unit)) / unit;
  return status_ok(call->status);
}

static Tensor *as_dtype(Frame *frame, Tensor *x, DType dtype) {
  return !x || x->dtype == dtype ? x : op_Cast(frame, x, dtype, false);
}

// The narrowest dtype that holds both the elements and the factor.
static DType product_dtype(DType dtype, double factor) {
  if (fabs(factor) >= FLT_MIN && fabs(factor) <= FLT_MAX) return dtype_wide(dtype);
  return dtype_is_complex(dtype) ? TF_COMPLEX128 : TF_DOUBLE;
}

bool rescale_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  double factor;
  if (!read_double(call, 1, &factor)) return false;
  if (factor != 1) {
    DType wide = product_dtype(x->dtype, factor);
    x = as_dtype(frame, op_Mul(frame, as_dtype(frame, x, wide), frame_scalar(frame, wide, factor)), x->dtype);
  }
  return x && copy_unless_same(call->out[0], x, call->status);
}
