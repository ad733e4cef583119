#include "tensorflow/graph/node_attrs.h"

enum { NODE_MAX_ATTRS = 1024, LEAST_ATTR_ROOM = 4 };

NodeAttr *node_find_attr(const GraphNode *node, Wire name) {
  for (int i = 0; i < node->attr_count; i++) {
    if (wire_equal(node->attrs[i].name, name)) return &node->attrs[i];
  }
  return NULL;
}

AttrValue node_attr(const GraphNode *node, const char *name) {
  const NodeAttr *attr = node_find_attr(node, wire_of_text(name));
  return attr ? attr_value(attr->value) : (AttrValue){0};
}

bool node_expect_attr(const GraphNode *node, Wire name, TF_AttrType type, bool is_list, AttrValue *value,
                      Status *status) {
  const NodeAttr *attr = node_find_attr(node, name);
  if (!attr) return invalid(status, "attribute '%.*s' is missing", WIRE_TEXT(name));
  *value = attr_value(attr->value);
  if (attr_value_is(*value, type, is_list)) return true;
  return invalid(status, "attribute '%.*s' must be of kind %s%s", WIRE_TEXT(name), is_list ? "list of " : "",
                 attr_kind_name(type));
}

bool node_set_attr(Graph *graph, GraphNode *node, Wire name, Wire value, Status *status) {
  NodeAttr *attr = node_find_attr(node, name);
  int count = node->attr_count;
  if (!attr && count == NODE_MAX_ATTRS) return invalid(status, "a node has at most %d attributes", NODE_MAX_ATTRS);
  bool is_full = !count || (count >= LEAST_ATTR_ROOM && (count & (count - 1)) == 0);  // the room doubles
  if (!attr && is_full) {
    NodeAttr *grown = region_array(&graph->memory, max_i64(2 * count, LEAST_ATTR_ROOM), sizeof *grown, status);
    if (!grown) return false;
    node->attrs = count ? memcpy(grown, node->attrs, count * sizeof *grown) : grown;
  }
  if (!attr) attr = &node->attrs[node->attr_count++];
  *attr = (NodeAttr){name, value};
  return true;
}

bool node_add_attrs(Graph *graph, GraphNode *node, Wire message, uint32_t number, Status *status) {
  for (Wire entry; wire_next_bytes(&message, number, &entry);) {
    if (!node_set_attr(graph, node, wire_bytes(entry, ENTRY_KEY), wire_bytes(entry, ENTRY_VALUE), status)) return false;
  }
  return true;
}

static bool read_attr(Frame *frame, GraphNode *node, const AttrDef *def, Attr *attr) {
  AttrValue value;
  if (!node_expect_attr(node, wire_of_text(def->name), def->type, def->is_list, &value, frame->status)) return false;
  // A constant is read once, however many runs need it.
  bool is_constant = def->key == ATTR_value && def->type == TF_ATTR_TENSOR;
  if (is_constant && node->tensor) {
    *attr = (Attr){.tensor = frame_own(frame, retain(node->tensor)), .is_set = true};
    return attr->tensor;
  }
  if (!attr_value_read(frame, value, attr)) return fail_within(frame->status, def->name);
  if (is_constant) node->tensor = retain(attr->tensor);
  return true;
}

bool node_read_attrs(Frame *frame, GraphNode *node, const OpDef *op, Attr attrs[OP_MAX_ATTRS]) {
  for (int i = 0; i < op->attr_count; i++) {
    const AttrDef *def = &op->attrs[i];
    attrs[i] = op->defaults[i];
    if (def->type == TF_ATTR_FUNC || !node_find_attr(node, wire_of_text(def->name))) continue;
    if (!read_attr(frame, node, def, &attrs[i])) return fail_in_node(frame->status, node);
  }
  return true;
}
