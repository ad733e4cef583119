// The TensorList ops.
#include <inttypes.h>

#include "function/plans/plan.h"
#include "tensorflow/lists/tensor_list.h"
#include "tensorflow/ops/helpers.h"

// A scalar -1 is an unknown rank.
static bool read_element_shape(Call *call, int index, Shape *shape) {
  if (!read_ints(call, index, shape)) return false;
  bool is_scalar = call->in[index]->rank == 0, ok = !is_scalar || shape->dims[0] == -1;
  for (int i = 0; i < shape->rank; i++) ok &= shape->dims[i] >= -1;
  if (!ok) return invalid(call->status, "element_shape %s is not a shape", dims_text(shape->rank, shape->dims).text);
  if (is_scalar) shape->rank = -1;
  return true;
}

static const TensorList *given_list(const Call *call) { return tensor_list_of(call, call->in[0]); }
static TensorList *edited_list(const Call *call) { return tensor_list_copy(call->frame, given_list(call)); }

static TensorList *declared_list(Call *call, int shape_index, int64_t length) {
  Shape shape;
  return read_element_shape(call, shape_index, &shape)
             ? tensor_list_new(call->frame, ATTR(call, element_dtype).i, &shape, length)
             : NULL;
}

static bool return_list(Call *call, TensorList *list) {
  return call_return(call, 0, tensor_list_variant(call->frame, list));
}

bool list_empty_compose(Call *call) {
  int64_t most;
  TensorList *list = read_int(call, 1, &most) ? declared_list(call, 0, 0) : NULL;
  if (list && most >= 0) list->most = most;
  return return_list(call, list);
}

bool list_reserve_compose(Call *call) {
  int64_t length;
  return read_int(call, 1, &length) && return_list(call, declared_list(call, 0, length));
}

bool list_from_tensor_compose(Call *call) {
  TensorList *list = declared_list(call, 1, 0);
  return tensor_list_scatter(call->frame, list, call->in[0], NULL, true) && return_list(call, list);
}

bool list_scatter_compose(Call *call) {
  int64_t length = -1;
  TensorList *list =
      call->input_count < 4 || read_int(call, 3, &length) ? declared_list(call, 2, length == -1 ? 0 : length) : NULL;
  return tensor_list_scatter(call->frame, list, call->in[0], call->in[1], length == -1) && return_list(call, list);
}

bool list_scatter_into_compose(Call *call) {
  TensorList *list = edited_list(call);
  return tensor_list_scatter(call->frame, list, call->in[1], call->in[2], true) && return_list(call, list);
}

bool list_split_compose(Call *call) {
  TensorList *list = declared_list(call, 1, 0);
  return tensor_list_split(call->frame, list, call->in[0], call->in[2], true) && return_list(call, list);
}

bool list_set_compose(Call *call) {
  int64_t index;
  TensorList *list = read_int(call, 1, &index) ? edited_list(call) : NULL;
  return list && tensor_list_set(call->frame, list, index, call->in[2], ATTR(call, resize_if_index_out_of_bounds).i) &&
         return_list(call, list);
}

bool list_push_compose(Call *call) {
  TensorList *list = edited_list(call);
  return list && tensor_list_set(call->frame, list, list->length, call->in[1], true) && return_list(call, list);
}

bool list_pop_compose(Call *call) {
  Shape hint;
  TensorList *list = read_element_shape(call, 1, &hint) ? edited_list(call) : NULL;
  if (list && list->length == 0) return invalid(call->status, "the list is empty");
  return list && call_return(call, 1, tensor_list_get(call->frame, list, list->length - 1, &hint)) &&
         tensor_list_resize(call->frame, list, list->length - 1) && return_list(call, list);
}

bool list_resize_compose(Call *call) {
  int64_t length;
  TensorList *list = read_int(call, 1, &length) ? edited_list(call) : NULL;
  return list && tensor_list_resize(call->frame, list, length) && return_list(call, list);
}

bool list_append_compose(Call *call) {
  TensorList *list = edited_list(call);
  const TensorList *tail = list ? tensor_list_of(call, call->in[1]) : NULL;
  if (!tail) return false;
  last_shapes_may_vary = true;
  int64_t start = list->length;
  bool ok = tensor_list_resize(call->frame, list, start + tail->length);
  for (int64_t i = 0; ok && i < tail->length; i++) {
    Tensor *item = item_tree_get(tail->items, i);
    ok = !item || tensor_list_set(call->frame, list, start + i, item, false);
  }
  return ok && return_list(call, list);
}

bool list_get_compose(Call *call) {
  int64_t index;
  Shape hint;
  return read_int(call, 1, &index) && read_element_shape(call, 2, &hint) &&
         call_return(call, 0, tensor_list_get(call->frame, given_list(call), index, &hint));
}

bool list_stack_compose(Call *call) {
  Shape hint;
  const TensorList *list = read_element_shape(call, 1, &hint) ? given_list(call) : NULL;
  int64_t expected = ATTR(call, num_elements).i;
  if (list && expected != -1 && expected != list->length) {
    return invalid(call->status, "the list has %" PRId64 " items, not %" PRId64, list->length, expected);
  }
  return call_return(call, 0, tensor_list_stack(call->frame, list, NULL, &hint));
}

bool list_gather_compose(Call *call) {
  Shape hint;
  return read_element_shape(call, 2, &hint) &&
         call_return(call, 0, tensor_list_stack(call->frame, given_list(call), call->in[1], &hint));
}

bool list_concat_compose(Call *call) {
  Shape hint;
  bool has_inputs = call->input_count > 1;
  return (has_inputs ? read_element_shape(call, 1, &hint)
                     : read_shape_attr(&ATTR(call, element_shape), &hint, call->status)) &&
         tensor_list_concat(call, given_list(call), &hint, has_inputs ? call->in[2] : NULL);
}

bool list_length_compose(Call *call) { return tensor_list_length(call, given_list(call)); }

bool list_element_shape_compose(Call *call) {
  const TensorList *list = given_list(call);
  if (!list) return false;
  last_shapes_may_vary = true;
  const Shape *shape = &list->element_shape;
  Tensor *dims = shape->rank < 0 ? frame_int(call->frame, -1) : frame_ints(call->frame, shape->dims, shape->rank);
  return call_return(call, 0, converted_to(call->frame, dims, ATTR(call, shape_type).i));
}
