#include "function/control/excerpt.h"

#include "function/constants.h"
#include "ops.h"

Excerpt excerpt_begin(Frame *frame, const Function *from, int argument_count) {
  Excerpt excerpt = {from, .locals = frame_array(frame, from->locals.count, sizeof(int)), frame->status};
  if (!excerpt.locals || !(excerpt.to = frame_own(frame, function_new(frame->status)))) return excerpt;
  for (int i = 0; i < from->locals.count; i++) excerpt.locals[i] = NO_LOCAL;
  excerpt.to->traits = scratch_array(argument_count, sizeof(Traits), frame->status);
  if (excerpt.to->traits) memset(excerpt.to->traits, 0, argument_count * sizeof(Traits));
  excerpt.to->can_fail = from->can_fail;
  return excerpt;
}

void excerpt_argument(Excerpt *excerpt, int local, const Traits *traits) {
  if (!status_ok(excerpt->status)) return;
  Function *to = excerpt->to;
  int place = function_add_parameter(to, NULL, excerpt->status);
  if (place == NO_LOCAL) return;
  Tensor *layout = traits->layout ? dense_layout(traits->layout, excerpt->status) : NULL;
  to->traits[to->parameters.count - 1] = (Traits){layout, .flags = traits->flags & IS_RESOURCE};
  if (local == NO_LOCAL || excerpt->locals[local] != NO_LOCAL) return;
  excerpt->locals[local] =
      excerpt->from->locals.items[local].is_place
          ? place
          : function_add_instruction(to, (Instruction){DO_READ, .input_count = 1, 1}, &place, excerpt->status);
}

void excerpt_parameters(Excerpt *excerpt, int count) {
  const Function *from = excerpt->from;
  for (int i = 0; i < count; i++) excerpt_argument(excerpt, from->parameters.items[i].local, &from->traits[i]);
}

static int copy_of(Excerpt *excerpt, int local) {
  Tensor *constant = excerpt->from->locals.items[local].constant;
  if (constant && excerpt->locals[local] == NO_LOCAL) {
    excerpt->locals[local] = function_add_constant(excerpt->to, constant, excerpt->status);
  }
  return excerpt->locals[local];
}

static void copy_instruction_into(Excerpt *excerpt, const Instruction *instruction) {
  int *inputs = scratch_array(instruction->input_count, sizeof *inputs, excerpt->status);
  for (int i = 0; inputs && i < instruction->input_count; i++) {
    inputs[i] = copy_of(excerpt, inputs_of(excerpt->from, instruction)[i]);
  }
  int first =
      status_ok(excerpt->status) ? function_add_instruction(excerpt->to, *instruction, inputs, excerpt->status) : 0;
  for (int i = 0; i < instruction->output_count; i++) {
    int *copy = &excerpt->locals[outputs_of(excerpt->from, instruction)[i]];
    if (*copy == NO_LOCAL) *copy = first + i;
  }
  scratch_free(inputs);
}

void excerpt_instructions(Excerpt *excerpt, int count, const bool *chosen) {
  for (int i = 0; status_ok(excerpt->status) && i < count; i++) {
    if (!chosen || chosen[i]) copy_instruction_into(excerpt, &excerpt->from->instructions.items[i]);
  }
}

static int add_zeros(Function *function, const Tensor *like, Status *status) {
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Tensor *constants[] = {frame_zeros(&frame, like->dtype, 0, NULL), frame_shape(&frame, like)};
  int inputs[2];
  for (int i = 0; status_ok(status) && i < 2; i++) inputs[i] = function_add_constant(function, constants[i], status);
  frame_close(&frame);
  Instruction broadcast = {DO_OP, .op = &op_table[OP_BroadcastTo], (Attr[OP_MAX_ATTRS]){{.i = 0}}, .input_count = 2, 1};
  return status_ok(status) ? function_add_instruction(function, broadcast, inputs, status) : NO_LOCAL;
}

void excerpt_result(Excerpt *excerpt, Result result) {
  const Tensor *like = result.layout;
  Status *status = excerpt->status;
  if (!status_ok(status)) return;
  result.local = result.local == NO_LOCAL ? add_zeros(excerpt->to, like, status) : copy_of(excerpt, result.local);
  if (status_ok(status) && (result.layout = dense_layout(like, status)))
    function_add_result(excerpt->to, result, status);
}

Function *excerpt_end(Excerpt *excerpt) {
  if (!status_ok(excerpt->status)) return NULL;
  function_finish(excerpt->to);
  return excerpt->to;
}
