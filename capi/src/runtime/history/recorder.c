#include "runtime/history/recorder.h"

enum { OUTPUT_BITS_START = 16 };

static bool lists_tape(const Recording *recording, const Tape *tape) {
  for (int t = 0; t < recording->tape_count; t++) {
    if (recording->tapes[t] == tape || recording->tapes[t]->pauses == tape->serial) return true;
  }
  return false;
}

// The next open tape that the recording neither lists nor pauses. The caller has locked them.
static Tape *next_outside(const Recording *recording, const Tape *previous) {
  Tape *tape = open_tape_after(previous);
  while (tape && (tape->used || lists_tape(recording, tape))) tape = open_tape_after(tape);
  return tape;
}

static bool holds_result(Tape *tape, const Tensor *tensor) { return node_is_on_tape(tensor->node, tape->serial); }
static bool holds(Tape *tape, const Tensor *tensor) { return holds_result(tape, tensor) || tape_watches(tape, tensor); }

typedef bool TapeTest(Tape *tape, const Tensor *tensor);

static bool any_outside(const Recording *recording, TapeTest *test, const Tensor *tensor) {
  if (!any_tape_is_open()) return false;
  lock_open_tapes();
  Tape *tape = next_outside(recording, NULL);
  while (tape && !test(tape, tensor)) tape = next_outside(recording, tape);
  unlock_open_tapes();
  return tape != NULL;
}

bool is_on_open_tape(const Recording *recording, const Tensor *tensor) {
  return any_outside(recording, holds_result, tensor);
}

bool is_held_by_open_tape(const Recording *recording, const Tensor *tensor) {
  return any_outside(recording, holds, tensor);
}

bool is_differentiated(const Recording *recording, const Tensor *tensor) {
  if (tensor->tracked && recording->for_backward) return true;
  for (int t = 0; t < recording->tape_count; t++) {
    if (tape_follows(recording->tapes[t], tensor)) return true;
  }
  return dtype_is_inexact(tensor->dtype) && is_held_by_open_tape(recording, tensor);
}

bool recorder_sees_leaf(const Recording *recording, const Tensor *tensor) {
  for (int t = 0; t < recording->tape_count; t++) {
    if (tape_watches(recording->tapes[t], tensor)) return true;
  }
  return (tensor->tracked && node_accumulator(tensor->node, tensor->id)) ||
         any_outside(recording, tape_watches, tensor);
}

// Who records one call.
typedef struct {
  bool for_backward;
  List tapes;  // their serial numbers
} Followers;

static bool add_if_following(Followers *followers, Tape *tape, TapeTest *follows, const Call *call, Step *step) {
  bool follows_any = false;
  for (int i = 0; i < call->input_count; i++) {
    if (follows(tape, call->in[i])) follows_any = step->followed[i] = true;
  }
  return !follows_any || list_push(&followers->tapes, (void *)tape->serial, call->status);
}

// Also notes in the step which inputs they follow.
static bool find_followers(Followers *followers, const Recording *recording, const Call *call, Step *step) {
  for (int i = 0; recording->for_backward && i < call->input_count; i++) {
    if (call->in[i]->tracked) followers->for_backward = step->followed[i] = true;
  }
  bool ok = true;
  for (int t = 0; ok && t < recording->tape_count; t++) {
    ok = add_if_following(followers, recording->tapes[t], tape_follows, call, step);
  }
  if (!any_tape_is_open()) return ok;
  // Threads that have tapes of their own share variables without filling one another's tapes.
  TapeTest *follows = recording->for_backward && recording->tape_count == 0 ? tape_follows : holds;
  lock_open_tapes();
  for (Tape *tape = NULL; ok && (tape = next_outside(recording, tape));) {
    ok = add_if_following(followers, tape, follows, call, step);
  }
  unlock_open_tapes();
  return ok;
}

// A history that no present recorder can reach is cut off, or a loop of tapes would chain its iterations for
// ever.
static bool needs_history(const Followers *followers, const Tensor *tensor) {
  for (int t = 0; !tensor->tracked && t < followers->tapes.count; t++) {
    if (node_is_on_tape(tensor->node, (uint64_t)followers->tapes.items[t])) return true;
  }
  return tensor->tracked;
}

static Tensor *save(Tensor *tensor, bool with_elements, bool with_history, Status *status) {
  Tensor *saved = with_elements ? tensor_snapshot(tensor, status) : tensor_clone_as(tensor, TENSOR_META, NULL, status);
  if (!saved || (with_history && graph_node(saved->node) == saved->node)) return saved;
  if (saved == tensor) {
    saved = tensor_clone(tensor, status);
    release(tensor);
  }
  Node *node = with_history ? graph_node(tensor->node) : NULL;
  if (saved) tensor_set_identity(saved, tensor->id, node, with_history && tensor->tracked);
  return saved;
}

static int arg_of(const Call *call, const ArgDef *args, int index) {
  return call->op->has_lists ? arg_at(args, call->attrs, index, NULL) : index;
}

static bool fill_step(Step *step, const Followers *followers, Call *call) {
  const OpDef *op = call->op;
  uint32_t reads = 0;
  for (int i = 0; i < call->input_count; i++) {
    if (step->followed[i] && op->saves) reads |= op->saves[arg_of(call, op->inputs, i)];
  }
  for (int i = 0; i < call->input_count; i++) {
    Tensor *input = call->in[i];
    bool with_history = !input->node || needs_history(followers, input);
    bool with_elements = reads && reads >> arg_of(call, op->inputs, i) & 1;
    if (!(step->in[i] = save(input, with_elements, with_history, call->status))) return false;
  }
  for (int i = 0; i < call->output_count; i++) {
    bool with_elements = reads && reads >> (OUTPUT_BITS_START + arg_of(call, op->outputs, i)) & 1;
    if (!(step->out[i] = save(call->out[i], with_elements, false, call->status))) return false;
  }
  return true;
}

static bool add_node(const Followers *followers, Call *call, Step *step) {
  if (!fill_step(step, followers, call)) return false;
  uint64_t first_id = call->out[0]->id;
  Node *node = node_new(retain(step), first_id, followers->for_backward, followers->tapes.count, call->status);
  if (!node) return false;
  for (int t = 0; t < node->tape_count; t++) node->tapes[t] = (uint64_t)followers->tapes.items[t];
  for (int i = 0; i < call->output_count; i++) {
    if (dtype_is_inexact(call->out[i]->dtype)) tensor_set_identity(call->out[i], first_id + i, node, node->tracked);
  }
  release(node);
  return true;
}

// An op that is recorded for tapes alone is part of a tape's pass.
static bool continues_tape_gradient(const Recording *recording, const Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (recording->for_backward ? uses_tape_gradient(call->in[i]) : depends_on_tracked(call->in[i])) return true;
  }
  return false;
}

bool record(const Recording *recording, Call *call) {
  bool any_inexact = false;
  for (int i = 0; i < call->output_count; i++) any_inexact |= dtype_is_inexact(call->out[i]->dtype);
  if (!any_inexact) return true;

  uint64_t first_id = new_value_ids(call->output_count);
  for (int i = 0; i < call->output_count; i++) call->out[i]->id = first_id + i;
  Followers followers;
  followers.for_backward = false;
  list_init(&followers.tapes);
  Step *step = step_new(call->op, call->attrs, call->input_count, call->output_count, call->status);
  bool ok = step && find_followers(&followers, recording, call, step);
  if (ok && (followers.for_backward || followers.tapes.count > 0)) ok = add_node(&followers, call, step);
  release(step);
  list_clear(&followers.tapes);
  if (!ok || !continues_tape_gradient(recording, call)) return ok;
  for (int i = 0; i < call->output_count; i++) {
    if (dtype_is_inexact(call->out[i]->dtype)) mark_tape_gradient(call->out[i]);
  }
  return true;
}
