// The TensorArray ops. An array is a variable whose value is a list, so each write is atomic.
#include <string.h>

#include "runtime/memory/variable.h"
#include "tensorflow/lists/tensor_list.h"
#include "tensorflow/ops/helpers.h"
#include "tensorflow/ops/partial_shape.h"

static Tensor *array_of(Frame *frame, TensorList *list, const char *name) {
  Tensor *value = tensor_list_variant(frame, list);
  Variable *variable =
      value ? frame_own(frame, variable_new(&host_device, &(PT_HandleData){.dtype = TF_VARIANT}, name, frame->status))
            : NULL;
  return variable && variable_assign(variable, value, false, frame->status) ? resource_new(frame, variable) : NULL;
}

static const TensorList *current_list(const Call *call, Tensor *array) {
  return tensor_list_of(call, variable_value(call->frame, array));
}

typedef bool Edit(Call *call, TensorList *list);

static bool edit_array(Call *call, Edit *edit) {
  Variable *variable = variable_of(call->in[0], call->status);
  if (!variable || !variable_lock(variable, call->status)) return false;
  TensorList *list = tensor_list_copy(call->frame, tensor_list_of(call, variable->value));
  Tensor *value = list && edit(call, list) ? tensor_list_variant(call->frame, list) : NULL;
  bool ok = value && variable_store(variable, value, call->status);
  variable_unlock(variable);
  return ok && call_return(call, call->output_count - 1, frame_scalar(call->frame, TF_FLOAT, 0));
}

bool array_new_compose(Call *call) {
  int64_t length;
  Shape shape;
  if (!read_int(call, 0, &length) || !read_shape_attr(&ATTR(call, element_shape), &shape, call->status)) return false;
  TensorList *list = tensor_list_new(call->frame, ATTR(call, dtype).i, &shape, length);
  if (!list) return false;
  list->array.is_one = true;
  list->array.grows = ATTR(call, dynamic_size).i;
  list->array.fixes_shape = ATTR(call, identical_element_shapes).i || is_whole_shape(shape.rank, shape.dims);
  // An array changes while a plan is running, so only a shape that it enforces may be relied on.
  if (!list->array.fixes_shape && !tensor_list_mix(list, call->status)) return false;
  return call_return(call, 0, array_of(call->frame, list, NULL)) &&
         call_return(call, 1, frame_scalar(call->frame, TF_FLOAT, 0));
}

static bool find_gradient(Call *call, TensorList *list) {
  Frame *frame = call->frame;
  const char *source = ATTR(call, source).text;
  for (Tensor *known = list->array.gradients; known;) {
    if (strcmp(variable_of(known, NULL)->name, source) == 0) return call_return(call, 0, op_Identity(frame, known));
    const TensorList *other = current_list(call, known);
    if (!other) return false;
    known = other->array.next_gradient;
  }
  TensorList *zeros = tensor_list_new(frame, list->dtype, &list->element_shape, list->length);
  if (!zeros || (!list->array.fixes_shape && !tensor_list_mix(zeros, call->status))) return false;
  zeros->array.is_one = zeros->array.accumulates = true;
  zeros->array.fixes_shape = list->array.fixes_shape;
  zeros->array.next_gradient = retain(list->array.gradients);
  for (int64_t i = 0; i < list->length; i++) {
    Tensor *item = item_tree_get(list->items, i);
    if (item && !tensor_list_set(frame, zeros, i, op_ZerosLike(frame, item), false)) return false;
  }
  release(list->array.gradients);
  list->array.gradients = retain(array_of(frame, zeros, source));
  return call_return(call, 0, op_Identity(frame, list->array.gradients));
}

static bool write_item(Call *call, TensorList *list) {
  int64_t index;
  return read_int(call, 1, &index) && tensor_list_set(call->frame, list, index, call->in[2], list->array.grows);
}

static bool write_rows(Call *call, TensorList *list) {
  return tensor_list_scatter(call->frame, list, call->in[2], call->in[1], list->array.grows);
}
static bool write_parts(Call *call, TensorList *list) {
  return tensor_list_split(call->frame, list, call->in[1], call->in[2], list->array.grows);
}

bool array_gradient_compose(Call *call) { return edit_array(call, find_gradient); }
bool array_write_compose(Call *call) { return edit_array(call, write_item); }
bool array_scatter_compose(Call *call) { return edit_array(call, write_rows); }
bool array_split_compose(Call *call) { return edit_array(call, write_parts); }

bool array_read_compose(Call *call) {
  int64_t index;
  return read_int(call, 1, &index) &&
         call_return(call, 0,
                     tensor_list_get(call->frame, current_list(call, call->in[0]), index, &(Shape){.rank = -1}));
}

bool array_gather_compose(Call *call) {
  Shape hint;
  return read_shape_attr(&ATTR(call, element_shape), &hint, call->status) &&
         call_return(call, 0, tensor_list_stack(call->frame, current_list(call, call->in[0]), call->in[1], &hint));
}

bool array_concat_compose(Call *call) {
  Ints row = ATTR_INTS(call, element_shape_except0);
  Shape hint = {.rank = row.count < 0 || row.count >= MAX_RANK ? -1 : row.count + 1, .dims = {-1}};
  for (int i = 1; i < hint.rank; i++) hint.dims[i] = row.values[i - 1];
  return tensor_list_concat(call, current_list(call, call->in[0]), &hint, NULL);
}

bool array_size_compose(Call *call) { return tensor_list_length(call, current_list(call, call->in[0])); }

bool array_close_compose(Call *call) {
  if (!current_list(call, call->in[0])) return false;
  variable_destroy(variable_of(call->in[0], NULL));
  return true;
}
