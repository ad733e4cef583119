// Lowers the nodes that name, read or change variables and tables.
#include <stdio.h>

#include "runtime/dispatch/dispatch.h"
#include "tensorflow/lowering/scope.h"

// A resource with no shared name is its node's own.
static Attr name_for(Scope *scope, const GraphNode *node) {
  bool is_private = scope->function && !attr_value_first(node_attr(node, "use_node_name_sharing")).i;
  const char *owner = is_private ? scope->function : "";
  size_t room = strlen(owner) + strlen(node->name) + sizeof ":";
  char *name = frame_array(frame_of(scope), room, 1);
  return (Attr){.text = name,
                .count = name ? snprintf(name, room, "%s%s%s", owner, is_private ? ":" : "", node->name) : 0};
}

int named_resource(Scope *scope, GraphNode *node, const OpDef *op, const Attr *given) {
  const Attr *shared = attr_lookup(op, given, ATTR_shared_name);
  if (!shared->is_set || op->input_count > 0 || op->output_count != 1 || op->outputs[0].dtype != TF_RESOURCE)
    return NO_VALUE;
  Attr attrs[OP_MAX_ATTRS];
  memcpy(attrs, given, op->attr_count * sizeof *attrs);
  if (shared->count == 0) set_attr(op, attrs, ATTR_shared_name, name_for(scope, node));
  Tensor *resource = NULL;
  if (!frame_run(frame_of(scope), op, NULL, 0, attrs, &resource, 1)) fail_in_node(frame_of(scope)->status, node);
  const Variable *variable = resource ? variable_of(resource, NULL) : NULL;
  // An anonymous variable is a new one in each run.
  return variable && !variable->name && node->op ? NO_VALUE : draft_constant(draft_of(scope), resource);
}

// NO_VALUE if the variable has no value yet, or another dtype: the run will report that.
static int freeze(Lowering *lowering, Variable *variable, DType dtype) {
  Frame *frame = lowering->draft.frame;
  Tensor *value = frame_own(frame, variable_read(variable, NULL));
  FrozenVariable *frozen =
      value && value->dtype == dtype ? ARRAY_APPEND(&lowering->frozen_in->frozen, 1, frame->status) : NULL;
  if (!frozen) return NO_VALUE;
  *frozen = (FrozenVariable){retain(variable), retain(value)};
  return draft_constant(&lowering->draft, frame_own(frame, tensor_detach(value, frame->status)));
}

static bool draft_frozen_read(Lowering *lowering, const DraftOp *op, int *outputs) {
  Draft *draft = &lowering->draft;
  bool gathers = op->op == &op_table[OP_ResourceGather];
  if (!lowering->frozen_in || (!gathers && op->op != &op_table[OP_ReadVariableOp])) return false;
  const Tensor *resource = draft_at(draft, op->inputs[0])->constant;
  Variable *variable = resource ? variable_of(resource, NULL) : NULL;
  if (!variable || attr_lookup(op->op, op->attrs, ATTR_batch_dims)->i != 0) return false;
  if ((outputs[0] = freeze(lowering, variable, op->dtypes[0])) == NO_VALUE) return false;
  if (!gathers) return true;
  int inputs[] = {outputs[0], op->inputs[1], draft_constant(draft, frame_int(draft->frame, 0))};
  draft_op(draft, &(DraftOp){&op_table[OP_GatherV2], NULL, inputs, 3, op->dtypes, 1, op->condition}, outputs);
  return true;
}

void draft_stateful_op(Lowering *lowering, const DraftOp *op, int *outputs) {
  Draft *draft = &lowering->draft;
  for (int i = 0; op->op->stateful && !only_reads_variable(op->op) && i < op->input_count; i++) {
    const DraftValue *input = draft_at(draft, op->inputs[i]);
    lowering->changes_variables |=
        input->dtype == TF_RESOURCE && (!input->constant || variable_of(input->constant, NULL));
  }
  if (!draft_frozen_read(lowering, op, outputs)) draft_op(draft, op, outputs);
}

int read_flow(Scope *scope, Flow flow, DType dtype, int guard) {
  if (!flow.is_reference) return flow.value;
  const OpDef *op = &op_table[OP_ReadVariableOp];
  Attr attrs[OP_MAX_ATTRS] = {0};
  set_attr(op, attrs, ATTR_dtype, (Attr){.i = dtype});
  int value;
  DraftOp read = {op, attrs, &flow.value, 1, &(uint8_t){dtype}, 1, condition_of(scope, guard)};
  draft_stateful_op(scope->lowering, &read, &value);
  return value;
}

void translate_reference_op(Scope *scope, GraphNode *node, const OpDef *op, int guard, Flow *outputs) {
  Frame *frame = frame_of(scope);
  int *inputs = draft_array(draft_of(scope), node->input_count);
  Attr attrs[OP_MAX_ATTRS];
  if (!inputs || !node_read_attrs(frame, node, op, attrs)) return;
  for (int i = 0; scope_ok(scope) && i < node->input_count; i++) {
    Flow input = flow_of(scope, node->inputs[i]);
    bool is_target = op->inputs[i].dtype == TF_RESOURCE;
    inputs[i] = is_target ? input.value : read_flow(scope, input, endpoint_type(node->inputs[i]), guard);
    if (!is_target || input.is_reference || input.value == UNKNOWN_VALUE) continue;
    invalid(frame->status, "input %d must be a variable, and cannot be fed", i);
    fail_in_node(frame->status, node);
  }
  DraftOp step = {
      op, attrs, inputs, node->input_count, node->output_types, op->output_count, condition_of(scope, guard)};
  if (scope_ok(scope)) draft_stateful_op(scope->lowering, &step, &outputs[0].value);
  if (op->output_count == 0) outputs[0] = (Flow){inputs[0], guard, true};
}
