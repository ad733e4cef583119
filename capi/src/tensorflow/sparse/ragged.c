// Ragged tensors: flat values, cut into rows by one set of splits for each ragged axis, outermost first.
#include <inttypes.h>
#include <math.h>

#include "cpu/copy.h"
#include "ops.h"
#include "runtime/calls/attr_list.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"

typedef struct {
  const Tensor *values;
  int64_t width;  // the elements in one value
  int depth;
  RowSplits levels[MAX_RANK];
} Ragged;

static bool open_ragged(Call *call, int values_index, int depth, Ragged *ragged) {
  const Tensor *values = call->in[values_index];
  if (!expect_min_rank(call, values_index, 1)) return false;
  if (depth < 1 || depth + values->rank > MAX_RANK)
    return invalid(call->status, "a ragged tensor must have a ragged axis, and at most %d in all", MAX_RANK);
  *ragged = (Ragged){.values = values, .width = dims_product(values->shape, 1, values->rank), .depth = depth};
  return true;
}

// From a call whose inputs start with the splits and the values.
static bool read_ragged(Call *call, int depth, Ragged *ragged) {
  if (!open_ragged(call, depth, depth, ragged)) return false;
  for (int level = depth - 1; level >= 0; level--) {
    int64_t count = level == depth - 1 ? ragged->values->shape[0] : ragged->levels[level + 1].rows;
    if (!read_row_splits(call, level, count, &ragged->levels[level])) return false;
  }
  return true;
}

static int64_t longest_row(RowSplits splits) {
  int64_t longest = 0;
  for (int64_t i = 0; i < splits.rows; i++) longest = max_i64(longest, splits.at[i + 1] - splits.at[i]);
  return longest;
}

static Shape bounding_shape(const Ragged *ragged) {
  Shape shape = {1, {ragged->levels[0].rows}};
  for (int level = 0; level < ragged->depth; level++) shape.dims[shape.rank++] = longest_row(ragged->levels[level]);
  shape_extend(&shape, ragged->values->rank - 1, ragged->values->shape + 1, NULL);
  return shape;
}

// --- RaggedTensorToTensor ---

enum { FIRST_PARTITION = 3 };

static bool take_partition_type(Attr *types, const char *name) {
  Attr rest = *types;
  const char *text;
  size_t size;
  bool found = unpack_string(&rest, &text, &size) && wire_is(wire_over(text, size), name);
  if (found) *types = rest;
  return found;
}

static bool read_partitions(Call *call, Ragged *ragged) {
  Attr types = ATTR(call, row_partition_types);
  int index = FIRST_PARTITION;
  int64_t rows = -1;
  if (take_partition_type(&types, "FIRST_DIM_SIZE") && !read_int(call, index++, &rows)) return false;
  if (!open_ragged(call, 1, call->input_count - index, ragged)) return false;
  for (RowSplits *level = ragged->levels; index < call->input_count; index++, level++) {
    const Tensor *given = call->in[index];
    if (take_partition_type(&types, "ROW_SPLITS")) {
      if (!read_row_splits(call, index, given->size ? int_at(given, given->size - 1) : 0, level)) return false;
    } else if (rows < 0 || !take_partition_type(&types, "VALUE_ROWIDS")) {
      return invalid(call->status, "row_partition_types must each be ROW_SPLITS, or VALUE_ROWIDS after a first size");
    } else if (!expect_rank(call, index, 1) || !expect_ascending(call, given, "row ids") ||
               !count_rows(call, given, 1, rows, level)) {
      return false;
    }
    if (rows >= 0 && level->rows != rows)
      return invalid(call->status, "a partition has %" PRId64 " rows, not %" PRId64, level->rows, rows);
    rows = level->at[level->rows];
  }
  if (types.count) return invalid(call->status, "there are more row_partition_types than tensors");
  return rows == ragged->values->shape[0] ||
         invalid(call->status, "the rows hold %" PRId64 " values, not %" PRId64, rows, ragged->values->shape[0]);
}

// Copies as much of one row as fits into its place in `dense`, which is counted among the rows of its level.
static bool place_row(const Ragged *ragged, int level, int64_t row, Tensor *dense, int64_t place, Status *status) {
  const int64_t *at = ragged->levels[level].at + row;
  int64_t room = dense->shape[level + 1], count = min_i64(at[1] - at[0], room), width = ragged->width;
  if (level == ragged->depth - 1)
    return copy_run(dense, place * room * width, ragged->values, at[0] * width, count * width, status);
  for (int64_t i = 0; i < count; i++) {
    if (!place_row(ragged, level + 1, at[0] + i, dense, place * room + i, status)) return false;
  }
  return true;
}

static bool apply_wanted_shape(Call *call, int depth, Shape *shape) {
  Shape wanted;
  if (!read_ints(call, 0, &wanted)) return false;
  if (call->in[0]->rank == 0 && wanted.dims[0] == -1) return true;
  bool fits = call->in[0]->rank == 1 && wanted.rank == shape->rank;
  for (int axis = 0; fits && axis < wanted.rank; axis++) {
    if (axis <= depth && wanted.dims[axis] >= 0) shape->dims[axis] = wanted.dims[axis];
    fits = wanted.dims[axis] == -1 || wanted.dims[axis] == shape->dims[axis];
  }
  return fits || invalid(call->status, "shape %s does not suit %d ragged axes over values of shape %s",
                         dims_text(wanted.rank, wanted.dims).text, depth, SHAPE_OF(call->in[1]));
}

bool ragged_to_tensor_kernel(Call *call) {
  Ragged ragged;
  if (!read_partitions(call, &ragged)) return false;
  const Tensor *fallback = call->in[2];
  if (fallback->rank >= ragged.values->rank || !tensor_broadcasts_to(fallback, ragged.values)) {
    return invalid(call->status, "default_value of shape %s does not broadcast to one of the values, of shape %s",
                   SHAPE_OF(fallback), SHAPE_OF(ragged.values));
  }
  Shape shape = bounding_shape(&ragged);
  if (!apply_wanted_shape(call, ragged.depth, &shape) || !call_output(call, 0, shape.rank, shape.dims)) return false;
  Tensor *dense = call->out[0];
  bool ok = !dense->size || copy_tensor(dense, fallback, call->status);
  for (int64_t row = 0; ok && dense->size && row < min_i64(ragged.levels[0].rows, dense->shape[0]); row++) {
    ok = place_row(&ragged, 0, row, dense, row, call->status);
  }
  return ok;
}

// --- RaggedTensorToSparse ---

bool ragged_to_sparse_kernel(Call *call) {
  Ragged ragged;
  if (!read_ragged(call, call->input_count - 1, &ragged)) return false;
  const Tensor *values = ragged.values;
  Shape shape = bounding_shape(&ragged);
  if (!matrix_output(call, 0, values->size, shape.rank) || !vector_output(call, 1, values->size)) return false;
  int64_t rows[MAX_RANK] = {0};  // that hold the current value, at each level
  for (int64_t i = 0; i < values->size; i++) {
    int64_t *index = (int64_t *)call->out[0]->data + i * shape.rank, item = i;
    for (int axis = shape.rank - 1; axis > ragged.depth; item /= shape.dims[axis--])
      index[axis] = item % shape.dims[axis];
    for (int level = ragged.depth - 1; level >= 0; item = rows[level--]) {
      const int64_t *at = ragged.levels[level].at;
      while (at[rows[level] + 1] <= item) rows[level]++;
      index[level + 1] = item - at[rows[level]];
    }
    index[0] = item;
  }
  return copy_run(call->out[1], 0, values, 0, values->size, call->status) &&
         ints_output(call, 2, shape.dims, shape.rank);
}

// --- RaggedGather ---

// Every axis of `indices` but the last becomes a ragged one with rows of equal length.
static bool output_even_splits(Call *call, const Tensor *indices) {
  for (int axis = 1; axis < indices->rank; axis++) {
    int64_t rows = dims_product(indices->shape, 0, axis), *splits = new_splits(call->frame, rows);
    for (int64_t i = 0; splits && i <= rows; i++) splits[i] = i * indices->shape[axis];
    if (!splits || !ints_output(call, axis - 1, splits, rows + 1)) return false;
  }
  return true;
}

// What each index selects at the current level.
typedef struct {
  int64_t begin, end;
} Span;

// Outputs the splits of the selected rows, and moves the spans on to what those hold. Gives its count, or -1.
static int64_t gather_level(Call *call, int output, RowSplits level, Span *spans, int64_t span_count, int64_t rows) {
  int64_t *splits = new_splits(call->frame, rows), done = 0;
  if (!splits) return -1;
  for (Span *span = spans; span < spans + span_count; span++) {
    for (int64_t row = span->begin; row < span->end; row++, done++) {
      if (!__builtin_add_overflow(splits[done], level.at[row + 1] - level.at[row], &splits[done + 1])) continue;
      invalid(call->status, "the result would have too many values");
      return -1;
    }
    *span = (Span){level.at[span->begin], level.at[span->end]};
  }
  return ints_output(call, output, splits, rows + 1) ? splits[rows] : -1;
}

bool ragged_gather_kernel(Call *call) {
  const Tensor *indices = call->in[call->input_count - 1];
  Ragged ragged;
  if (!read_ragged(call, call->input_count - 2, &ragged) || !expect_min_rank(call, call->input_count - 1, 1))
    return false;
  int output = indices->rank - 1, ragged_rank = output + ragged.depth;
  if (call->output_count != ragged_rank + 1) return invalid(call->status, "OUTPUT_RAGGED_RANK must be %d", ragged_rank);
  int64_t count = indices->size;
  Span *spans = frame_array(call->frame, count, sizeof *spans);
  if (!spans || !output_even_splits(call, indices)) return false;
  for (int64_t i = 0, rows = ragged.levels[0].rows; i < count; i++) {
    int64_t row = int_at(indices, i);
    if (row < 0 || row >= rows) return invalid(call->status, "index %" PRId64 " is not in [0, %" PRId64 ")", row, rows);
    spans[i] = (Span){row, row + 1};
  }
  for (int level = 0; count >= 0 && level < ragged.depth; level++) {
    count = gather_level(call, output++, ragged.levels[level], spans, indices->size, count);
  }
  Shape shape;
  shape_set(&shape, ragged.values->rank, ragged.values->shape);
  shape.dims[0] = count;
  bool ok = call_output(call, output, shape.rank, shape.dims);
  for (int64_t i = 0, at = 0; ok && i < indices->size; i++) {
    int64_t length = (spans[i].end - spans[i].begin) * ragged.width;
    ok = copy_run(call->out[output], at, ragged.values, spans[i].begin * ragged.width, length, call->status);
    at += length;
  }
  return ok;
}

// --- RaggedRange ---

// One of starts, limits and deltas, each of which may be a scalar.
static const char *bound(const Call *call, int input, int64_t row) {
  return element_at(call->in[input], call->in[input]->rank ? row : 0);
}

// Infinite or NaN if there is no such range.
static double range_length(const Call *call, int64_t row) {
  DType dtype = call->in[0]->dtype;
  double delta = load_double(dtype, bound(call, 2, row));
  if (delta == 0) return NAN;
  if (dtype_is_float(dtype)) {
    double start = load_double(dtype, bound(call, 0, row)), limit = load_double(dtype, bound(call, 1, row));
    double steps = dtype == TF_FLOAT ? (float)(limit - start) / (float)delta : (limit - start) / delta;
    return steps < 0 ? 0 : ceil(steps);
  }
  int64_t low = load_int(dtype, bound(call, delta < 0, row)), high = load_int(dtype, bound(call, delta > 0, row));
  uint64_t step = load_int(dtype, bound(call, 2, row));
  return low < high ? ((uint64_t)high - low - 1) / (delta < 0 ? -step : step) + 1 : 0;
}

bool ragged_range_kernel(Call *call) {
  int64_t rows = 1;
  for (int i = 0; i < 3; i++) rows = call->in[i]->rank ? call->in[i]->shape[0] : rows;
  for (int i = 0; i < 3; i++) {
    if (call->in[i]->rank && !expect_shape(call, i, 1, &rows)) return false;
  }
  int64_t *splits = new_splits(call->frame, rows);
  for (int64_t row = 0; splits && row < rows; row++) {
    double length = range_length(call, row);
    if (!(splits[row] + length <= PT_MAX_ELEMENTS))
      return invalid(call->status, "range %" PRId64 " has a delta of zero, a NaN, or too many elements", row);
    splits[row + 1] = splits[row] + (int64_t)length;
  }
  if (!splits || !ints_output(call, 0, splits, rows + 1) || !vector_output(call, 1, splits[rows])) return false;
  DType dtype = call->in[0]->dtype;
  for (int64_t row = 0; row < rows; row++) {
    const char *start = bound(call, 0, row), *delta = bound(call, 2, row);
    for (int64_t i = 0; i < splits[row + 1] - splits[row]; i++) {
      char *element = element_at(call->out[1], splits[row] + i);
      if (dtype_is_float(dtype)) {
        store_double(dtype, element, load_double(dtype, start) + (i ? i * load_double(dtype, delta) : 0));
      } else {
        store_int(dtype, element, load_int(dtype, start) + (uint64_t)i * load_int(dtype, delta));
      }
    }
  }
  return true;
}
