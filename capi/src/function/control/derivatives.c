#include "function/control/derivatives.h"

#include "function/control/excerpt.h"
#include "function/control/rehearsal.h"
#include "function/control/whole.h"
#include "function/recording/trace.h"
#include "function/references.h"
#include "ops.h"

enum { MOST_KEPT = 16 };

typedef enum { SAVING, PADDED, BATCHED, BACKWARD } DerivativeKind;

// What it was made for, as numbers.
typedef ARRAY(int64_t) Key;

typedef struct Derivative {
  Object object;
  struct Derivative *next;  // of the same function
  Key key;
  BackwardBody made;  // the other kinds have only a function
} Derivative;

static void destroy_derivative(Object *object) {
  Derivative *derivative = (Derivative *)object;
  release(derivative->next);
  release(derivative->made.function);
  scratch_free(derivative->made.sources);
  scratch_free(derivative->made.yields);
  ARRAY_FREE(&derivative->key);
}

static void add_to_key(Derivative *derivative, int64_t number, Status *status) {
  int64_t *added = derivative ? ARRAY_APPEND(&derivative->key, 1, status) : NULL;
  if (added) *added = number;
}

static Derivative *derivative_new(Frame *frame, DerivativeKind kind) {
  Derivative *derivative = frame_own(frame, object_new_zeroed(sizeof *derivative, destroy_derivative, frame->status));
  add_to_key(derivative, kind, frame->status);
  return derivative;
}

static Derivative *derivative_of_body(Frame *frame, DerivativeKind kind, const Body *body, const bool *followed) {
  Derivative *derivative = derivative_new(frame, kind);
  int64_t roles[] = {body->carried, body->scanned, body->is_branch, body->has_any_length};
  for (int i = 0; i < COUNT_OF(roles); i++) add_to_key(derivative, roles[i], frame->status);
  for (int i = 0; i < body->function->argument_count; i++) {
    add_to_key(derivative, referred_place(body->inputs[i]) ? 2 : followed[i], frame->status);
    add_to_key(derivative, value_of_named(body->inputs, body->function->argument_count, i), frame->status);
  }
  return derivative;
}

static Derivative *find_kept(const Function *function, const Derivative *wanted) {
  Derivative *kept = (Derivative *)function->derivatives;
  while (kept && !dims_equal(kept->key.count, kept->key.items, wanted->key.count, wanted->key.items)) kept = kept->next;
  return kept;
}

static void keep(Function *function, Derivative *derivative) {
  Object *first = function->derivatives;
  int count = 0;
  for (const Derivative *kept = (Derivative *)first; kept; kept = kept->next) count++;
  derivative->next = (Derivative *)first;
  if (count < MOST_KEPT && atomic_compare_exchange_strong(&function->derivatives, &first, &derivative->object)) {
    retain(derivative);
  } else {
    derivative->next = NULL;
  }
}

// The instruction that gives the local, or NULL.
static const Instruction *maker_of(int local) {
  int index = trace->values.items[local].made_by;
  return index < 0 ? NULL : &trace->function->instructions.items[index];
}

static int parameter_local(const Rehearsal *rehearsal, int parameter) {
  return rehearsal->trace->parameters.items[parameter].local;
}

// Whether a backward function can take the op's input for this argument of the body.
static bool is_at_hand(const Body *body, int argument) {
  return argument >= body->carried && !referred_place(body->inputs[argument]);
}

// Whether running it again, later, gives the same.
static bool is_repeatable(const Instruction *instruction) {
  if (instruction->kind != DO_OP) return false;
  if (!instruction->op->runs_functions) return !has_effects(instruction);
  for (int i = 0; i < instruction->op->attr_count; i++) {
    Functions functions = attr_functions(&instruction->op->attrs[i], &instruction->attrs[i]);
    for (int k = 0; k < functions.count; k++) {
      FOR_EACH(inner, &functions.values[k]->instructions) {
        bool stays_within = inner->kind != DO_OP && inner->kind != DO_REFER;
        if (!stays_within && !is_repeatable(inner)) return false;
      }
    }
  }
  return true;
}

// How a backward function comes by a local.
typedef enum { IS_SAVED, IS_AN_INPUT, IS_THE_SAME_EACH_TURN } Origin;

static Origin *find_origins(Rehearsal *rehearsal) {
  const Function *function = rehearsal->trace;
  const Body *body = rehearsal->body;
  Origin *origins = frame_array(&rehearsal->frame, function->locals.count, sizeof *origins);
  for (int i = 0; origins && i < function->locals.count; i++) {
    origins[i] = function->locals.items[i].constant ? IS_THE_SAME_EACH_TURN : IS_SAVED;
  }
  for (int i = 0; origins && i < body->function->argument_count; i++) {
    if (!is_at_hand(body, i)) continue;
    origins[parameter_local(rehearsal, i)] = i < body->carried + body->scanned ? IS_AN_INPUT : IS_THE_SAME_EACH_TURN;
  }
  FOR_EACH(instruction, &function->instructions) {
    if (!origins) break;
    const int *inputs = inputs_of(function, instruction);
    Origin origin = instruction->kind == DO_READ ? origins[inputs[0]]
                    : is_repeatable(instruction) ? IS_THE_SAME_EACH_TURN
                                                 : IS_SAVED;
    for (int i = 0; instruction->kind != DO_READ && i < instruction->input_count; i++) {
      if (origins[inputs[i]] != IS_THE_SAME_EACH_TURN) origin = IS_SAVED;
    }
    for (int i = 0; i < instruction->output_count; i++) origins[outputs_of(function, instruction)[i]] = origin;
  }
  return origins;
}

// The stacks of an inner loop of any length cannot be stacked again. In a dry run they are empty, so whatever is empty
// is computed afresh.
static bool needs_saving(const Tensor *value, int local, Status *status) {
  const Instruction *maker = maker_of(local);
  if (value->size > 0 || !maker || maker->kind != DO_OP) return true;
  if (is_repeatable(maker)) return false;
  return !maker->op->runs_functions || fail(status, TF_UNIMPLEMENTED, "an inner loop of any length has effects");
}

static Function *make_saving(Frame *frame, Rehearsal *rehearsal) {
  const Body *body = rehearsal->body;
  int result_count = body->function->results.count;
  List kept;
  list_init(&kept);
  list_kept_values(rehearsal, &kept);
  for (int i = 0; i < kept.count; i++) trace_local_of(kept.items[i]);
  Origin *origins = dry_run_goes_on(frame->status) ? find_origins(rehearsal) : NULL;
  Excerpt excerpt = excerpt_begin(frame, rehearsal->trace, body->function->argument_count);
  for (int i = 0; origins && i < body->function->argument_count; i++) {
    excerpt_argument(&excerpt, parameter_local(rehearsal, i), &body->function->traits[i]);
  }
  excerpt_instructions(&excerpt, rehearsal->trace->instructions.count, NULL);
  for (int i = 0; status_ok(frame->status) && i < result_count + kept.count; i++) {
    Tensor *value = i < result_count ? rehearsal->results[i] : kept.items[i - result_count];
    int local = trace_local_of(value);
    // One that is broadcast from a constant gets a new local each time.
    if (i >= result_count && !trace->values.items[local].varies) continue;
    if (i >= result_count && (origins[local] != IS_SAVED || !needs_saving(value, local, frame->status))) continue;
    bool is_followed = i < body->carried ? rehearsal->is_active[i] : tape_follows(rehearsal->recording.tapes[0], value);
    excerpt_result(&excerpt, (Result){local, .layout = value, .is_followed = is_followed});
    if (i >= body->carried) origins[local] = IS_AN_INPUT;
  }
  list_clear(&kept);
  // The backward loop learns its length from some stack.
  if (status_ok(frame->status) && body->has_any_length && excerpt.to->results.count == body->carried) {
    excerpt_result(&excerpt, (Result){NO_LOCAL, .layout = frame_zeros(frame, TF_BOOL, 1, &(int64_t){0})});
  }
  return excerpt_end(&excerpt);
}

Function *saving_function(Frame *frame, const Body *body, const bool *followed) {
  Derivative *derivative = derivative_of_body(frame, SAVING, body, followed);
  if (!status_ok(frame->status)) return NULL;
  Derivative *kept = find_kept(body->function, derivative);
  if (!kept) {
    Rehearsal rehearsal;
    Function *saving = rehearsal_begin(&rehearsal, frame, body, followed) ? make_saving(frame, &rehearsal) : NULL;
    rehearsal_end(&rehearsal);
    if (!saving) return NULL;
    derivative->made.function = retain(saving);
    keep(body->function, kept = derivative);
  }
  return kept->made.function;
}

static void add_zeros_for(Excerpt *excerpt, const Function *other, int first) {
  for (int i = first; i < other->results.count; i++)
    excerpt_result(excerpt, (Result){NO_LOCAL, .layout = other->results.items[i].layout});
}

Function *padded_function(Frame *frame, Function *function, const Function *other, int first, bool zeros_come_first) {
  if (other->results.count == first) return function;
  Derivative *derivative = derivative_new(frame, PADDED);
  add_to_key(derivative, zeros_come_first ? first : NO_LOCAL, frame->status);
  for (int i = first; i < other->results.count; i++) {
    const Tensor *layout = other->results.items[i].layout;
    add_to_key(derivative, -1 - (int64_t)layout->dtype, frame->status);
    for (int k = 0; k < layout->rank; k++) add_to_key(derivative, layout->shape[k], frame->status);
  }
  if (!status_ok(frame->status)) return NULL;
  const Derivative *kept = find_kept(function, derivative);
  if (kept) return kept->made.function;

  Excerpt excerpt = excerpt_begin(frame, function, function->argument_count);
  excerpt_parameters(&excerpt, function->argument_count);
  excerpt_instructions(&excerpt, function->instructions.count, NULL);
  for (int i = 0; i <= function->results.count; i++) {
    if (i == (zeros_come_first ? first : function->results.count)) add_zeros_for(&excerpt, other, first);
    if (i < function->results.count) excerpt_result(&excerpt, function->results.items[i]);
  }
  if ((derivative->made.function = retain(excerpt_end(&excerpt)))) keep(function, derivative);
  return derivative->made.function;
}

Function *batched_function(Frame *frame, Function *function, Tensor *const *inputs, const Mapping *mapping) {
  Derivative *derivative = derivative_new(frame, BATCHED);
  add_to_key(derivative, mapping->size, frame->status);
  for (int i = 0; i < function->argument_count; i++) {
    add_to_key(derivative, referred_place(inputs[i]) ? 2 : mapping->arguments[i], frame->status);
  }
  for (int i = 0; i < function->results.count; i++) add_to_key(derivative, mapping->results[i], frame->status);
  if (!status_ok(frame->status)) return NULL;
  const Derivative *kept = find_kept(function, derivative);
  if (kept) return kept->made.function;
  if ((derivative->made.function = retain(make_batched(frame, function, inputs, mapping)))) keep(function, derivative);
  return derivative->made.function;
}

// A backward function in the making. The locals are those of the rehearsal's trace.
typedef struct {
  Source source;
  int local;
  Traits traits;
  bool is_optional;
} Argument;

typedef struct {
  Rehearsal *rehearsal;
  BackwardBody *made;
  Status *status;
  ARRAY(Argument) arguments;
  ARRAY(Result) outputs;
  int first_whole;  // of the arguments
  const Origin *origins;
} Draft;

static void add_argument(Draft *draft, Source source, int local, Traits traits, bool is_optional) {
  Argument *added = ARRAY_APPEND(&draft->arguments, 1, draft->status);
  if (added) *added = (Argument){source, local, traits, is_optional && !draft->rehearsal->body->is_branch};
}

static bool is_made_by(int local, OpName op) {
  const Instruction *maker = maker_of(local);
  return maker && maker->kind == DO_OP && maker->op == &op_table[op] && !maker->cuts_gradients;
}

static int operand_of(int local, int index) { return inputs_of(trace->function, maker_of(local))[index]; }

static int before_identities(int local) {
  while (is_made_by(local, OP_Identity)) local = operand_of(local, 0);
  return local;
}

// NO_LOCAL for NULL, which is zeros.
static int local_of(const Tensor *gradient) {
  return gradient ? before_identities(trace_local_of(gradient)) : NO_LOCAL;
}

static int add_output(Draft *draft, int local, Tensor *like) {
  Result *added = ARRAY_APPEND(&draft->outputs, 1, draft->status);
  if (added) *added = (Result){local, .layout = like};
  return draft->outputs.count - 1;
}

static int add_stack(Draft *draft, int local, Tensor *like) {
  for (int i = draft->made->carried; !draft->rehearsal->body->is_branch && i < draft->outputs.count; i++) {
    if (draft->outputs.items[i].local == local) return i;
  }
  return add_output(draft, local, like);
}

static Tensor *layout_of(int local) { return trace->values.items[local].dry_layout; }

static bool transposes_only_left(int product) {
  const Instruction *maker = maker_of(product);
  bool is_batched = is_made_by(product, OP_BatchMatMulV2);
  if (!is_batched && !is_made_by(product, OP_MatMul)) return false;
  return attr_lookup(maker->op, maker->attrs, is_batched ? ATTR_adj_x : ATTR_transpose_a)->i &&
         !attr_lookup(maker->op, maker->attrs, is_batched ? ATTR_adj_y : ATTR_transpose_b)->i;
}

// A weight's gradient is most often `a.T @ b`. The sum of those is one product of the stacked factors, which is far
// quicker than a thin one at each turn. This finds the factors' locals.
static bool find_factors(const Draft *draft, const Tensor *gradient, int factors[2]) {
  const Body *body = draft->rehearsal->body;
  if (!draft->origins || body->has_any_length || gradient->rank != 2 || !dtype_is_float(gradient->dtype)) return false;
  int product = local_of(gradient);
  if (!is_tracing() || !trace->values.items[product].varies) return false;
  bool is_transposed = is_made_by(product, OP_ReverseAxes);
  if (is_transposed) product = before_identities(operand_of(product, 0));
  if (is_made_by(product, OP_Reshape)) product = operand_of(product, 0);
  if (!transposes_only_left(product)) return false;
  for (int i = 0; i < 2; i++) {
    factors[i] = before_identities(operand_of(product, i != is_transposed));
    const Tensor *factor = layout_of(factors[i]);
    if (!factor || factor->size == 0 || draft->origins[factors[i]] == IS_THE_SAME_EACH_TURN) return false;
    const int64_t *matrix = factor->shape + factor->rank - 2;
    if (matrix[1] != gradient->shape[i] || matrix[0] * matrix[1] != factor->size) return false;
  }
  return true;
}

static void add_result_gradient(Draft *draft, int index) {
  const Function *function = draft->rehearsal->body->function;
  add_argument(draft, (Source){FROM_OUTPUT_GRADIENT, index},
               parameter_local(draft->rehearsal, 2 * function->argument_count + index),
               (Traits){.layout = function->results.items[index].layout}, false);
}

static void add_inputs(Draft *draft, int first, int end) {
  const Body *body = draft->rehearsal->body;
  for (int i = first; i < end; i++) {
    if (!is_at_hand(body, i)) continue;
    add_argument(draft, (Source){FROM_INPUT, i}, parameter_local(draft->rehearsal, i), body->function->traits[i], true);
  }
}

// It carries the gradients of what the body carries, and the totals of the gradients of what never changes.
static void draft_carried(Draft *draft, const bool *reached, Tensor *const *gradients) {
  Rehearsal *rehearsal = draft->rehearsal;
  const Body *body = rehearsal->body;
  for (int i = 0; i < body->carried; i++) {
    if (!reached[i] || !rehearsal->is_active[i]) continue;
    add_result_gradient(draft, i);
    draft->made->yields[i].output = add_output(draft, local_of(gradients[i]), rehearsal->arguments[i]);
  }
  for (int i = body->carried + body->scanned; i < body->function->argument_count; i++) {
    if (!gradients[i] || find_factors(draft, gradients[i], (int[2]){0})) continue;
    Tensor *total = op_AddV2(&rehearsal->frame, total_placeholder(rehearsal, i), gradients[i]);
    add_argument(draft, (Source){FROM_ZEROS_LIKE_INPUT, i},
                 parameter_local(rehearsal, body->function->argument_count + i), body->function->traits[i], false);
    draft->made->yields[i].output = add_output(draft, local_of(total), rehearsal->arguments[i]);
  }
  draft->made->carried = draft->outputs.count;
}

static void draft_scanned(Draft *draft, const bool *reached, Tensor *const *gradients) {
  Rehearsal *rehearsal = draft->rehearsal;
  const Body *body = rehearsal->body;
  for (int i = body->carried; i < body->function->results.count; i++) {
    Traits traits = {.layout = body->function->results.items[i].layout};
    int local = trace_local_of(rehearsal->results[i]);
    // What never varies stays a constant, which a rule may need to read.
    if (is_tracing() && !trace->values.items[local].varies) local = NO_LOCAL;
    add_argument(draft, (Source){FROM_OUTPUT, i}, local, traits, !body->has_any_length || i > body->carried);
    if (reached[i]) add_result_gradient(draft, i);
  }
  add_inputs(draft, body->carried, body->carried + body->scanned);
  for (int i = body->carried; i < body->carried + body->scanned; i++) {
    if (!gradients[i] && !(body->is_branch && rehearsal->is_active[i])) continue;
    int output = add_stack(draft, local_of(gradients[i]), rehearsal->arguments[i]);
    if (gradients[i]) draft->made->yields[i].output = output;
  }
}

static void draft_factors(Draft *draft, Tensor *const *gradients) {
  const Body *body = draft->rehearsal->body;
  for (int i = body->carried + body->scanned, factors[2]; i < body->function->argument_count; i++) {
    if (!gradients[i] || !find_factors(draft, gradients[i], factors)) continue;
    Yield *yield = &draft->made->yields[i];
    yield->output = add_stack(draft, factors[0], layout_of(factors[0]));
    yield->right_factor = add_stack(draft, factors[1], layout_of(factors[1]));
  }
}

// Chooses the instructions that lead from the arguments to the outputs. `is_needed` has a flag for each local.
static bool choose_instructions(const Draft *draft, bool *is_needed, bool *chosen) {
  const Function *function = draft->rehearsal->trace;
  bool *is_given = is_needed + function->locals.count;
  FOR_EACH(argument, &draft->arguments) {
    if (argument->local != NO_LOCAL) is_given[argument->local] = true;
  }
  FOR_EACH(output, &draft->outputs) {
    if (output->local != NO_LOCAL) is_needed[output->local] = true;
  }
  for (int index = function->instructions.count - 1; index >= 0; index--) {
    const Instruction *instruction = &function->instructions.items[index];
    const int *inputs = inputs_of(function, instruction), *outputs = outputs_of(function, instruction);
    for (int i = 0; i < instruction->output_count; i++) chosen[index] |= is_needed[outputs[i]] && !is_given[outputs[i]];
    if (!chosen[index]) continue;
    if (instruction->kind == DO_READ ? !is_given[inputs[0]] : !is_repeatable(instruction)) {
      return fail(draft->status, TF_UNIMPLEMENTED, "the gradient needs a value that the function did not save");
    }
    for (int i = 0; i < instruction->input_count; i++) is_needed[inputs[i]] = true;
  }
  return true;
}

static Function *finish_draft(Frame *frame, Draft *draft) {
  const Function *function = draft->rehearsal->trace;
  BackwardBody *made = draft->made;
  int flag_count = 2 * function->locals.count + function->instructions.count;
  bool *is_needed = frame_array(frame, flag_count, sizeof(bool));
  if (!is_needed || !(made->sources = scratch_array(draft->arguments.count, sizeof(Source), draft->status)))
    return NULL;
  bool *chosen = (bool *)memset(is_needed, 0, flag_count) + 2 * function->locals.count;
  if (!choose_instructions(draft, is_needed, chosen)) return NULL;
  Excerpt excerpt = excerpt_begin(frame, function, draft->arguments.count);
  int count = 0;
  FOR_EACH(argument, &draft->arguments) {
    if (argument->is_optional && (argument->local == NO_LOCAL || !is_needed[argument->local])) continue;
    made->sources[count++] = argument->source;
    if (argument - draft->arguments.items < draft->first_whole) made->scanned = count - made->carried;
    excerpt_argument(&excerpt, argument->local, &argument->traits);
  }
  excerpt_instructions(&excerpt, function->instructions.count, chosen);
  FOR_EACH(output, &draft->outputs) excerpt_result(&excerpt, *output);
  return excerpt_end(&excerpt);
}

static Function *make_backward(Frame *frame, Rehearsal *rehearsal, const bool *first_reached, BackwardBody *made) {
  const Body *body = rehearsal->body;
  int count = body->function->argument_count, result_count = body->function->results.count;
  Tensor **gradients = frame_array(frame, count, sizeof *gradients);
  bool *reached = frame_array(frame, result_count, sizeof *reached);
  if (!reached || !(made->yields = scratch_array(count, sizeof(Yield), frame->status))) return NULL;
  for (int i = 0; i < count; i++) made->yields[i] = (Yield){NO_OUTPUT, NO_OUTPUT};
  if (!rehearse_gradients(rehearsal, memcpy(reached, first_reached, result_count), gradients)) return NULL;
  Draft draft = {rehearsal, made, .status = frame->status, .origins = find_origins(rehearsal)};
  draft_carried(&draft, reached, gradients);
  draft_scanned(&draft, reached, gradients);
  draft_factors(&draft, gradients);
  draft.first_whole = draft.arguments.count;
  add_inputs(&draft, body->carried + body->scanned, count);
  Function *function = status_ok(frame->status) && dry_run_goes_on(frame->status) ? finish_draft(frame, &draft) : NULL;
  ARRAY_FREE(&draft.arguments);
  ARRAY_FREE(&draft.outputs);
  return function;
}

const BackwardBody *backward_body(Frame *frame, const Body *body, const bool *wanted, const bool *reached) {
  Derivative *derivative = derivative_of_body(frame, BACKWARD, body, wanted);
  for (int i = 0; i < body->function->results.count; i++) add_to_key(derivative, reached[i], frame->status);
  if (!status_ok(frame->status)) return NULL;
  const Derivative *kept = find_kept(body->function, derivative);
  if (kept) return &kept->made;
  Rehearsal rehearsal;
  if (rehearsal_begin(&rehearsal, frame, body, wanted)) {
    derivative->made.function = retain(make_backward(frame, &rehearsal, reached, &derivative->made));
  }
  rehearsal_end(&rehearsal);
  if (!derivative->made.function) return NULL;
  keep(body->function, derivative);
  return &derivative->made;
}
