#include "tensorflow/rewriting/rewriter.h"

#include "base/containers/hash.h"
#include "function/constants.h"
#include "runtime/calls/signature.h"
#include "tensorflow/building/dry_run.h"
#include "tensorflow/lowering/draft.h"
#include "tensorflow/lowering/folding.h"

Tensor *new_symbol(Rewriter *rewriter, const Tensor *like, const Step *maker) {
  bool is_shaped = like && !dtype_is_opaque(like->dtype);
  int rank = is_shaped ? like->rank : 0;
  Symbol *symbol = rewriter_array(rewriter, 1, sizeof *symbol + sizeof(Tensor) + rank * sizeof(int64_t));
  if (!symbol) return NULL;
  *symbol = (Symbol){maker, is_shaped, .uses = 1};
  Tensor *tensor = (Tensor *)(symbol + 1);
  object_init(&tensor->object, NULL);
  tensor->form = TENSOR_META, tensor->device = &host_device, tensor->dense = true;
  if (is_shaped) tensor->dtype = like->dtype, tensor->rank = rank, tensor->size = like->size;
  for (int i = 0; i < rank; i++) tensor->shape[i] = like->shape[i];
  return tensor;
}

void push_tensor(Rewriter *rewriter, Tensors *tensors, Tensor *tensor) {
  Tensor **added = rewriter_ok(rewriter) ? ARRAY_APPEND(tensors, 1, rewriter->owner->status) : NULL;
  if (added) *added = tensor;
}

// A function or a tensor among the attributes is kept by the function that is being rewritten.
static Step *new_step(Rewriter *rewriter, const Request *request) {
  const OpDef *op = request->op;
  size_t operand_bytes = (request->input_count + (size_t)request->output_count) * sizeof(Tensor *);
  Step *step = rewriter_array(rewriter, 1, sizeof *step + operand_bytes + attrs_bytes(op, request->attrs));
  if (!step) return NULL;
  Tensor **in = (Tensor **)(step + 1), **out = in + request->input_count;
  Attr *attrs = attrs_copy(op, request->attrs, out + request->output_count);
  attrs_drop(op, attrs);
  *step = (Step){op, attrs, in, out, request->input_count, request->output_count, false, false};
  for (int i = 0; i < step->input_count; i++) in[i] = request->inputs[i];
  return step;
}

static bool all_are(bool (*holds)(const Tensor *), Tensor *const *tensors, int count) {
  for (int i = 0; i < count; i++) {
    if (!holds(tensors[i])) return false;
  }
  return true;
}

// Its failures are the run's to report. It also completes the attributes.
static bool run_for_shapes(Frame *frame, Frame *owner, Step *step) {
  Tensor **inputs = frame_array(frame, step->input_count, sizeof *inputs);
  for (int i = 0; inputs && i < step->input_count; i++) {
    Shape shape;
    shape_set(&shape, step->in[i]->rank, step->in[i]->shape);
    inputs[i] = is_constant(step->in[i]) ? step->in[i] : unknown_tensor(frame, step->in[i]->dtype, &shape);
  }
  Call call = {step->op, owner, owner->status, &host_device, step->in, NULL, step->input_count, 0, step->attrs, {0}};
  return dry_run(frame, step->op, inputs, step->input_count, step->attrs, step->out, step->output_count) &&
         check_signature(&call);
}

// An output that follows from the shapes alone is a constant.
static void make_outputs(Rewriter *rewriter, Step *step) {
  Status status;
  status_reset(&status);
  Frame frame;
  frame_open_within(&frame, rewriter->owner);
  if (rewriter->expansions == 0) frame.status = &status;
  step->has_shapes = all_are(has_shape, step->in, step->input_count) && run_for_shapes(&frame, rewriter->owner, step);
  for (int i = 0; i < step->output_count; i++) {
    Tensor *output = step->has_shapes ? step->out[i] : NULL;
    bool is_known = output && is_known_tensor(output) && !dtype_is_opaque(output->dtype);
    step->out[i] = is_known ? frame_own(rewriter->owner, retain(output)) : new_symbol(rewriter, output, step);
  }
  step->has_shapes &= all_are(has_shape, step->out, step->output_count);
  frame_close(&frame);
}

static uint64_t hash_step(const Step *step) {
  uint64_t hash = (uintptr_t)step->op;
  for (int i = 0; i < step->input_count; i++)
    hash = hash_word(hash, is_constant(step->in[i]) ? hash_constant(step->in[i]) : (uintptr_t)step->in[i]);
  return hash | 1;
}

static Instruction instruction_of(const Step *step) {
  return (Instruction){DO_OP, .op = step->op, step->attrs, .input_count = step->input_count, step->output_count};
}

static bool same_step(const Step *a, const Step *b) {
  Instruction first = instruction_of(a), second = instruction_of(b);
  bool same = same_operation(&first, &second);
  for (int i = 0; same && i < a->input_count; i++)
    same =
        a->in[i] == b->in[i] || (is_constant(a->in[i]) && is_constant(b->in[i]) && same_constant(a->in[i], b->in[i]));
  return same;
}

// Gives the step, or else an earlier one that does the same.
static const Step *append_step(Rewriter *rewriter, Step *step) {
  Status *status = rewriter->owner->status;
  bool can_repeat = step->has_shapes && !step->op->stateful;
  Step **earlier = can_repeat ? (Step **)id_map_insert(&rewriter->by_hash, hash_step(step), status) : NULL;
  if (earlier && *earlier && same_step(*earlier, step)) return *earlier;
  if (earlier) *earlier = step;
  Step **added = status_ok(status) ? ARRAY_APPEND(&rewriter->steps, 1, status) : NULL;
  if (added) *added = step;
  return step;
}

// Every constant lasts until the end, and an unrolled loop may make one in each turn.
static bool fold(Rewriter *rewriter, Step *step) {
  enum { MOST_FOLDED_BYTES = 128 << 20 };
  if (rewriter->folded_bytes > MOST_FOLDED_BYTES || !all_are(is_constant, step->in, step->input_count) ||
      !fold_op(rewriter->owner, step->op, step->attrs, step->in, step->input_count, step->out, step->output_count))
    return false;
  for (int i = 0; i < step->output_count; i++) {
    bool is_view = step->input_count > 0 && step->out[i]->buffer == step->in[0]->buffer;
    if (!is_view) rewriter->folded_bytes += step->out[i]->buffer->bytes;
  }
  return true;
}

static const Step *settle_step(Rewriter *rewriter, Step *step) {
  if (fold(rewriter, step)) return step;
  make_outputs(rewriter, step);
  if (!rewriter_ok(rewriter)) return NULL;
  bool is_known = !must_run(step->op) && all_are(is_constant, step->out, step->output_count);
  return is_known || rewriter->simplify(rewriter, step) ? step : append_step(rewriter, step);
}

// An op_ function leaves the number of several outputs to the record and the attributes.
static int count_outputs(const Request *request) {
  if (request->output_count < PT_MAX_LIST_LENGTH) return request->output_count;
  int count = 0;
  for (int i = 0; i < request->op->output_count; i++) count += arg_length(&request->op->outputs[i], request->attrs);
  return count;
}

static bool intercept(const Frame *frame, Request *request) {
  Rewriter *rewriter = (Rewriter *)frame->interceptor;
  request->output_count = count_outputs(request);
  Step *step = new_step(rewriter, request);
  const Step *settled = step ? settle_step(rewriter, step) : NULL;
  if (!rewriter_ok(rewriter)) return false;
  for (int i = 0; i < request->output_count; i++) request->outputs[i] = retain(settled->out[i]);
  return true;
}

void rewriter_begin(Rewriter *rewriter, Frame *owner, bool (*simplify)(Rewriter *, Step *)) {
  *rewriter = (Rewriter){.interceptor.dispatch = intercept, .owner = owner, .simplify = simplify};
  frame_open_within(&rewriter->frame, owner);
  rewriter->frame.interceptor = &rewriter->interceptor;
}

void rewriter_end(Rewriter *rewriter) {
  frame_close(&rewriter->frame);
  ARRAY_FREE(&rewriter->steps);
  ARRAY_FREE(&rewriter->arguments);
  ARRAY_FREE(&rewriter->results);
  id_map_free(&rewriter->by_hash);
  region_free(&rewriter->memory);
}

// --- Passes ---

static void count_uses(Tensor *const *tensors, int count, bool adds) {
  for (int i = 0; i < count; i++) {
    Symbol *symbol = symbol_of(tensors[i]);
    if (symbol) symbol->uses = adds ? symbol->uses + 1 : 0;
  }
}

static bool is_unused(const Tensor *tensor) { return is_constant(tensor) || symbol_of(tensor)->uses == 0; }

void drop_unused_steps(Rewriter *rewriter) {
  if (!rewriter_ok(rewriter)) return;
  Steps *steps = &rewriter->steps;
  FOR_EACH(step, steps) count_uses((*step)->out, (*step)->output_count, false);
  count_uses(rewriter->arguments.items, rewriter->arguments.count, false);
  count_uses(rewriter->results.items, rewriter->results.count, true);
  int first = steps->count;
  for (int i = steps->count - 1; i >= 0; i--) {
    Step *step = steps->items[i];
    bool has_effect = must_run(step->op) && !step->is_harmless;
    if (!has_effect && all_are(is_unused, step->out, step->output_count)) continue;
    count_uses(step->in, step->input_count, true);
    steps->items[--first] = step;
  }
  steps->count -= first;
  if (first) memmove(steps->items, steps->items + first, steps->count * sizeof *steps->items);
}

static void replace(Tensor *old, Tensor *new) {
  if (old == new || is_constant(old)) return;
  symbol_of(old)->replacement = new;
  if (symbol_of(new)) symbol_of(new)->uses += symbol_of(old)->uses - 1;
}

static void follow_replacements(Tensor **tensors, int count) {
  for (int i = 0; i < count; i++) {
    while (symbol_of(tensors[i]) && symbol_of(tensors[i])->replacement) tensors[i] = symbol_of(tensors[i])->replacement;
  }
}

static void rewrite_step(Rewriter *rewriter, Step *step, Rule *const *rules) {
  follow_replacements(step->in, step->input_count);
  for (; step->has_shapes && step->output_count == 1 && *rules; rules++) {
    Tensor *better = (*rules)(rewriter, step);
    // It has no shape if it is too large for a dry run.
    if (has_shape(better)) return replace(step->out[0], better);
  }
  const Step *kept = append_step(rewriter, step);
  for (int i = 0; i < step->output_count; i++) replace(step->out[i], kept->out[i]);
}

void apply_rules(Rewriter *rewriter, Rule *const *rules) {
  drop_unused_steps(rewriter);
  Steps old = rewriter->steps;
  rewriter->steps = (Steps){0};
  id_map_free(&rewriter->by_hash);
  rewriter->by_hash = (IdMap){0};
  for (int i = 0; rewriter_ok(rewriter) && i < old.count; i++) rewrite_step(rewriter, old.items[i], rules);
  if (rewriter_ok(rewriter)) follow_replacements(rewriter->results.items, rewriter->results.count);
  ARRAY_FREE(&old);
}
