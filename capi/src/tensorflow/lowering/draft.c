#include "tensorflow/lowering/draft.h"

#include "tensorflow/lowering/folding.h"

void draft_begin(Draft *draft, Frame *frame) {
  *draft = (Draft){.frame = frame};
  draft_value(draft, 0);
}

void draft_end(Draft *draft) {
  ARRAY_FREE(&draft->values);
  ARRAY_FREE(&draft->steps);
  ARRAY_FREE(&draft->operands);
}

void draft_push(Draft *draft, Values *values, int value) {
  int *added = draft_ok(draft) ? ARRAY_APPEND(values, 1, draft->frame->status) : NULL;
  if (added) *added = value;
}

int *draft_array(Draft *draft, int count) {
  int *values = draft_ok(draft) ? frame_array(draft->frame, count, sizeof *values) : NULL;
  return values ? memset(values, 0, count * sizeof *values) : NULL;
}

int draft_value(Draft *draft, DType dtype) {
  DraftValue *value = draft_ok(draft) ? ARRAY_APPEND(&draft->values, 1, draft->frame->status) : NULL;
  if (value) *value = (DraftValue){.dtype = dtype, .made_by = NO_STEP};
  return value ? draft->values.count - 1 : UNKNOWN_VALUE;
}

int draft_constant(Draft *draft, Tensor *constant) {
  int value = constant ? draft_value(draft, constant->dtype) : UNKNOWN_VALUE;
  if (value != UNKNOWN_VALUE) draft_at(draft, value)->constant = constant;
  return value;
}

void set_attr(const OpDef *op, Attr *attrs, AttrName name, Attr value) {
  value.is_set = true;
  for (int i = 0; i < op->attr_count; i++) {
    if (op->attrs[i].key == name) attrs[i] = value;
  }
}

bool only_reads_variable(const OpDef *op) {
  return op == &op_table[OP_ReadVariableOp] || op == &op_table[OP_ResourceGather] ||
         op == &op_table[OP_VarIsInitializedOp];
}

bool must_run(const OpDef *op) {
  return op->is_users || op->checks_values || (op->stateful && !only_reads_variable(op));
}

DraftStep draft_step(Draft *draft, const DraftOp *op, const int *outputs) {
  Attr *attrs = draft_ok(draft) ? frame_array(draft->frame, op->op->attr_count, sizeof *attrs) : NULL;
  for (int i = 0; attrs && i < op->op->attr_count; i++) attrs[i] = op->attrs ? op->attrs[i] : (Attr){0};
  Instruction instruction = {DO_OP, .op = op->op, attrs, draft->operands.count, op->input_count, op->output_count};
  for (int i = 0; i < op->input_count; i++) draft_push(draft, &draft->operands, op->inputs[i]);
  for (int i = 0; i < op->output_count; i++) draft_push(draft, &draft->operands, outputs[i]);
  return (DraftStep){instruction, op->condition};
}

static bool fold(Draft *draft, const DraftOp *op, int *outputs) {
  for (int i = 0; i < op->input_count; i++) {
    if (!draft_at(draft, op->inputs[i])->constant) return false;
  }
  Tensor **inputs = frame_array(draft->frame, op->input_count + op->output_count, sizeof *inputs);
  if (!inputs) return false;
  Tensor **results = inputs + op->input_count;
  for (int i = 0; i < op->input_count; i++) inputs[i] = draft_at(draft, op->inputs[i])->constant;
  if (!fold_op(draft->frame, op->op, op->attrs, inputs, op->input_count, results, op->output_count)) return false;
  for (int i = 0; i < op->output_count; i++) outputs[i] = draft_constant(draft, results[i]);
  return true;
}

void draft_append(Draft *draft, const DraftOp *op, const int *outputs) {
  DraftStep step = draft_step(draft, op, outputs);
  DraftStep *added = draft_ok(draft) ? ARRAY_APPEND(&draft->steps, 1, draft->frame->status) : NULL;
  if (added) *added = step;
  for (int i = 0; added && i < op->output_count; i++) draft_at(draft, outputs[i])->made_by = draft->steps.count - 1;
}

void draft_op(Draft *draft, const DraftOp *op, int *outputs) {
  for (int i = 0; i < op->output_count; i++) outputs[i] = UNKNOWN_VALUE;
  if (!draft_ok(draft) || fold(draft, op, outputs)) return;
  for (int i = 0; i < op->output_count; i++) outputs[i] = draft_value(draft, op->dtypes[i]);
  draft_append(draft, op, outputs);
}

int draft_simple_op(Draft *draft, OpName name, int first, int second, DType dtype, int condition) {
  int output;
  DraftOp op = {&op_table[name], NULL, (int[]){first, second}, 1 + (second != NO_VALUE), &(uint8_t){dtype}, 1,
                condition};
  draft_op(draft, &op, &output);
  return output;
}
