#include "tensorflow/lowering/node_kinds.h"

#include <stdio.h>

static const struct {
  const char *type;
  NodeKind kind;
} graph_only[] = {
    {"NoOp", NODE_NO_OP},
    {"ControlTrigger", NODE_CONTROL_TRIGGER},
    {"Placeholder", NODE_PLACEHOLDER},
    {"PlaceholderV2", NODE_PLACEHOLDER},
    {"PlaceholderWithDefault", NODE_IDENTITY},
    {"RefIdentity", NODE_IDENTITY},
    {"Variable", NODE_VARIABLE},
    {"VariableV2", NODE_VARIABLE},
    {"Switch", NODE_SWITCH},
    {"RefSwitch", NODE_SWITCH},
    {"_SwitchN", NODE_SWITCH_N},
    {"Merge", NODE_MERGE},
    {"Enter", NODE_ENTER},
    {"RefEnter", NODE_ENTER},
    {"Exit", NODE_EXIT},
    {"NextIteration", NODE_NEXT_ITERATION},
    {"LoopCond", NODE_LOOP_COND},
};

const OpDef *op_to_run(const GraphNode *node) {
  bool gives_list = node->output_types && node->output_count == 1 && node->output_types[0] == TF_VARIANT;
  if (gives_list && node->op == &op_table[OP_ZerosLike]) return &op_table[OP_TensorListZerosLike];
  if (gives_list && node->op == &op_table[OP_AddN]) return &op_table[OP_TensorListAddN];
  if (node->op || !node->output_types || !strstr(node->type, "Table")) return node->op;
  char name[128];
  snprintf(name, sizeof name, "%sV2", node->type);
  const OpDef *op = op_find(name);
  return op && op->input_count == node->input_count && op->output_count == node->output_count ? op : NULL;
}

NodeKind node_kind(const GraphNode *node) {
  for (int i = 0; !node->op && i < COUNT_OF(graph_only); i++) {
    if (node->output_types && strcmp(node->type, graph_only[i].type) == 0) return graph_only[i].kind;
  }
  if (!node->op && op_to_run(node)) return NODE_OP;
  if (!node->op || node->op->is_users) return NODE_OTHER;
  switch (node->op - op_table) {
    case OP_Const: return NODE_CONST;
    case OP_Identity:
    case OP_IdentityN:
    case OP_Snapshot: return NODE_IDENTITY;
    case OP_PartitionedCall:
    case OP_StatefulPartitionedCall: return NODE_CALL;
    case OP_If:
    case OP_StatelessIf: return NODE_IF;
    case OP_Case:
    case OP_StatelessCase: return NODE_CASE;
    case OP_While:
    case OP_StatelessWhile: return NODE_WHILE;
    case OP_SymbolicGradient: return NODE_GRADIENT;
    default: return node->op->runs_functions ? NODE_OTHER : NODE_OP;
  }
}

const OpDef *resource_form(const GraphNode *node) {
  if (strcmp(node->type, "IsVariableInitialized") == 0) return &op_table[OP_VarIsInitializedOp];
  char name[128];
  snprintf(name, sizeof name, strncmp(node->type, "Assign", 6) == 0 ? "%sVariableOp" : "Resource%s", node->type);
  const OpDef *op = op_find(name);
  return op && op->input_count == node->input_count && op->output_count == 0 && node->output_count == 1 ? op : NULL;
}
