#include "tensorflow/building/new_function.h"

#include <inttypes.h>

#include "base/containers/hash.h"
#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/node_signature.h"

typedef struct {
  const NewFunction *given;
  Status *status;
  Graph *names;             // has a node for each name that is in use, and lends its memory
  const char **node_names;  // by id; NULL for a node that is not in the function
  IdMap arguments;          // their names, by endpoint
  const char **output_names;
  GraphNode attrs;  // holds the kind of each of the function's own attributes
  Text signature, rest;
} Maker;

// Takes `base`, or the first free name like it.
static const char *claim(Maker *maker, const char *base) {
  const char *name = base ? graph_unused_name(maker->names, base, graph_has_node, maker->status) : NULL;
  GraphNode *node = name ? graph_new_node(maker->names, wire_of_text(name), (Wire){0}, (Wire){0}, maker->status) : NULL;
  return node && graph_add(maker->names, node, maker->status) ? name : NULL;
}

// The name of an input or output has only small letters, digits and underscores, and begins with a letter.
static const char *claim_arg(Maker *maker, const GraphNode *node) {
  char *name = region_text(&maker->names->memory, wire_of_text(node->name), maker->status);
  for (char *c = name; c && *c; c++) {
    if (*c >= 'A' && *c <= 'Z') *c += 'a' - 'A';
    if ((*c < 'a' || *c > 'z') && (*c < '0' || *c > '9')) *c = '_';
  }
  if (name) name += strspn(name, "_0123456789");
  return claim(maker, name && !*name ? "unknown" : name);
}

static bool put_arg(Maker *maker, uint32_t side, const char *name, Endpoint tensor) {
  if (!name) return false;
  if (!endpoint_type(tensor)) return refuse_op_type(tensor.node->type, maker->status);
  size_t arg = field_begin(&maker->signature, side);
  put_text(&maker->signature, ARG_DEF_NAME, name);
  put_int(&maker->signature, ARG_DEF_TYPE, endpoint_type(tensor));
  field_end(&maker->signature, arg);
  return true;
}

static bool name_args(Maker *maker) {
  const NewFunction *given = maker->given;
  for (int i = 0; given->output_names && i < given->output_count; i++) {
    const char *name = given->output_names[i];
    if (!name || graph_has_node(maker->names, name))
      return invalid(maker->status, "the name of output %d is NULL or repeated", i);
    if (!(maker->output_names[i] = claim(maker, name))) return false;
  }
  for (int i = 0; i < given->input_count; i++) {
    Endpoint input = given->inputs[i];
    void **name = id_map_insert(&maker->arguments, endpoint_key(input), maker->status);
    if (name && *name)
      return invalid(maker->status, "'%.200s:%d' is among the inputs twice", input.node->name, input.index);
    if (!name || !put_arg(maker, OP_DEF_INPUT, *name = (void *)claim_arg(maker, input.node), input)) return false;
  }
  for (int i = 0; i < given->output_count; i++) {
    if (!given->output_names) maker->output_names[i] = claim_arg(maker, given->outputs[i].node);
    if (!put_arg(maker, OP_DEF_OUTPUT, maker->output_names[i], given->outputs[i])) return false;
  }
  return true;
}

static const char *argument_name(const Maker *maker, Endpoint tensor) {
  void **name = id_map_find(&maker->arguments, endpoint_key(tensor));
  return name ? *name : NULL;
}

static bool gives_argument(const Maker *maker, GraphNode *node) {
  for (int i = 0; i < node->output_count; i++) {
    if (argument_name(maker, (Endpoint){node, i})) return true;
  }
  return false;
}

static bool name_nodes(Maker *maker, const Graph *graph) {
  const NewFunction *given = maker->given;
  for (int i = 0; i < (given->nodes ? given->node_count : graph->nodes.count); i++) {
    GraphNode *node = given->nodes ? given->nodes[i] : graph->nodes.items[i];
    if (maker->node_names[node->id] || (!given->nodes && gives_argument(maker, node))) continue;
    if (!node->output_types) return refuse_op_type(node->type, maker->status);
    if (!(maker->node_names[node->id] = claim(maker, node->name))) return false;
  }
  return true;
}

static bool refuse_outsider(const Maker *maker, const GraphNode *node) {
  return invalid(maker->status, "node '%.200s' is needed, but is neither in the function nor one of its inputs",
                 node->name);
}

static bool put_tensor_name(Maker *maker, uint32_t number, Endpoint tensor) {
  const char *argument = argument_name(maker, tensor), *node = maker->node_names[tensor.node->id];
  if (!argument && !node) return refuse_outsider(maker, tensor.node);
  size_t field = field_begin(&maker->rest, number);
  text_add(&maker->rest, argument ? argument : node);
  if (!argument) {
    int offset;
    Wire output = node_output_name(tensor.node, tensor.index, &offset);
    text_format(&maker->rest, ":%.*s:%d", WIRE_TEXT(output), offset);
  }
  field_end(&maker->rest, field);
  return true;
}

// An argument is ready before the function starts, so nothing needs to wait for it.
static bool put_control(Maker *maker, GraphNode *control) {
  const char *name = maker->node_names[control->id];
  if (!name) return maker->given->drops_controls || gives_argument(maker, control) || refuse_outsider(maker, control);
  put_control_input(&maker->rest, name);
  return true;
}

// Each placeholder becomes an attribute of the function, of the kind that the node's op declares.
static bool declare_placeholders(Maker *maker, const GraphNode *node) {
  for (int i = 0; i < node->attr_count; i++) {
    Wire name = wire_bytes(node->attrs[i].value, ATTR_VALUE_PLACEHOLDER);
    if (!wire_left(name) || node_find_attr(&maker->attrs, name)) continue;
    Wire kind = signature_attr_kind(node->signature, node->attrs[i].name);
    if (!wire_left(kind))
      return invalid(maker->status,
                     "attribute '%.*s' of node '%.200s' is a placeholder, but its op does not declare it",
                     WIRE_TEXT(node->attrs[i].name), node->name);
    if (!node_set_attr(maker->names, &maker->attrs, name, kind, maker->status)) return false;
    size_t def = field_begin(&maker->signature, OP_DEF_ATTR);
    put_bytes(&maker->signature, ATTR_DEF_NAME, name);
    put_bytes(&maker->signature, ATTR_DEF_TYPE, kind);
    field_end(&maker->signature, def);
  }
  return true;
}

static bool put_nodes(Maker *maker, const Graph *graph) {
  bool is_stateful = false;
  for (int id = 0; id < graph->nodes.count; id++) {
    const GraphNode *node = graph->nodes.items[id];
    if (!maker->node_names[id]) continue;
    is_stateful |= node_is_stateful(node);
    size_t node_def = field_begin(&maker->rest, FUNCTION_DEF_NODE);
    put_text(&maker->rest, NODE_DEF_NAME, maker->node_names[id]);
    write_node_settings(&maker->rest, node);
    bool ok = declare_placeholders(maker, node);
    for (int i = 0; ok && i < node->input_count; i++) ok = put_tensor_name(maker, NODE_DEF_INPUT, node->inputs[i]);
    for (int i = 0; ok && i < node->control_count; i++) ok = put_control(maker, node->controls[i]);
    if (!ok) return false;
    field_end(&maker->rest, node_def);
  }
  if (is_stateful) put_int(&maker->signature, OP_DEF_IS_STATEFUL, true);
  return true;
}

static bool put_results(Maker *maker) {
  const NewFunction *given = maker->given;
  for (int i = 0; i < given->output_count; i++) {
    size_t entry = field_begin(&maker->rest, FUNCTION_DEF_RET);
    put_text(&maker->rest, ENTRY_KEY, maker->output_names[i]);
    if (!put_tensor_name(maker, ENTRY_VALUE, given->outputs[i])) return false;
    field_end(&maker->rest, entry);
  }
  for (int i = 0; i < given->effect_count; i++) {
    const char *node = maker->node_names[given->effects[i]->id];
    const char *name = given->effect_names ? given->effect_names[i] : node;
    if (!node) return refuse_outsider(maker, given->effects[i]);
    if (!name) return invalid(maker->status, "the name of control output %d is NULL", i);
    put_text(&maker->signature, OP_DEF_CONTROL_OUTPUT, name);
    put_entry(&maker->rest, FUNCTION_DEF_CONTROL_RET, wire_of_text(name), wire_of_text(node));
  }
  return true;
}

static FunctionDef *assemble(Maker *maker) {
  const NewFunction *given = maker->given;
  Text *signature = &maker->signature, *rest = &maker->rest;
  if (given->description) put_text(signature, OP_DEF_DESCRIPTION, given->description);
  uint64_t hash = hash_bytes(hash_bytes(0, signature->data, signature->size), rest->data, rest->size);
  size_t name = field_begin(signature, OP_DEF_NAME);
  text_add(signature, given->name);
  if (given->appends_hash) text_format(signature, "_%" PRIx64, hash);
  field_end(signature, name);
  put_bytes(rest, FUNCTION_DEF_SIGNATURE, wire_written(signature));
  return status_ok(maker->status) ? function_def_new(wire_written(rest), maker->status) : NULL;
}

FunctionDef *graph_to_function(const Graph *graph, const NewFunction *given, Status *status) {
  Maker maker = {given, status, graph_new(status), .signature.status = status, .rest.status = status};
  if (!maker.names) return NULL;
  maker.node_names = region_array(&maker.names->memory, graph->nodes.count, sizeof *maker.node_names, status);
  maker.output_names = region_array(&maker.names->memory, given->output_count, sizeof *maker.output_names, status);
  bool ok = status_ok(status) && name_args(&maker) && name_nodes(&maker, graph) && put_nodes(&maker, graph) &&
            put_results(&maker);
  FunctionDef *function = ok ? assemble(&maker) : NULL;
  text_free(&maker.signature);
  text_free(&maker.rest);
  id_map_free(&maker.arguments);
  release(maker.names);
  return function;
}

void put_function_attr(Text *out, const char *attr_name, const FunctionDef *function) {
  EntryMarks entry = entry_begin(out, NODE_DEF_ATTR, attr_name);
  size_t reference = field_begin(out, ATTR_VALUE_FUNC);
  put_text(out, NAME_ATTR_LIST_NAME, function->name);
  field_end(out, reference);
  entry_end(out, entry);
}
