#include "tensorflow/registry.h"

#include "base/os/mutex.h"
#include "op_list.h"
#include "runtime/calls/op.h"
#include "tensorflow/protobuf/messages.h"

static Wire signatures[OP_COUNT], graph_only;

Wire all_signatures(void) { return wire_over(op_list, sizeof op_list); }

static void index_signatures(void) {
  graph_only = all_signatures();
  for (int i = 0; i < OP_COUNT; i++) wire_next_bytes(&graph_only, OP_LIST_OP, &signatures[i]);
}

Wire op_signature(const char *name) {
  static Once once = ONCE_INIT;
  run_once(&once, index_signatures);
  const OpDef *op = op_find(name);
  if (op) return op->is_users ? (Wire){0} : signatures[op - op_table];
  return op_list_find(graph_only, wire_of_text(name));
}

Wire op_list_find(Wire list, Wire name) {
  for (Wire signature, own_name; wire_next_bytes(&list, OP_LIST_OP, &signature);) {
    Wire rest = signature;
    if (wire_next_bytes(&rest, OP_DEF_NAME, &own_name) && wire_equal(own_name, name)) return signature;
  }
  return (Wire){0};
}
