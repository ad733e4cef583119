#include "runtime/history/node.h"

#include <string.h>

#include "base/memory.h"

// Freeing a step frees its inputs' steps in turn. They queue here, so that a long chain needs no stack.
static _Thread_local Step *steps_to_free;
static _Thread_local bool freeing;

static void destroy_step(Object *object) {
  Step *step = (Step *)object;
  step->next_to_free = steps_to_free;
  steps_to_free = step;
  if (freeing) return;
  freeing = true;
  while ((step = steps_to_free)) {
    steps_to_free = step->next_to_free;
    for (int i = 0; i < step->input_count + step->output_count; i++) release(step->in[i]);
    release(step->callback);
    attrs_drop(step->op, step->attrs);
    scratch_free(step);
  }
  freeing = false;
}

Step *step_new(const OpDef *op, const Attr *attrs, int input_count, int output_count, Status *status) {
  size_t tensors_bytes = (size_t)(input_count + output_count) * sizeof(Tensor *), attr_bytes = attrs_bytes(op, attrs);
  Step *step = scratch_array(1, sizeof *step + tensors_bytes + attr_bytes + input_count, status);
  if (!step) return NULL;
  object_init(&step->object, destroy_step);
  step->op = op;
  step->callback = NULL;
  step->input_count = input_count;
  step->output_count = output_count;
  step->in = memset(step + 1, 0, tensors_bytes);
  step->out = step->in + input_count;
  step->attrs = attrs_copy(op, attrs, step->out + output_count);
  step->followed = memset((char *)step->attrs + attr_bytes, 0, input_count);
  return step;
}

// With the node's lock held, as is the next.
static Accumulator *find(const Node *node, uint64_t id) {
  Accumulator *accumulator = node->accumulators;
  while (accumulator && accumulator->id != id) accumulator = accumulator->next;
  return accumulator;
}

static Accumulator *find_or_add(Node *node, uint64_t id, Status *status) {
  Accumulator *accumulator = find(node, id);
  if (!accumulator && (accumulator = scratch_array(1, sizeof *accumulator, status))) {
    *accumulator = (Accumulator){.next = node->accumulators, .id = id};
    node->accumulators = accumulator;
  }
  return accumulator;
}

static void release_hooks(Callback *hook) {
  for (Callback *next; hook; hook = next) {
    next = hook->next_hook;
    release(hook);
  }
}

static void stop_holding(Node *node, uint64_t id) {
  lock_acquire(&node->lock);
  Accumulator *accumulator = find(node, id);
  Tensor *dropped = --accumulator->holders == 0 ? accumulator->grad : NULL;
  if (dropped) accumulator->grad = NULL;
  lock_release(&node->lock);
  release(dropped);
  release(node);
}

static void destroy_node(Object *object) {
  Node *node = (Node *)object;
  if (node->held) stop_holding(node->held, node->first_id);
  release(node->step);
  for (Accumulator *accumulator = node->accumulators, *next; accumulator; accumulator = next) {
    next = accumulator->next;
    release_hooks(accumulator->hooks);
    scratch_free(accumulator);
  }
  scratch_free(node);
}

Node *node_new(Step *step, uint64_t first_id, bool tracked, int tape_count, Status *status) {
  Node *node = scratch_array(1, sizeof *node + tape_count * sizeof *node->tapes, status);
  if (!node) {
    release(step);
    return NULL;
  }
  *node = (Node){.first_id = first_id,
                 .output_count = step ? step->output_count : 1,
                 .is_leaf = !step,
                 .tracked = tracked,
                 .step = step,
                 .tape_count = tape_count};
  object_init(&node->object, destroy_node);
  return node;
}

Node *node_new_like(const Node *model, Step *step, uint64_t first_id, bool tracked, Status *status) {
  Node *node = node_new(step, first_id, tracked, model->tape_count, status);
  if (!node) return NULL;
  memcpy(node->tapes, model->tapes, model->tape_count * sizeof *node->tapes);
  node->uses_tape_gradient = model->uses_tape_gradient;
  return node;
}

Node tape_gradient_node = {.object = {.refs = 1}, .is_leaf = true, .uses_tape_gradient = true};

void mark_tape_gradient(Tensor *tensor) {
  if (!tensor->node) tensor_set_identity(tensor, tensor->id, &tape_gradient_node, false);
  if (tensor->node != &tape_gradient_node) tensor->node->uses_tape_gradient = true;
}

Node *node_new_consumed(uint64_t id, Status *status) {
  Node *node = node_new(NULL, id, true, 0, status);
  if (node) node->is_leaf = false;
  return node;
}

Node *node_new_holder(Node *node, uint64_t id, Status *status) {
  node = node && node != &tape_gradient_node ? retain(graph_node(node)) : node_new(NULL, id, false, 0, status);
  Node *holder = node ? node_new_like(node, NULL, id, node->tracked, status) : NULL;
  if (holder) {
    holder->is_leaf = node->is_leaf;
    holder->uses_tape_gradient &= node->tracked;  // otherwise it starts afresh, as a leaf
    lock_acquire(&node->lock);
    Accumulator *accumulator = find_or_add(node, id, status);
    if (accumulator) accumulator->holders++;
    lock_release(&node->lock);
    holder->held = accumulator ? node : NULL;
  }
  if (holder && holder->held) return holder;
  release(holder);
  release(node);
  return NULL;
}

Step *node_step(Node *node, bool consume) {
  lock_acquire(&node->lock);
  Step *step = consume ? node->step : retain(node->step);
  if (consume) node->step = NULL;
  lock_release(&node->lock);
  return step;
}

Accumulator *node_accumulator(Node *node, uint64_t id) {
  if (!(node = graph_node(node))) return NULL;
  lock_acquire(&node->lock);
  Accumulator *accumulator = find(node, id);
  if (accumulator && accumulator->holders == 0) accumulator = NULL;
  lock_release(&node->lock);
  return accumulator;
}

Tensor *accumulator_read(Node *node, Accumulator *accumulator) {
  node = graph_node(node);
  lock_acquire(&node->lock);
  Tensor *grad = retain(accumulator->grad);
  lock_release(&node->lock);
  return grad;
}

bool accumulator_replace(Node *node, Accumulator *accumulator, const Tensor *expected, Tensor *grad) {
  node = graph_node(node);
  lock_acquire(&node->lock);
  bool unchanged = accumulator->grad == expected;
  if (unchanged && accumulator->holders > 0) accumulator->grad = retain(grad);
  lock_release(&node->lock);
  if (unchanged) release(expected);
  return unchanged;
}

bool node_add_hook(Node *node, uint64_t id, Callback *hook, Status *status) {
  node = graph_node(node);
  lock_acquire(&node->lock);
  Accumulator *accumulator = find_or_add(node, id, status);
  if (accumulator) {
    Callback **link = &accumulator->hooks;
    while (*link && (*link)->serial < hook->serial) link = &(*link)->next_hook;
    hook->next_hook = *link;
    *link = retain(hook);
  }
  lock_release(&node->lock);
  return accumulator != NULL;
}

void node_remove_hooks(Node *node, uint64_t id, uint64_t serial) {
  if (!(node = graph_node(node))) return;
  lock_acquire(&node->lock);
  Accumulator *accumulator = find(node, id);
  Callback *none = NULL, **link = accumulator ? &accumulator->hooks : &none;
  while (serial && *link && (*link)->serial != serial) link = &(*link)->next_hook;
  Callback *removed = *link;
  *link = removed && serial ? removed->next_hook : NULL;
  if (removed && serial) removed->next_hook = NULL;
  lock_release(&node->lock);
  release_hooks(removed);
}

Callback *node_next_hook(Node *node, uint64_t id, uint64_t after) {
  if (!(node = graph_node(node))) return NULL;
  lock_acquire(&node->lock);
  Accumulator *accumulator = find(node, id);
  Callback *hook = accumulator ? accumulator->hooks : NULL;
  while (hook && hook->serial <= after) hook = hook->next_hook;
  retain(hook);
  lock_release(&node->lock);
  return hook;
}

bool node_has_callback(Node *node, uint64_t id, const void *arg) {
  if (!(node = graph_node(node))) return false;
  lock_acquire(&node->lock);
  Accumulator *accumulator = find(node, id);
  Callback *hook = accumulator ? accumulator->hooks : NULL;
  while (hook && hook->arg != arg) hook = hook->next_hook;
  bool found = hook || (node->step && node->step->callback && node->step->callback->arg == arg);
  lock_release(&node->lock);
  return found;
}
