// Sums over sparse and ragged entries, each composed from UnsortedSegmentSum.
#include <inttypes.h>

#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"

// UnsortedSegmentSum would drop a negative id, which here is an error.
static bool expect_within(Call *call, const Tensor *ids, int64_t count, const char *name) {
  for (int64_t i = 0; i < ids->size; i++) {
    if (int_at(ids, i) >= 0 && int_at(ids, i) < count) continue;
    return invalid(call->status, "%s %" PRId64 " is not in [0, %" PRId64 ")", name, int_at(ids, i), count);
  }
  return true;
}

static Tensor *rows_at(Frame *frame, Tensor *x, Tensor *indices) {
  return op_GatherV2(frame, x, indices, frame_int(frame, 0), 0);
}

static Tensor *column_of(Frame *frame, Tensor *matrix, int column) {
  return op_GatherV2(frame, matrix, frame_int(frame, column), frame_int(frame, 1), 0);
}

static Tensor *ones(Frame *frame, DType dtype, int rank, const int64_t *shape) {
  return op_BroadcastTo(frame, frame_scalar(frame, dtype, 1), frame_ints(frame, shape, rank));
}

typedef enum { UNDIVIDED, BY_COUNT, BY_ROOT_OF_COUNT } Divisor;

static bool sparse_segment(Call *call, Divisor divisor) {
  Frame *frame = call->frame;
  Tensor *data = call->in[0], *ids = frame_readable(frame, call->in[2]);
  if (!ids || !expect_min_rank(call, 0, 1) || !expect_rank(call, 1, 1) ||
      !expect_shape(call, 2, 1, call->in[1]->shape) || !expect_ascending(call, ids, "segment_ids")) {
    return false;
  }
  int64_t count = ids->size ? min_i64(int_at(ids, ids->size - 1), PT_MAX_ELEMENTS) + 1 : 0;
  if ((call->input_count > 3 && !read_int(call, 3, &count)) || !expect_within(call, ids, count, "segment id"))
    return false;
  DType wide = dtype_is_half(data->dtype) ? TF_FLOAT : data->dtype;
  Tensor *segments = frame_int(frame, count), *rows = op_Cast(frame, rows_at(frame, data, call->in[1]), wide, false);
  if (divisor != UNDIVIDED) {
    int64_t shape[MAX_RANK] = {ids->size};
    for (int axis = 1; axis < data->rank; axis++) shape[axis] = 1;
    Tensor *counts = op_UnsortedSegmentSum(frame, ones(frame, wide, data->rank, shape), call->in[2], segments);
    // Dividing first keeps a sum in range wherever the result is.
    rows = op_RealDiv(frame, rows, rows_at(frame, divisor == BY_COUNT ? counts : op_Sqrt(frame, counts), call->in[2]));
  }
  Tensor *sums = op_UnsortedSegmentSum(frame, rows, call->in[2], segments);
  return call_return(call, 0, op_Cast(frame, sums, data->dtype, false));
}

bool sparse_segment_sum_compose(Call *call) { return sparse_segment(call, UNDIVIDED); }
bool sparse_segment_mean_compose(Call *call) { return sparse_segment(call, BY_COUNT); }
bool sparse_segment_sqrt_n_compose(Call *call) { return sparse_segment(call, BY_ROOT_OF_COUNT); }

static Tensor *conjugated(Frame *frame, Tensor *x) { return dtype_is_complex(x->dtype) ? op_Conj(frame, x) : x; }

bool sparse_dense_matmul_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *indices = call->in[0], *values = call->in[1], *b = call->in[3];
  Shape shape;
  if (!expect_rank(call, 1, 1) || !expect_shape(call, 0, 2, (int64_t[]){values->size, 2}) ||
      !expect_shape(call, 2, 1, &(int64_t){2}) || !expect_rank(call, 3, 2) || !read_ints(call, 2, &shape)) {
    return false;
  }
  bool adjoint_a = ATTR(call, adjoint_a).i, adjoint_b = ATTR(call, adjoint_b).i;
  if (shape.dims[!adjoint_a] != b->shape[adjoint_b])
    return invalid(call->status, "cannot multiply shapes %s and %s", dims_text(2, shape.dims).text, SHAPE_OF(b));
  Tensor *rows = column_of(frame, indices, adjoint_a), *readable = frame_readable(frame, rows);
  if (!readable || !expect_within(call, readable, shape.dims[adjoint_a], "index")) return false;
  if (adjoint_a) values = conjugated(frame, values);
  if (adjoint_b) b = op_Transpose(frame, conjugated(frame, b), frame_ints(frame, (int64_t[]){1, 0}, 2));
  Tensor *terms = op_Mul(frame, op_ExpandDims(frame, values, frame_int(frame, 1)),
                         rows_at(frame, b, column_of(frame, indices, !adjoint_a)));
  return call_return(call, 0, op_UnsortedSegmentSum(frame, terms, rows, frame_int(frame, shape.dims[adjoint_a])));
}

// The second input has the numbers, and the last two the size and the weights. `places` holds each number's row. Only
// the last `rank` axes of (rows, size) are kept.
static bool count_in_rows(Call *call, Tensor *places, int64_t rows, int rank) {
  Frame *frame = call->frame;
  Tensor *numbers = frame_readable(frame, call->in[1]), *weights = call->in[call->input_count - 1];
  int64_t shape[2] = {rows}, cells;
  if (!numbers || !expect_within(call, numbers, INT64_MAX, "number") ||
      !read_int(call, call->input_count - 2, &shape[1]) || !shape_size(2, shape, &cells, call->status) ||
      (weights->size && !expect_shape(call, call->input_count - 1, 1, numbers->shape))) {
    return false;
  }
  for (int64_t i = 0; i < numbers->size; i++) {
    set_int(places, i, int_at(numbers, i) < shape[1] ? int_at(places, i) * shape[1] + int_at(numbers, i) : -1);
  }
  bool is_binary = ATTR(call, binary_output).i;
  if (is_binary || !weights->size) weights = ones(frame, weights->dtype, 1, numbers->shape);
  Tensor *counts = op_UnsortedSegmentSum(frame, weights, places, frame_int(frame, cells));
  if (counts && is_binary) counts = op_Minimum(frame, counts, frame_scalar_like(frame, counts, 1));
  return call_return(call, 0, op_Reshape(frame, counts, frame_ints(frame, shape + 2 - rank, rank)));
}

static Tensor *new_places(Call *call) {
  if (!expect_rank(call, 1, 1)) return NULL;
  return frame_own(call->frame, tensor_zeros(&host_device, TF_INT64, 1, call->in[1]->shape, call->status));
}

bool ragged_bincount_kernel(Call *call) {
  Tensor *places = new_places(call);
  RowSplits splits;
  if (!places || !read_row_splits(call, 0, places->size, &splits)) return false;
  for (int64_t row = 0; row < splits.rows; row++) {
    for (int64_t i = splits.at[row]; i < splits.at[row + 1]; i++) set_int(places, i, row);
  }
  return count_in_rows(call, places, splits.rows, 2);
}

bool sparse_bincount_kernel(Call *call) {
  Tensor *places = new_places(call);
  Shape shape;
  if (!places || !read_ints(call, 2, &shape) || !expect_shape(call, 0, 2, (int64_t[]){places->size, shape.rank}))
    return false;
  if (shape.rank < 2) return count_in_rows(call, places, 1, 1);
  for (int64_t i = 0; i < places->size; i++) set_int(places, i, int_at(call->in[0], i * shape.rank));
  return expect_within(call, places, shape.dims[0], "row") && count_in_rows(call, places, shape.dims[0], 2);
}
