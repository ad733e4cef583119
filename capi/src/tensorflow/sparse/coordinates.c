// Sparse tensors as a matrix of indices, a vector of values and a dense shape.
#include <inttypes.h>

#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"

// Reads the dense shape, and checks that the indices, which are the first input, have a column for each axis.
static bool read_dense_shape(Call *call, int index, Shape *shape) {
  return expect_rank(call, 0, 2) && expect_shape(call, index, 1, &call->in[0]->shape[1]) &&
         read_ints(call, index, shape);
}

bool sparse_fill_empty_rows_kernel(Call *call) {
  const Tensor *indices = call->in[0], *values = call->in[1];
  Shape shape;
  RowSplits given;
  if (!read_dense_shape(call, 2, &shape) || !expect_shape(call, 1, 1, indices->shape) || !expect_rank(call, 3, 0))
    return false;
  int rank = shape.rank;
  if (rank == 0) return invalid(call->status, "dense_shape is empty");
  if (!count_rows(call, indices, rank, shape.dims[0], &given)) return false;
  int64_t *next = new_splits(call->frame, given.rows);  // where each row's next entry goes
  if (!next) return false;
  for (int64_t row = 0; row < given.rows; row++)
    next[row + 1] = next[row] + max_i64(given.at[row + 1] - given.at[row], 1);
  bool ok = matrix_output(call, 0, next[given.rows], rank) && vector_output(call, 1, next[given.rows]) &&
            vector_output(call, 2, given.rows) && vector_output(call, 3, values->size);
  for (int64_t row = 0; ok && row < given.rows; row++) {
    bool is_empty = given.at[row + 1] == given.at[row];
    call->out[2]->data[row] = is_empty;
    if (!is_empty) continue;
    for (int axis = 0; axis < rank; axis++) set_int(call->out[0], next[row] * rank + axis, axis ? 0 : row);
    ok = copy_run(call->out[1], next[row], call->in[3], 0, 1, call->status);
  }
  for (int64_t i = 0; ok && i < values->size; i++) {
    int64_t place = next[int_at(indices, i * rank)]++;
    set_int(call->out[3], i, place);
    ok = copy_run(call->out[0], place * rank, indices, i * rank, rank, call->status) &&
         copy_run(call->out[1], place, values, i, 1, call->status);
  }
  return ok;
}

// The product of the dimensions but the one at `skipped`. A sparse tensor's may be far more than a dense one's.
static bool volume(const Shape *shape, int skipped, int64_t *product, Status *status) {
  *product = 1;
  for (int axis = 0; axis < shape->rank; axis++) {
    if (axis == skipped || (shape->dims[axis] >= 0 && !__builtin_mul_overflow(*product, shape->dims[axis], product)))
      continue;
    return invalid(status, "shape %s is negative or too large", dims_text(shape->rank, shape->dims).text);
  }
  return true;
}

bool sparse_reshape_kernel(Call *call) {
  Shape old, new;
  int64_t size, known;
  if (!read_dense_shape(call, 1, &old) || !expect_rank(call, 2, 1) || !read_ints(call, 2, &new)) return false;
  int unknown = new.rank - 1;
  while (unknown >= 0 && new.dims[unknown] != -1) unknown--;
  if (!volume(&old, -1, &size, call->status) || !volume(&new, unknown, &known, call->status)) return false;
  if (unknown >= 0 ? !known || size % known : size != known) {
    return invalid(call->status, "cannot reshape %s to %s", dims_text(old.rank, old.dims).text,
                   dims_text(new.rank, new.dims).text);
  }
  if (unknown >= 0) new.dims[unknown] = size / known;
  if (!matrix_output(call, 0, call->in[0]->shape[0], new.rank)) return false;
  for (int64_t i = 0; new.rank && i < call->in[0]->shape[0]; i++) {
    int64_t position = 0;
    for (int axis = 0; axis < old.rank; axis++) {
      int64_t index = int_at(call->in[0], i * old.rank + axis);
      if (index < 0 || index >= old.dims[axis])
        return invalid(call->status, "index %" PRId64 " is not in [0, %" PRId64 ")", index, old.dims[axis]);
      position = position * old.dims[axis] + index;
    }
    for (int axis = new.rank - 1; axis >= 0; position /= new.dims[axis--]) {
      set_int(call->out[0], i * new.rank + axis, position % new.dims[axis]);
    }
  }
  return ints_output(call, 1, new.dims, new.rank);
}

// A stable sort by each axis, from the last to the first.
bool sparse_reorder_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *indices = call->in[0], *rows = frame_int(frame, 0);
  if (!expect_rank(call, 0, 2) || !expect_shape(call, 1, 1, indices->shape) ||
      !expect_shape(call, 2, 1, indices->shape + 1))
    return false;
  Tensor *order = op_Range(frame, rows, frame_int(frame, indices->shape[0]), frame_int(frame, 1));
  for (int64_t axis = indices->shape[1] - 1; order && axis >= 0; axis--) {
    Tensor *column = op_GatherV2(frame, indices, frame_int(frame, axis), frame_int(frame, 1), 0);
    order = op_GatherV2(frame, order, op_ArgSort(frame, op_GatherV2(frame, column, order, rows, 0), 0, false), rows, 0);
  }
  return call_return(call, 0, op_GatherV2(frame, indices, order, rows, 0)) &&
         call_return(call, 1, op_GatherV2(frame, call->in[1], order, rows, 0));
}
