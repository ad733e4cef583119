#include "runtime/calls/call.h"

#include "op_functions.h"

DType call_output_dtype(const Call *call, int index) {
  int offset = 0;
  const ArgDef *arg =
      &call->op->outputs[call->op->has_lists ? arg_at(call->op->outputs, call->attrs, index, &offset) : index];
  if (arg->type_attr == NO_ATTR) return arg->dtype;
  const Attr *type = &call->attrs[arg->type_attr];
  return arg->type_attr == arg->count_attr ? type->ints[offset] : type->i;
}

__attribute__((flatten)) bool call_output(Call *call, int index, int rank, const int64_t *shape) {
  if (!status_ok(call->status)) return false;
  if (call->out[index]) return true;
  call->out[index] = tensor_new(call->device, call_output_dtype(call, index), rank, shape, call->status);
  return call->out[index] != NULL;
}

bool call_return(Call *call, int index, Tensor *tensor) {
  // A composition that is differentiated through its parts must record even doing nothing, to give a new
  // value.
  for (int i = 0; tensor && call->frame->recording && i < call->input_count; i++) {
    if (tensor->id == call->in[i]->id) tensor = op_Identity(call->frame, tensor);
  }
  call->out[index] = retain(tensor);
  return tensor != NULL;
}

const char *call_input_name(const Call *call, int index) {
  return call->op->inputs[arg_at(call->op->inputs, call->attrs, index, NULL)].name;
}

bool expect_rank(Call *call, int index, int rank) {
  if (call->in[index]->rank == rank) return true;
  return invalid(call->status, "%s must have rank %d, but has shape %s", call_input_name(call, index), rank,
                 SHAPE_OF(call->in[index]));
}

bool expect_min_rank(Call *call, int index, int rank) {
  if (call->in[index]->rank >= rank) return true;
  return invalid(call->status, "%s must have rank %d or more, but has shape %s", call_input_name(call, index), rank,
                 SHAPE_OF(call->in[index]));
}

bool expect_shape(Call *call, int index, int rank, const int64_t *shape) {
  const Tensor *input = call->in[index];
  if (dims_equal(input->rank, input->shape, rank, shape)) return true;
  return invalid(call->status, "%s must have shape %s, but has shape %s", call_input_name(call, index),
                 dims_text(rank, shape).text, SHAPE_OF(input));
}

bool read_ints(Call *call, int index, Shape *values) {
  const Tensor *input = call->in[index];
  if (input->rank > 1 || input->size > MAX_RANK) {
    return invalid(call->status, "%s must be a vector of at most %d integers, but has shape %s",
                   call_input_name(call, index), MAX_RANK, SHAPE_OF(input));
  }
  if (!(input = frame_readable(call->frame, call->in[index]))) return false;
  values->rank = (int)input->size;
  for (int i = 0; i < values->rank; i++)
    values->dims[i] = load_int(input->dtype, input->data + i * dtype_size(input->dtype));
  return true;
}

static const Tensor *read_element(Call *call, int index) {
  if (call->in[index]->size == 1) return frame_readable(call->frame, call->in[index]);
  invalid(call->status, "%s must be a scalar, but has shape %s", call_input_name(call, index),
          SHAPE_OF(call->in[index]));
  return NULL;
}

bool read_int(Call *call, int index, int64_t *value) {
  const Tensor *input = read_element(call, index);
  if (input) *value = load_int(input->dtype, input->data);
  return input != NULL;
}

bool read_double(Call *call, int index, double *value) {
  const Tensor *input = read_element(call, index);
  if (input) *value = load_double(input->dtype, input->data);
  return input != NULL;
}

bool read_axis(Call *call, int index, int rank, int *axis) {
  int64_t value;
  return read_int(call, index, &value) && normalize_axis(value, rank, axis, call->status);
}

bool same_shape_rule(Call *call) { return call_output(call, 0, call->in[0]->rank, call->in[0]->shape); }
