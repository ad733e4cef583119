// Lowers the nodes that run library functions. A body is lowered where it is used, so constants reach into it.
#include "tensorflow/lowering/scope.h"
#include "tensorflow/protobuf/writer.h"

const FunctionDef *open_function(Lowering *lowering, Wire name, CallAttrs attrs, FunctionBody *body) {
  Status *status = lowering->draft.frame->status;
  const FunctionDef *function = library_find(lowering->library, name);
  *body = (FunctionBody){0};
  if (!function && status_ok(status)) fail(status, TF_NOT_FOUND, "there is no function named '%.*s'", WIRE_TEXT(name));
  return status_ok(status) && function_body_open(body, function, attrs, lowering->library, status) ? function : NULL;
}

// Its stateful nodes run even if no control output names them, as in TensorFlow. Those in a loop are the loop's to run.
static void add_effects(Scope *scope, const FunctionBody *body, Nodes *effects) {
  bool has_loop = false;
  FOR_EACH(node, &body->graph->nodes) has_loop |= !(*node)->op && node_kind(*node) == NODE_ENTER;
  FOR_EACH(node, &body->graph->nodes) {
    const OpDef *op = (*node)->op;
    if (!has_loop && op && op->stateful && !only_reads_variable(op)) add_node(scope, effects, *node);
  }
  FOR_EACH(effect, &body->effects) add_node(scope, effects, *effect);
}

void inline_body(Lowering *lowering, const FunctionBody *body, const char *name, const int *arguments, int guard,
                 int *results) {
  Scope scope = {lowering, body->graph, name, guard, .nodes = NULL};
  Nodes effects = {0};
  add_effects(&scope, body, &effects);
  GraphRun run = {body->arguments.items, body->results.items, effects.items, body->arguments.count,
                  body->results.count,   effects.count,       false};
  Flow *flows = frame_array(frame_of(&scope), run.fetch_count, sizeof *flows);
  if (go_deeper(lowering)) lower_graph(&scope, &run, arguments, flows);
  lowering->depth--;
  for (int i = 0; scope_ok(&scope) && i < run.fetch_count; i++) {
    if (flows[i].guard == DEAD) invalid(frame_of(&scope)->status, "%s: no value reaches result %d", name, i);
    results[i] = flows[i].value;
  }
  ARRAY_FREE(&effects);
}

// The arguments and the results of a call. `dtypes` is what the results must have, or NULL for any.
typedef struct {
  const int *arguments;
  int argument_count;
  const uint8_t *dtypes;
  int result_count;
} CallSite;

static bool suits(const Draft *draft, const FunctionBody *body, const CallSite *site) {
  bool ok = body->arguments.count == site->argument_count && body->results.count == site->result_count;
  for (int i = 0; ok && i < site->argument_count; i++) {
    DType given = draft_at(draft, site->arguments[i])->dtype;
    ok = !given || given == endpoint_type(body->arguments.items[i]);
  }
  for (int i = 0; ok && site->dtypes && i < site->result_count; i++) {
    DType given = endpoint_type(body->results.items[i]);
    ok = !given || given == site->dtypes[i];
  }
  return ok;
}

// `callee` is a NameAttrList.
static void inline_call(Lowering *lowering, Wire callee, const CallSite *site, int guard, int *results) {
  FunctionBody body;
  const FunctionDef *function =
      open_function(lowering, wire_bytes(callee, NAME_ATTR_LIST_NAME), (CallAttrs){callee, NAME_ATTR_LIST_ATTR}, &body);
  if (function && suits(&lowering->draft, &body, site)) {
    inline_body(lowering, &body, function->name, site->arguments, guard, results);
  } else if (function) {
    invalid(lowering->draft.frame->status, "%s is called with other arguments or results than it declares",
            function->name);
  }
  function_body_free(&body);
}

static Stretch lower_apart(Lowering *lowering, Wire callee, const CallSite *site) {
  int *results = draft_array(&lowering->draft, site->result_count);
  Nested nested = nested_begin(lowering);
  inline_call(lowering, callee, site, ALWAYS, results);
  return nested_end(lowering, &nested, results, site->result_count);
}

static Wire callee_in(const GraphNode *node, const char *attr) {
  AttrValue value = node_attr(node, attr);
  return attr_value_is(value, TF_ATTR_FUNC, false) ? attr_value_first(value).bytes : (Wire){0};
}

// The branch that a constant selects, or -1.
static int known_branch(const Tensor *selector, bool is_case, int count) {
  if (!selector || selector->rank > 0 || selector->dtype != (is_case ? TF_INT32 : TF_BOOL)) return -1;
  int64_t value = load_int(selector->dtype, selector->data);
  return !is_case ? !value : value >= 0 && value < count ? value : count - 1;
}

static void translate_branches(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs) {
  Lowering *lowering = scope->lowering;
  bool is_case = kind_of(scope, node) == NODE_CASE;
  AttrValue listed = node_attr(node, "branches");
  int count = !is_case ? 2 : attr_value_is(listed, TF_ATTR_FUNC, true) ? listed.count : 0;
  if (count == 0) invalid(frame_of(scope)->status, "the Case '%.200s' has no branches", node->name);
  int known = known_branch(draft_at(draft_of(scope), inputs[0])->constant, is_case, count);
  CallSite site = {inputs + 1, node->input_count - 1, node->output_types, node->output_count};
  Stretch *branches = frame_array(frame_of(scope), count, sizeof *branches);
  for (int i = 0; scope_ok(scope) && i < count; i++) {
    AttrItem item = {.bytes = callee_in(node, i ? "else_branch" : "then_branch")};
    if (is_case) attr_value_next(&listed, &item);
    if (known == i) inline_call(lowering, item.bytes, &site, guard, outputs);
    if (known < 0) branches[i] = lower_apart(lowering, item.bytes, &site);
  }
  if (known >= 0 || !can_outline(lowering)) return;
  draft_branches(draft_of(scope), is_case ? OP_Case : OP_If, inputs[0], branches, count, condition_of(scope, guard),
                 outputs);
}

static void translate_while(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs) {
  Draft *draft = draft_of(scope);
  int count = node->input_count, first = draft->values.count, *state = draft_array(draft, count);
  for (int i = 0; state && i < count; i++) {
    state[i] = draft_value(draft, node->output_types[i]);
    // TensorFlow lets no loop exchange a resource for another.
    if (node->output_types[i] == TF_RESOURCE) state[i] = inputs[i];
  }
  Stretch test = lower_apart(scope->lowering, callee_in(node, "cond"), &(CallSite){state, count, NULL, 1});
  Stretch body =
      lower_apart(scope->lowering, callee_in(node, "body"), &(CallSite){state, count, node->output_types, count});
  if (can_outline(scope->lowering))
    draft_loop(draft, first, inputs, count, &test, &body, condition_of(scope, guard), outputs);
}

// The function stays whole, with arguments of its own, for the op to differentiate as it runs.
static void translate_gradient(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs) {
  Draft *draft = draft_of(scope);
  Wire callee = callee_in(node, "f");
  const FunctionDef *function = library_find(scope->lowering->library, wire_bytes(callee, NAME_ATTR_LIST_NAME));
  int result_count = function ? (int)min_i64(wire_count(function->signature, OP_DEF_OUTPUT), node->input_count) : 0;
  Values arguments = {0};
  for (int i = 0; i < node->input_count - result_count; i++)
    draft_push(draft, &arguments, draft_value(draft, draft_at(draft, inputs[i])->dtype));
  Stretch body =
      lower_apart(scope->lowering, callee, &(CallSite){arguments.items, arguments.count, NULL, result_count});
  Attr attrs[OP_MAX_ATTRS];
  if (can_outline(scope->lowering) && node_read_attrs(draft->frame, node, node->op, attrs)) {
    stretch_settle(draft, &body);
    set_attr(node->op, attrs, ATTR_f, (Attr){.function = stretch_function(draft, &body, &arguments)});
    draft->steps.count = body.begin;
    DraftOp step = {
        node->op, attrs, inputs, node->input_count, node->output_types, node->output_count, condition_of(scope, guard)};
    draft_op(draft, &step, outputs);
  }
  ARRAY_FREE(&arguments);
}

// A node whose type is a function's name gives that function its own attributes.
static void translate_direct_call(Scope *scope, GraphNode *node, const CallSite *site, int guard, int *outputs) {
  Text callee = {.status = frame_of(scope)->status};
  put_text(&callee, NAME_ATTR_LIST_NAME, node->type);
  for (int i = 0; i < node->attr_count; i++)
    put_entry(&callee, NAME_ATTR_LIST_ATTR, node->attrs[i].name, node->attrs[i].value);
  inline_call(scope->lowering, wire_written(&callee), site, guard, outputs);
  text_free(&callee);
}

void translate_call(Scope *scope, GraphNode *node, const int *inputs, int guard, int *outputs) {
  CallSite site = {inputs, node->input_count, node->output_types, node->output_count};
  switch (kind_of(scope, node)) {
    case NODE_CALL: return inline_call(scope->lowering, callee_in(node, "f"), &site, guard, outputs);
    case NODE_IF:
    case NODE_CASE: return translate_branches(scope, node, inputs, guard, outputs);
    case NODE_WHILE: return translate_while(scope, node, inputs, guard, outputs);
    case NODE_GRADIENT: return translate_gradient(scope, node, inputs, guard, outputs);
    default: return translate_direct_call(scope, node, &site, guard, outputs);
  }
}
