// What ZerosLike, AddN and StopGradient mean for lists.
#include <inttypes.h>

#include "tensorflow/lists/tensor_list.h"
#include "tensorflow/ops/helpers.h"

typedef Tensor *ItemMap(Frame *frame, Tensor *item);

static bool map_items(Call *call, ItemMap *map) {
  Frame *frame = call->frame;
  TensorList *list = tensor_list_copy(frame, tensor_list_of(call, call->in[0]));
  if (!list) return false;
  list->payload.is_followed = false;
  for (int64_t i = 0; i < list->length; i++) {
    Tensor *item = item_tree_get(list->items, i);
    if (item && !tensor_list_set(frame, list, i, map(frame, item), false)) return false;
  }
  return call_return(call, 0, tensor_list_variant(frame, list));
}

bool list_zeros_like_compose(Call *call) { return map_items(call, op_ZerosLike); }
bool list_stop_gradient_compose(Call *call) { return map_items(call, op_StopGradient); }

bool list_add_n_compose(Call *call) {
  Frame *frame = call->frame;
  TensorList *sum = tensor_list_copy(frame, tensor_list_of(call, call->in[0]));
  for (int term = 1; sum && term < call->input_count; term++) {
    const TensorList *list = tensor_list_of(call, call->in[term]);
    if (!list) return false;
    if (list->length != sum->length || list->dtype != sum->dtype) {
      return invalid(call->status, "a list of %" PRId64 " %s items cannot be added to one of %" PRId64 " %s items",
                     list->length, dtype_name(list->dtype), sum->length, dtype_name(sum->dtype));
    }
    for (int64_t i = 0; i < list->length; i++) {
      Tensor *pair[] = {item_tree_get(list->items, i), item_tree_get(sum->items, i)};
      if (pair[0] && !tensor_list_set(frame, sum, i, op_AddN(frame, pair, pair[1] ? 2 : 1), false)) return false;
    }
  }
  return call_return(call, 0, tensor_list_variant(frame, sum));
}
