// What a garbage collector needs in order to see the cycles that run through hooks and custom gradients.
// It takes no reference, since dropping one could run a deleter in the middle of a collection.
#include "base/handle.h"
#include "runtime/history/node.h"
#include "runtime/memory/tensor_handles.h"

// How many references to its node of the graph would go with the tensor's handle.
static int64_t node_references_owned(const Tensor *tensor) {
  if (!is_unique(tensor)) return 0;
  int64_t count = 1;
  if (tensor->form == TENSOR_ALIAS) {
    Storage *storage = (Storage *)tensor->payload;
    count += is_unique(storage) && storage->base && storage->base->node == tensor->node;
  }
  return tensor->node->held ? tensor->node->object.refs == count : count;
}

bool PT_GradientFunctionIsPrivate(TFE_TensorHandle *const *handles, int num_handles, const void *arg) {
  const Node *node = NULL;
  int64_t owned = 0, all = 0;
  for (int i = 0; handles && i < num_handles && num_handles <= PT_MAX_LIST_LENGTH; i++) {
    Slot *lock;
    const Tensor *tensor = handle_lock(HANDLE_TENSOR, handles[i], &lock, NULL);
    if (!tensor) continue;
    if ((!node || node == graph_node(tensor->node)) && node_has_callback(tensor->node, tensor->id, arg)) {
      node = graph_node(tensor->node);
      owned += node_references_owned(tensor);
      all = node->object.refs;
    }
    handle_unlock(lock);
  }
  return node && owned == all;
}
