#include "tensorflow/lowering/draft.h"

#include "runtime/dispatch/dispatch.h"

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

static void copy_attrs(const DraftOp *op, Attr *attrs) {
  for (int i = 0; i < op->op->attr_count; i++) attrs[i] = op->attrs ? op->attrs[i] : (Attr){0};
}

DraftStep draft_step(Draft *draft, const DraftOp *op, const int *outputs) {
  Attr *attrs = draft_ok(draft) ? frame_array(draft->frame, op->op->attr_count, sizeof *attrs) : NULL;
  if (attrs) copy_attrs(op, attrs);
  Instruction instruction = {DO_OP, .op = op->op, attrs, draft->operands.count, op->input_count, op->output_count};
  for (int i = 0; i < op->input_count; i++) draft_push(draft, &draft->operands, op->inputs[i]);
  for (int i = 0; i < op->output_count; i++) draft_push(draft, &draft->operands, outputs[i]);
  return (DraftStep){instruction, op->condition};
}

// A large result is kept only if it is about as large as what it is made from, as converted weights are.
static bool is_worth_keeping(Tensor *const *tensors, int input_count, int output_count) {
  int64_t room = 64 << 10;
  for (int i = 0; i < input_count + output_count; i++) {
    if (dtype_is_opaque(tensors[i]->dtype)) return false;
    room += (i < input_count ? 4 : -1) * (int64_t)tensors[i]->buffer->bytes;
  }
  return room >= 0;
}

// An op that fails is left for the run, which may not reach it.
static bool fold(Draft *draft, const DraftOp *op, int *outputs) {
  if (op->op->stateful || op->op->is_users) return false;
  for (int i = 0; i < op->input_count; i++) {
    if (!draft_at(draft, op->inputs[i])->constant) return false;
  }
  Status status;
  status_reset(&status);
  Frame frame;
  frame_open_within(&frame, draft->frame);
  frame.status = &status;
  Attr attrs[OP_MAX_ATTRS];
  copy_attrs(op, attrs);
  Tensor **tensors = frame_array(&frame, op->input_count + op->output_count, sizeof *tensors);
  for (int i = 0; tensors && i < op->input_count; i++) tensors[i] = draft_at(draft, op->inputs[i])->constant;
  bool folds =
      tensors &&
      frame_run(&frame, op->op, tensors, op->input_count, attrs, tensors + op->input_count, op->output_count) &&
      is_worth_keeping(tensors, op->input_count, op->output_count);
  for (int i = 0; folds && i < op->output_count; i++)
    outputs[i] = draft_constant(draft, frame_own(draft->frame, retain(tensors[op->input_count + i])));
  frame_close(&frame);
  return folds;
}

void draft_op(Draft *draft, const DraftOp *op, int *outputs) {
  for (int i = 0; i < op->output_count; i++) outputs[i] = UNKNOWN_VALUE;
  if (!draft_ok(draft) || fold(draft, op, outputs)) return;
  for (int i = 0; i < op->output_count; i++) outputs[i] = draft_value(draft, op->dtypes[i]);
  DraftStep step = draft_step(draft, op, outputs);
  DraftStep *added = draft_ok(draft) ? ARRAY_APPEND(&draft->steps, 1, draft->frame->status) : NULL;
  if (added) *added = step;
  for (int i = 0; added && i < op->output_count; i++) draft_at(draft, outputs[i])->made_by = draft->steps.count - 1;
}

int draft_simple_op(Draft *draft, OpName name, int first, int second, DType dtype, int condition) {
  int output;
  DraftOp op = {&op_table[name], NULL, (int[]){first, second}, 1 + (second != NO_VALUE), &(uint8_t){dtype}, 1,
                condition};
  draft_op(draft, &op, &output);
  return output;
}
