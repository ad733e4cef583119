#include "autograd/walk.h"

#include "autograd/accumulate.h"
#include "autograd/callback.h"
#include "autograd/chain_rule.h"
#include "autograd/gradient_sum.h"
#include "autograd/permuted_parts.h"
#include "base/memory.h"
#include "op_functions.h"
#include "runtime/memory/sparse.h"

typedef struct {
  Node *node;
  Step *step;      // NULL where the walk ends
  int next_input;  // while it is on the stack
  bool needed;     // it leads to a source
  bool uses_mask;  // a mask on its outputs' gradients would reach a step that needs one
} Visit;

typedef struct {
  Frame *frame;
  const GradientRequest *request;
  IdMap visits;             // by the node's first id; owns them
  IdMap sources;            // their gradients, once finished; owns them
  IdMap sums;               // the gradients so far, by value id; owns them
  List order;               // each visit after those of its inputs
  bool depends_on_tracked;  // the gradients vary with something that backward() follows
} Walk;

static bool follows(const Walk *walk, const Tensor *tensor) {
  return walk->request->tape ? tape_follows(walk->request->tape, tensor) : tensor->tracked;
}

// The node to visit for a value, if any.
static Node *producer(const Walk *walk, const Tensor *tensor) {
  Tape *tape = walk->request->tape;
  return (tape ? node_is_on_tape(tensor->node, tape->serial) : tensor->tracked) ? graph_node(tensor->node) : NULL;
}

// Whether the walk takes the node's step for good, which it does unless another tape needs it.
static bool consumes(const Walk *walk, const Node *node) {
  Tape *tape = walk->request->tape;
  if (!walk->request->consume || !node) return false;
  return tape ? node->tape_count == 1 && node_is_on_tape(node, tape->serial) : node->tracked && node->tape_count == 0;
}

static const Visit *visit_of_input(const Walk *walk, const Step *step, int index) {
  Node *node = step->followed[index] ? producer(walk, step->in[index]) : NULL;
  return node ? *id_map_find(&walk->visits, node->first_id) : NULL;
}

static bool is_wanted(const Walk *walk, const Step *step, int index) {
  const Tensor *input = step->in[index];
  if (!step->followed[index]) return false;
  const Visit *visit = visit_of_input(walk, step, index);
  return (visit && visit->needed) || (id_map_find(&walk->sources, input->id) && follows(walk, input));
}

static bool uses_mask(const Walk *walk, const Step *step) {
  if (mask_rule(step) == MASK_ENDS) return false;
  for (int i = 0; i < step->input_count; i++) {
    if (step->followed[i] && needs_mask(step, i)) return true;
    const Visit *visit = visit_of_input(walk, step, i);
    if (visit && visit->uses_mask) return true;
  }
  return false;
}

// A mask is of no use once another gradient of the value has come without one.
static bool is_mask_wanted(const Walk *walk, const Step *step, int index) {
  const Visit *visit = visit_of_input(walk, step, index);
  if (!visit || !visit->uses_mask) return false;
  void **sum = id_map_find(&walk->sums, step->in[index]->id);
  return !sum || !*sum || gradient_sum_is_masked(*sum);
}

// Stacks a visit to the value's node, unless there has been one.
static bool discover(Walk *walk, const Tensor *tensor, List *stack) {
  Status *status = walk->frame->status;
  Node *node = producer(walk, tensor);
  if (!node) return true;
  void **entry = id_map_insert(&walk->visits, node->first_id, status);
  if (!entry || *entry) return entry != NULL;
  Visit *visit = *entry = memory_alloc(sizeof *visit);
  if (!visit) return fail_no_memory(status, sizeof *visit);

  Tape *tape = walk->request->tape;
  *visit = (Visit){.node = retain(node), .needed = !tape};
  if ((tape || node->tracked) && !(visit->step = node_step(node, consumes(walk, node)))) {
    return fail(status, TF_FAILED_PRECONDITION,
                "an earlier backward pass has freed this part of the graph: give that pass retain_graph, or a "
                "persistent tape");
  }
  return list_push(stack, visit, status);
}

static bool order_nodes(Walk *walk) {
  List stack;
  list_init(&stack);
  bool ok = true;
  for (int i = 0; ok && i < walk->request->target_count; i++) {
    ok = discover(walk, walk->request->targets[i], &stack);
    while (ok && stack.count > 0) {
      Visit *visit = stack.items[stack.count - 1];
      const Step *step = visit->step;
      if (step && visit->next_input < step->input_count) {
        int index = visit->next_input++;
        ok = !step->followed[index] || discover(walk, step->in[index], &stack);
        continue;
      }
      for (int k = 0; step && !visit->needed && k < step->input_count; k++) visit->needed = is_wanted(walk, step, k);
      visit->uses_mask = step && visit->needed && uses_mask(walk, step);
      stack.count--;
      ok = list_push(&walk->order, visit, walk->frame->status);
    }
  }
  list_clear(&stack);
  return ok;
}

static bool add_gradient(Walk *walk, Frame *frame, Tensor *value, Gradient gradient) {
  void **sum = id_map_insert(&walk->sums, value->id, frame->status);
  return sum && gradient_sum_add(frame, (GradientSum **)sum, value, gradient);
}

// The gradient of a view goes straight past any transposition whose own gradient nobody asks for.
static bool add_to_input(Walk *walk, Frame *frame, const Step *step, int index, Gradient gradient) {
  for (const Visit *visit; gradient.spec && !gradient.is_gathered && (visit = visit_of_input(walk, step, index));
       step = visit->step, index = 0) {
    bool is_asked_for = id_map_find(&walk->sources, step->in[index]->id) || node_has_accumulators(visit->node);
    if (is_asked_for || !visit->step || !unpermute_part(frame, visit->step, &gradient)) break;
  }
  return status_ok(frame->status) && add_gradient(walk, frame, step->in[index], gradient);
}

// Takes the value's gradient, if any, out of the walk once nothing more can add to it.
static Gradient finish_gradient(Walk *walk, Frame *frame, Node *node, uint64_t id) {
  void **sum = id_map_find(&walk->sums, id), **source = id_map_find(&walk->sources, id);
  if (!sum || !*sum) return (Gradient){0};
  Gradient gradient = gradient_sum_total(frame, *sum);
  release(*sum);
  *sum = NULL;
  if (!source && !node_has_accumulators(node)) return gradient;
  // A hook may give a gradient to any element.
  bool keeps_mask = gradient.mask && !frame_own(frame, node_next_hook(node, id, 0));
  Tensor *grad = apply_mask(frame, &gradient);
  if (!grad || !(grad = run_hooks(frame, node, id, grad))) return (Gradient){0};
  if (source) *source = retain(grad);
  gradient = (Gradient){.value = grad, .mask = keeps_mask ? gradient.mask : NULL};
  // Its hooks can never run again, and may refer to the tensor that keeps them.
  if (consumes(walk, node)) node_remove_hooks(node, id, 0);
  return walk->request->tape || accumulate(frame, node, id, grad) ? gradient : (Gradient){0};
}

// Whether the step's gradient reads a value that backward() follows.
static bool reads_tracked(const Node *node, const Step *step) {
  if (node->uses_tape_gradient || (node->tracked && step->callback)) return true;
  for (int i = 0; node->tracked && i < step->input_count; i++) {
    if (step->in[i]->form == TENSOR_VALUE && step->in[i]->tracked) return true;
  }
  for (int i = 0; node->tracked && i < step->output_count; i++) {
    if (step->out[i]->form == TENSOR_VALUE) return true;
  }
  return false;
}

static bool propagate(Walk *walk, Frame *frame, const Visit *visit) {
  Node *node = visit->node;
  const Step *step = visit->step;
  int input_count = step ? step->input_count : 0;
  int count = node->output_count + input_count;
  Gradient few[FEW_OPERANDS], *out = count <= FEW_OPERANDS ? few : frame_array(frame, count, sizeof *out);
  bool few_flags[2 * FEW_OPERANDS], *wanted = count <= FEW_OPERANDS ? few_flags : frame_array(frame, count, 2);
  if (!out || !wanted) return false;
  Gradient *in = out + node->output_count;
  bool *mask_wanted = wanted + input_count, reached = false;

  for (int i = 0; i < node->output_count && status_ok(frame->status); i++) {
    out[i] = finish_gradient(walk, frame, node, node->first_id + i);
    reached |= out[i].value != NULL;
  }
  if (!reached || !step || !status_ok(frame->status)) return status_ok(frame->status);

  if (walk->request->marks_results && !walk->depends_on_tracked) walk->depends_on_tracked = reads_tracked(node, step);
  bool may_give_masks = visit->uses_mask && (mask_rule(step) != MASK_PASSES || out[0].mask);
  for (int i = 0; i < input_count; i++) {
    wanted[i] = is_wanted(walk, step, i);
    mask_wanted[i] = may_give_masks && is_mask_wanted(walk, step, i);
  }
  bool ok = chain_rule(frame, node, step, out, wanted, mask_wanted, in);
  for (int i = 0; ok && i < input_count; i++) ok = !in[i].value || add_to_input(walk, frame, step, i, in[i]);
  return ok;
}

static bool seed(Walk *walk, Tensor *target, Tensor *weight) {
  Frame *frame = walk->frame;
  if (!dtype_is_inexact(target->dtype)) {
    return fail_because(frame->status, PT_CAUSE_DTYPE, "cannot differentiate a target of dtype %s",
                        dtype_name(target->dtype));
  }
  if (weight && weight->dtype != target->dtype) {
    return fail_because(frame->status, PT_CAUSE_DTYPE, "the gradient given for a %s target has dtype %s",
                        dtype_name(target->dtype), dtype_name(weight->dtype));
  }
  walk->depends_on_tracked |= weight && depends_on_tracked(weight);
  weight = weight ? frame_broadcast_like(frame, weight, target) : constant_like(frame, target, 1);
  if (!weight) return fail_within(frame->status, "the gradient given for a target");
  return !follows(walk, target) || add_gradient(walk, frame, target, (Gradient){.value = weight});
}

// Several sources can share one gradient, and each must get a value of its own.
static Tensor *result_of(const Walk *walk, Tensor *grad) {
  Frame *frame = walk->frame;
  if (!grad) return NULL;
  grad = grad->form == TENSOR_SPARSE ? sparse_or_value(frame, grad) : op_Identity(frame, grad);
  if (!grad || !walk->request->marks_results || !walk->depends_on_tracked) return grad;
  if (!grad->node && !(grad = frame_own(frame, tensor_clone(grad, frame->status)))) return NULL;
  mark_tape_gradient(grad);
  return grad;
}

static bool run_walk(Walk *walk) {
  const GradientRequest *request = walk->request;
  Frame *frame = walk->frame;
  for (int i = 0; i < request->source_count; i++) {
    if (!id_map_insert(&walk->sources, request->sources[i]->id, frame->status)) return false;
  }
  for (int i = 0; i < request->target_count; i++) {
    if (!seed(walk, request->targets[i], request->target_grads[i])) return false;
  }
  if (request->tape && !request->tape->persistent && atomic_exchange(&request->tape->used, true)) {
    return fail(frame->status, TF_FAILED_PRECONDITION,
                "this tape has given its gradients: make it persistent to ask again");
  }

  bool ok = order_nodes(walk);
  for (int i = walk->order.count - 1; ok && i >= 0; i--) {
    Visit *visit = walk->order.items[i];
    Frame inner;
    frame_open_within(&inner, frame);
    ok = !visit->needed || propagate(walk, &inner, visit);
    frame_close(&inner);
    release(visit->step);
    visit->step = NULL;
  }
  for (int i = 0; ok && i < request->source_count; i++) {
    const Tensor *source = request->sources[i];
    finish_gradient(walk, frame, source->node, source->id);
    request->gradients[i] = result_of(walk, *id_map_find(&walk->sources, source->id));
    ok = status_ok(frame->status);
  }
  return status_ok(frame->status);
}

bool differentiate(Frame *frame, const GradientRequest *request) {
  OBSERVE(differentiates, request->tape ? request->tape->serial : 0);
  if (!dry_run_goes_on(frame->status)) return false;
  Walk walk = {.frame = frame, .request = request};
  list_init(&walk.order);
  frame->device = NULL;  // gradients are computed where the values are, whatever block the pass is called in
  bool ok = run_walk(&walk);
  for (int64_t i = 0; i < walk.visits.capacity; i++) {
    Visit *visit = walk.visits.entries[i].value;
    if (!visit) continue;
    release(visit->step);
    release(visit->node);
    memory_free(visit, sizeof *visit);
  }
  for (int64_t i = 0; i < walk.sums.capacity; i++) release(walk.sums.entries[i].value);
  for (int64_t i = 0; i < walk.sources.capacity; i++) release(walk.sources.entries[i].value);
  id_map_free(&walk.visits);
  id_map_free(&walk.sources);
  id_map_free(&walk.sums);
  list_clear(&walk.order);
  return ok;
}
