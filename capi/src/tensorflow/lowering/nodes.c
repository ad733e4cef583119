// Lowers one node.
#include "tensorflow/lowering/scope.h"

static int guard_of(Scope *scope, const GraphNode *node) {
  Guards *guards = &scope->lowering->guards;
  int guard = node->input_count + node->control_count == 0 || kind_of(scope, node) == NODE_CONTROL_TRIGGER
                  ? scope->guard
                  : ALWAYS;
  for (int i = 0; i < node->control_count && kind_of(scope, node) != NODE_CONTROL_TRIGGER; i++) {
    const GraphNode *control = predecessor(scope, node, i);
    guard = guard_both(guards, guard, control ? state_of(scope, control)->guard : scope->guard);
  }
  for (int i = 0; i < node->input_count; i++) guard = guard_both(guards, guard, flow_of(scope, node->inputs[i]).guard);
  return guard;
}

static void note_lacking(Text *names, const char *type) {
  size_t start = names->size;
  if (start > STATUS_MESSAGE_BYTES) return;
  text_format(names, " %.100s,", type);
  if (status_ok(names->status) && memmem(names->data, start, names->data + start, names->size - start))
    names->size = start;
}

static void translate_op(Scope *scope, GraphNode *node, const OpDef *op, const int *inputs, int guard, int *outputs) {
  Attr attrs[OP_MAX_ATTRS];
  if (!node_read_attrs(frame_of(scope), node, op, attrs)) return;
  int resource = op->stateful ? named_resource(scope, node, op, attrs) : NO_VALUE;
  DraftOp step = {
      op, attrs, inputs, node->input_count, node->output_types, node->output_count, condition_of(scope, guard)};
  if (resource == NO_VALUE) return draft_stateful_op(scope->lowering, &step, outputs);
  outputs[0] = resource;
}

static int translate_constant(Scope *scope, GraphNode *node) {
  Attr attrs[OP_MAX_ATTRS];
  if (!node_read_attrs(frame_of(scope), node, node->op, attrs)) return UNKNOWN_VALUE;
  Tensor *value = attr_lookup(node->op, attrs, ATTR_value)->tensor;
  if (value->dtype != node->output_types[0])
    invalid(frame_of(scope)->status, "the constant '%.200s' is not of the dtype that it declares", node->name);
  return draft_constant(draft_of(scope), value);
}

static void translate_values(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs) {
  switch (kind_of(scope, node)) {
    case NODE_NO_OP:
    case NODE_CONTROL_TRIGGER: break;
    case NODE_OP: return translate_op(scope, node, op_to_run(node), inputs, guard, outputs);
    case NODE_VARIABLE: return translate_op(scope, node, &op_table[OP_VarHandleOp], inputs, guard, outputs);
    case NODE_CONST: outputs[0] = translate_constant(scope, node); break;
    case NODE_IDENTITY:
    case NODE_ENTER:
    case NODE_EXIT:
    case NODE_NEXT_ITERATION:
    case NODE_LOOP_COND: memcpy(outputs, inputs, node->output_count * sizeof *outputs); break;
    case NODE_PLACEHOLDER:
      invalid(frame_of(scope)->status, "a value must be fed for the placeholder '%.200s', of dtype %s", node->name,
              dtype_name(node->output_types[0]));
      break;
    default: translate_call(scope, node, inputs, guard, outputs);
  }
}

static void translate_on_values(Scope *scope, GraphNode *node, int guard, Flow *outputs) {
  int *inputs = draft_array(draft_of(scope), node->input_count + node->output_count);
  if (!inputs) return;
  for (int i = 0; i < node->input_count; i++)
    inputs[i] = read_flow(scope, flow_of(scope, node->inputs[i]), endpoint_type(node->inputs[i]), guard);
  int *values = inputs + node->input_count;
  if (scope_ok(scope)) translate_values(scope, node, inputs, guard, values);
  bool is_variable = kind_of(scope, node) == NODE_VARIABLE;
  for (int i = 0; i < node->output_count; i++) outputs[i] = (Flow){values[i], guard, is_variable};
}

// What is fed in place of an op that we lack has no dtype of its own.
static void adopt_dtypes(Scope *scope, const GraphNode *node, const Flow *outputs) {
  for (int i = 0; scope_ok(scope) && i < node->output_count; i++) {
    DraftValue *value = draft_at(draft_of(scope), outputs[i].value);
    if (!value->dtype && outputs[i].value != UNKNOWN_VALUE) value->dtype = node->output_types[i];
  }
}

static bool check_dtypes(const GraphNode *node, Status *status) {
  for (int i = 0; i < node->output_count; i++) {
    if (dtype_is_valid(node->output_types[i])) continue;
    fail_because(status, PT_CAUSE_DTYPE, "dtype %d is not supported", node->output_types[i]);
    return fail_in_node(status, node);
  }
  return true;
}

void translate_node(Scope *scope, GraphNode *node) {
  NodeKind kind = kind_of(scope, node);
  if (kind == NODE_MERGE) return translate_merge(scope, node);
  if (kind == NODE_EXIT && state_of(scope, node)->loop) return translate_loop(scope, state_of(scope, node)->loop);
  int guard = guard_of(scope, node);
  Flow *outputs = settle_node(scope, node, guard);
  bool is_call = kind == NODE_OTHER && library_find(scope->lowering->library, wire_of_text(node->type));
  const OpDef *on_resources = outputs && kind == NODE_OTHER && !is_call ? resource_form(node) : NULL;
  bool is_lacking = !node->output_types || (kind == NODE_OTHER && !is_call && !on_resources);
  if (is_lacking && guard != DEAD) note_lacking(&scope->lowering->lacking, node->type);
  if (!outputs || is_lacking || !check_dtypes(node, frame_of(scope)->status)) return;
  if (on_resources) {
    translate_reference_op(scope, node, on_resources, guard, outputs);
  } else if (kind == NODE_SWITCH || kind == NODE_SWITCH_N) {
    translate_switch(scope, node, guard, outputs);
  } else if (!is_call && keeps_references(node)) {
    outputs[0] = flow_of(scope, node->inputs[0]);
    outputs[0].guard = guard;
  } else {
    translate_on_values(scope, node, guard, outputs);
  }
  adopt_dtypes(scope, node, outputs);
}
