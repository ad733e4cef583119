// What a garbage collector needs in order to see the cycles that run through hooks and custom gradients.
#include "autograd/callback.h"
#include "runtime/memory/tensor_handles.h"

static bool has_hook(const Tensor *tensor, const void *arg) {
  bool found = false;
  Callback *hook;
  for (uint64_t after = 0; !found && (hook = node_next_hook(tensor->node, tensor->id, after)); release(hook)) {
    found = hook->arg == arg;
    after = hook->serial;
  }
  return found;
}

static bool has_custom_gradient(const Tensor *tensor, const void *arg) {
  Step *step = node_step(graph_node(tensor->node), false);
  bool found = step && step->callback && step->callback->arg == arg;
  release(step);
  return found;
}

// How many references to its node of the graph would go with the handle from which the caller has acquired `tensor`.
static int64_t node_references_owned(const Tensor *tensor) {
  if (tensor->object.refs != 2) return 0;
  int64_t count = 1;
  if (tensor->form == TENSOR_ALIAS) {
    Storage *storage = (Storage *)tensor->payload;
    count += is_unique(storage) && storage->base && storage->base->node == tensor->node;
  }
  return tensor->node->held ? tensor->node->object.refs == count : count;
}

bool PT_GradientFunctionIsPrivate(TFE_TensorHandle *const *handles, int num_handles, const void *arg) {
  Node *node = NULL;
  int64_t owned = 1;  // with the one that is taken here
  for (int i = 0; handles && i < num_handles && num_handles <= PT_MAX_LIST_LENGTH; i++) {
    Tensor *tensor = handle_tensor(handles[i], NULL);
    if (tensor && tensor->node && (has_hook(tensor, arg) || has_custom_gradient(tensor, arg))) {
      if (!node) node = retain(graph_node(tensor->node));
      if (node == graph_node(tensor->node)) owned += node_references_owned(tensor);
    }
    release(tensor);
  }
  bool is_private = node && node->object.refs == owned;
  release(node);
  return is_private;
}
