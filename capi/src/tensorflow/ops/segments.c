// Reductions by segment, and scatters that do not add.
#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "cpu/simd/elementwise.h"
#include "ops/arrays/views.h"
#include "runtime/memory/write.h"
#include "tensorflow/ops/helpers.h"

static bool is_named(const char *text, const char *name) { return strcmp(text, name) == 0; }

static ElementLoop *combining_loop(const Call *call) {
  const char *name = ATTR(call, combiner).text;
  OpName op = is_named(name, "Mul")   ? OP_Mul
              : is_named(name, "Div") ? OP_Div
              : is_named(name, "Min") ? OP_Minimum
                                      : OP_Maximum;
  DType dtype = call->in[0]->dtype;
  return element_loops()->ops[op_table[op].variant][dtype_is_half(dtype) ? TF_FLOAT : dtype];
}

bool combine_rows_rule(Call *call) {
  if (!expect_min_rank(call, 0, 1) || !expect_rank(call, 1, 1)) return false;
  if (!combining_loop(call)) return fail_because(call->status, PT_CAUSE_DTYPE, "complex numbers have no order");
  Shape shape;
  shape_set(&shape, call->in[0]->rank, call->in[0]->shape);
  shape.dims[0] = call->in[1]->size;
  return expect_shape(call, 2, shape.rank, shape.dims) && same_shape_rule(call);
}

static bool combine_halves(Call *call) {
  Frame *frame = call->frame;
  Tensor *wide = op_CombineRows(frame, widened(frame, call->in[0]), call->in[1], widened(frame, call->in[2]),
                                ATTR(call, combiner).text);
  const Tensor *result = frame_readable(frame, converted_to(frame, wide, call->out[0]->dtype));
  if (result) memcpy(call->out[0]->data, result->data, tensor_bytes(result));
  return result != NULL;
}

bool combine_rows_kernel(Call *call) {
  Tensor *out = call->out[0];
  if (dtype_is_half(out->dtype)) return combine_halves(call);
  ElementLoop *loop = combining_loop(call);
  int64_t width = out->size / out->shape[0], bytes = width * dtype_size(out->dtype);
  char *combined = frame_array(call->frame, bytes, 1);
  if (!combined) return false;
  memcpy(out->data, call->in[0]->data, tensor_bytes(out));
  for (int64_t i = 0; i < call->in[1]->size; i++) {
    int64_t row = ((const int64_t *)call->in[1]->data)[i];
    if (row >= out->shape[0])
      return invalid(call->status, "index %" PRId64 " is not below %" PRId64, row, out->shape[0]);
    if (row < 0) continue;
    if (!loop(combined, (const void *[]){out->data + row * bytes, call->in[2]->data + i * bytes}, width)) {
      return invalid(call->status, "integer division by zero");
    }
    memcpy(out->data + row * bytes, combined, bytes);
  }
  return true;
}

// What an empty segment gives.
static Tensor *identity_element(Frame *frame, DType dtype, const char *combiner) {
  if (is_named(combiner, "Mul")) return frame_scalar(frame, dtype, 1);
  bool is_lowest = is_named(combiner, "Max");
  if (dtype_is_float(dtype)) {
    double largest = dtype == TF_DOUBLE ? DBL_MAX : dtype == TF_FLOAT ? FLT_MAX : dtype == TF_HALF ? 65504 : 0x1.fep127;
    return frame_scalar(frame, dtype, is_lowest ? -largest : largest);
  }
  uint64_t highest = UINT64_MAX >> (64 - 8 * dtype_size(dtype) + dtype_in(dtype, SIGNED_DTYPES));
  return converted_to(frame, frame_int(frame, is_lowest ? ~highest : highest), dtype);
}

Tensor *reduce_segments(Frame *frame, Tensor *data, Tensor *ids, Tensor *count, const char *combiner) {
  Tensor *rows = as_rows(frame, data, ids);
  const int64_t *height = rows ? frame_int_values(frame, count) : NULL;
  if (height && count->size != 1)
    invalid(frame->status, "num_segments must be a scalar, but has shape %s", SHAPE_OF(count));
  if (!status_ok(frame->status)) return NULL;
  Shape shape;
  shape_set(&shape, rows->rank, rows->shape);
  shape.dims[0] = *height;
  Tensor *start =
      op_BroadcastTo(frame, identity_element(frame, data->dtype, combiner), frame_ints(frame, shape.dims, shape.rank));
  return op_CombineRows(frame, start, converted_to(frame, flattened(frame, ids), TF_INT64), rows, combiner);
}

static Tensor *count_sorted_segments(Call *call) {
  const Tensor *data = call->in[0];
  const int64_t *ids = expect_min_rank(call, 0, 1) && expect_shape(call, 1, 1, data->shape)
                           ? frame_int_values(call->frame, call->in[1])
                           : NULL;
  int64_t last = -1;
  for (int64_t i = 0; ids && i < data->shape[0]; last = ids[i++]) {
    if (ids[i] >= max_i64(last, 0) && ids[i] < PT_MAX_ELEMENTS) continue;
    invalid(call->status, "segment_ids must ascend from zero, but entry %" PRId64 " is %" PRId64, i, ids[i]);
    return NULL;
  }
  return ids ? frame_int(call->frame, last + 1) : NULL;
}

// How many rows each segment has, in a shape that broadcasts to the result.
static Tensor *segment_sizes(Frame *frame, const Tensor *data, Tensor *ids, Tensor *count) {
  int64_t dims[MAX_RANK] = {-1};
  for (int i = 1; i < data->rank; i++) dims[i] = 1;
  return reshaped(frame, op_UnsortedSegmentSum(frame, op_OnesLike(frame, ids), ids, count), data->rank, dims);
}

bool sorted_segments_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *data = call->in[0], *count = count_sorted_segments(call), *ids = converted_to(frame, call->in[1], TF_INT64);
  OpName op = call->op - op_table;
  if (!count) return false;
  if (op == OP_SegmentSum) return call_return(call, 0, op_UnsortedSegmentSum(frame, data, ids, count));
  if (op == OP_SegmentProd) return call_return(call, 0, op_UnsortedSegmentProd(frame, data, ids, count));
  Tensor *sizes = segment_sizes(frame, data, ids, count);
  if (op == OP_SegmentMean) {
    Tensor *sums = op_UnsortedSegmentSum(frame, widened(frame, data), ids, count);
    Tensor *divisors = sums ? converted_to(frame, op_Maximum(frame, sizes, frame_int(frame, 1)), sums->dtype) : NULL;
    return call_return(call, 0, converted_to(frame, op_Div(frame, sums, divisors), data->dtype));
  }
  Tensor *extremes = (op == OP_SegmentMax ? op_UnsortedSegmentMax : op_UnsortedSegmentMin)(frame, data, ids, count);
  return call_return(
      call, 0, op_SelectV2(frame, converted_to(frame, sizes, TF_BOOL), extremes, frame_scalar_like(frame, data, 0)));
}

// Each element and the updates that land on it make one segment. Positions count from one, since an ignored index gives
// 0.
Tensor *scatter_extremes(Frame *frame, Tensor *x, Tensor *indices, Tensor *updates, const char *policy,
                         const char *combiner) {
  Tensor *own = count_up(frame, x->size), *one = frame_int(frame, 1), *axis = frame_int(frame, 0);
  Tensor *targets = op_GatherNd(frame, reshaped(frame, op_AddV2(frame, own, one), x->rank, x->shape), indices, policy);
  if (targets && !same_shape(targets, updates)) {
    invalid(frame->status, "updates must have shape %s, but have shape %s", SHAPE_OF(targets), SHAPE_OF(updates));
  }
  Tensor *ids = op_ConcatV2(frame, (Tensor *[]){own, flattened(frame, op_Sub(frame, targets, one))}, 2, axis);
  Tensor *values = op_ConcatV2(frame, (Tensor *[]){flattened(frame, x), flattened(frame, updates)}, 2, axis);
  Tensor *extremes = (is_named(combiner, "Max") ? op_UnsortedSegmentMax : op_UnsortedSegmentMin)(
      frame, values, ids, frame_int(frame, x->size));
  if (extremes &&
      dtype_is_float(x->dtype)) {  // a segment starts from the largest finite number, which hides an infinity
    Tensor *start = op_StopGradient(frame, flattened(frame, x));
    Tensor *exact = op_CombineRows(frame, start, ids, op_StopGradient(frame, values), combiner);
    extremes = op_SelectV2(frame, op_IsInf(frame, exact), exact, extremes);
  }
  return reshaped(frame, extremes, x->rank, x->shape);
}

bool disable_copy_on_read_compose(Call *call) { return variable_of(call->in[0], call->status) != NULL; }

Tensor *variable_value(Frame *frame, Tensor *resource) {
  Variable *variable = variable_of(resource, frame->status);
  return variable ? frame_own(frame, variable_read(variable, frame->status)) : NULL;
}

// `inputs` begin with NULL, for the variable that the call names first.
static bool write_variable(Call *call, OpName op, Attr *attrs, Tensor **inputs, int count) {
  Variable *variable = status_ok(call->status) ? variable_of(call->in[0], call->status) : NULL;
  if (!variable) return false;
  for (int i = 1; i < count; i++) retain(inputs[i]);
  bool ok = write_to_variable(call->frame, variable, &(Write){&op_table[op], attrs, inputs, count});
  for (int i = 1; i < count; i++) release(inputs[i]);
  return ok;
}

// Runs the op of the same inputs and attributes that gives a new tensor.
bool resource_write_compose(Call *call) {
  OpName op = OP_TensorStridedSliceUpdate;
  switch (call->op - op_table) {
    case OP_ResourceScatterNdUpdate: op = OP_TensorScatterUpdate; break;
    case OP_ResourceScatterNdAdd: op = OP_TensorScatterAdd; break;
    case OP_ResourceScatterNdSub: op = OP_TensorScatterSub; break;
    case OP_ResourceScatterNdMax: op = OP_TensorScatterMax; break;
    case OP_ResourceScatterNdMin: op = OP_TensorScatterMin; break;
  }
  Attr attrs[OP_MAX_ATTRS];
  Tensor *inputs[OP_MAX_ARGS] = {NULL};
  share_attrs(call, &op_table[op], attrs);
  for (int i = 1; i < call->input_count; i++) inputs[i] = call->in[i];
  return write_variable(call, op, attrs, inputs, call->input_count);
}

static void set_attr(OpName op, Attr *attrs, const char *name, Attr value) {
  value.is_set = true;
  attrs[op_find_attr(&op_table[op], name)] = value;
}

// The shape of the variable, read without holding its value, which would make the write copy it.
static bool read_variable_shape(Call *call, Shape *shape) {
  Frame frame;
  frame_open_within(&frame, call->frame);
  const Tensor *value = variable_value(&frame, call->in[0]);
  if (value) shape_set(shape, value->rank, value->shape);
  frame_close(&frame);
  return value && (shape->rank > 0 || invalid(call->status, "a scalar variable has no rows"));
}

bool resource_scatter_compose(Call *call) {
  Frame *frame = call->frame;
  const char *kind = call->op->name + strlen("ResourceScatter");
  Shape shape;
  if (!read_variable_shape(call, &shape)) return false;
  Tensor *rows = checked_rows(frame, flattened(frame, call->in[1]), shape.dims[0]), *updates = call->in[2];
  shape.dims[0] = call->in[1]->size;
  updates = updates->rank ? as_rows(frame, updates, call->in[1])
                          : op_BroadcastTo(frame, updates, frame_ints(frame, shape.dims, shape.rank));
  if (!updates) return false;
  if (!dims_equal(updates->rank, updates->shape, shape.rank, shape.dims)) {
    return invalid(call->status, "updates of shape %s are not one row of the variable for each index",
                   SHAPE_OF(call->in[2]));
  }
  Attr attrs[OP_MAX_ATTRS] = {0};
  if (is_named(kind, "Sub")) updates = op_Sub(frame, frame_scalar_like(frame, updates, 0), updates);
  bool adds = is_named(kind, "Add") || is_named(kind, "Sub");
  OpName op = adds || is_named(kind, "Update") ? OP_IndexScatter : OP_CombineRows;
  if (op == OP_IndexScatter) set_attr(op, attrs, "accumulate", (Attr){.i = adds});
  if (op == OP_CombineRows) set_attr(op, attrs, "combiner", (Attr){.text = kind, .count = strlen(kind)});
  return write_variable(call, op, attrs, (Tensor *[]){NULL, rows, updates}, 3);
}
