// Gradients in a graph. The nodes that lie between the sources and the targets become a function, and a
// SymbolicGradient node differentiates that when it runs, with the gradients that eager ops have.
#include "tensorflow/building/new_function.h"
#include "tensorflow/building/new_node.h"
#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_signature.h"

enum { AFTER_SOURCE = 1, BEFORE_TARGET = 2, BETWEEN = AFTER_SOURCE | BEFORE_TARGET };

typedef struct {
  Frame *frame;
  Graph *graph;
  const char *scope;
  const Endpoint *targets, *weights;
  int target_count;
} Differentiation;

static bool carries_gradient(Endpoint tensor) {
  DType dtype = endpoint_type(tensor);
  return !dtype_is_valid(dtype) || dtype_is_inexact(dtype) || dtype == TF_VARIANT;
}

static bool is_among(Endpoint tensor, const Endpoint *tensors, int count) {
  for (int i = 0; i < count; i++) {
    if (endpoint_key(tensors[i]) == endpoint_key(tensor)) return true;
  }
  return false;
}

// Marks each node. One pass in each direction is enough, unless some edges lead backwards.
static uint8_t *mark_nodes(const Differentiation *job, const Endpoint *sources, int source_count) {
  int count = job->graph->nodes.count;
  uint8_t *marks = frame_array(job->frame, count, 1);
  if (!marks) return NULL;
  memset(marks, 0, count);
  for (int i = 0; i < job->target_count; i++) marks[job->targets[i].node->id] = BEFORE_TARGET;
  for (bool changed = true; changed;) {
    changed = false;
    for (int step = 0; step < 2 * count; step++) {
      const GraphNode *node = job->graph->nodes.items[step < count ? step : 2 * count - 1 - step];
      for (const Endpoint *input = node->inputs; input < node->inputs + node->input_count; input++) {
        if (!carries_gradient(*input)) continue;
        uint8_t *own = &marks[node->id], *other = &marks[input->node->id];
        uint8_t after = is_among(*input, sources, source_count) ? AFTER_SOURCE : *other & AFTER_SOURCE;
        changed |= (after & ~*own) || (*own & BEFORE_TARGET & ~*other);
        *own |= after;
        *other |= *own & BEFORE_TARGET;
      }
    }
  }
  return marks;
}

// `attrs` is the start of a NodeDef, and is freed.
static GraphNode *add_node(const Differentiation *job, const char *type, Text *attrs, const Endpoint *inputs,
                           InputGroup group) {
  Status *status = job->frame->status;
  Text name = {.status = status};
  text_add(&name, job->scope);
  text_add(&name, "/");
  text_append(&name, type, strlen(type) + 1);
  if (status_ok(status))
    put_text(attrs, NODE_DEF_NAME, graph_unused_name(job->graph, name.data, graph_has_node, status));
  put_text(attrs, NODE_DEF_OP, type);
  NewNode given = {wire_written(attrs), inputs, &group, .input_count = group.count, .group_count = 1};
  GraphNode *node = status_ok(status) ? graph_build_node(job->graph, &given, status) : NULL;
  text_free(&name);
  text_free(attrs);
  return node;
}

static bool add_operand(Endpoints *operands, Endpoint tensor, Status *status) {
  Endpoint *added = ARRAY_APPEND(operands, 1, status);
  if (added) *added = tensor;
  return added;
}

// What the function reads from outside becomes its arguments, after the sources.
static bool add_arguments(const uint8_t *marks, const Endpoint *tensors, int count, Endpoints *arguments, bool *is_used,
                          int source_count, Status *status) {
  for (int i = 0; i < count; i++) {
    for (int source = 0; source < source_count; source++)
      is_used[source] |= is_among(tensors[i], &arguments->items[source], 1);
    bool is_inside = marks[tensors[i].node->id] == BETWEEN;
    if (!is_inside && !is_among(tensors[i], arguments->items, arguments->count) &&
        !add_operand(arguments, tensors[i], status))
      return false;
  }
  return true;
}

// The function runs its nodes a second time, so they must give the same again.
static bool check_repeatable(const Graph *graph, const GraphNode *node, Status *status) {
  if (!node->output_types) return refuse_op_type(node->type, status);
  if (!node_is_stateful(node) && (node->op || library_find(&graph->library, wire_of_text(node->type)))) return true;
  fail(status, TF_UNIMPLEMENTED,
       "a graph's gradient cannot pass through an op with state, or through Switch and Merge");
  return fail_in_node(status, node);
}

// `operands` holds the sources, and gets the other arguments.
static FunctionDef *make_function(const Differentiation *job, const uint8_t *marks, Endpoints *operands) {
  Status *status = job->frame->status;
  int source_count = operands->count, count = 0;
  GraphNode **nodes = frame_array(job->frame, job->graph->nodes.count, sizeof *nodes);
  bool *is_used = frame_array(job->frame, source_count, sizeof *is_used);
  if (!status_ok(status)) return NULL;
  memset(is_used, 0, source_count * sizeof *is_used);
  FOR_EACH(node, &job->graph->nodes) {
    if (marks[(*node)->id] != BETWEEN) continue;
    nodes[count++] = *node;
    if (!check_repeatable(job->graph, *node, status) ||
        !add_arguments(marks, (*node)->inputs, (*node)->input_count, operands, is_used, source_count, status))
      return NULL;
  }
  if (!add_arguments(marks, job->targets, job->target_count, operands, is_used, source_count, status)) return NULL;
  for (int i = 0; i < source_count; i++) {
    if (is_used[i]) continue;
    invalid(status, "no target depends on '%.200s:%d'", operands->items[i].node->name, operands->items[i].index);
    return NULL;
  }
  NewFunction given = {"differentiated",
                       .appends_hash = true,
                       .nodes = nodes,
                       .inputs = operands->items,
                       .outputs = job->targets,
                       .node_count = count,
                       .input_count = operands->count,
                       .output_count = job->target_count,
                       .drops_controls = true};
  return frame_own(job->frame, graph_to_function(job->graph, &given, status));
}

static GraphNode *add_gradient_node(const Differentiation *job, const uint8_t *marks, const Endpoint *sources,
                                    int source_count) {
  Status *status = job->frame->status;
  Endpoints operands = {0};
  bool ok = true;
  for (int i = 0; ok && i < source_count; i++) ok = add_operand(&operands, sources[i], status);
  FunctionDef *function = ok ? make_function(job, marks, &operands) : NULL;
  ok = function && library_add(&job->graph->library, function, status);
  for (int i = 0; ok && i < job->target_count; i++) ok = add_operand(&operands, job->weights[i], status);
  GraphNode *node = NULL;
  if (ok) {
    Text attrs = {.status = status};
    put_function_attr(&attrs, "f", function);
    EntryMarks entry = entry_begin(&attrs, NODE_DEF_ATTR, "Tout");
    size_t list = field_begin(&attrs, ATTR_VALUE_LIST);
    for (int i = 0; i < source_count; i++) put_int(&attrs, ATTR_VALUE_TYPE, endpoint_type(sources[i]));
    field_end(&attrs, list);
    entry_end(&attrs, entry);
    node = add_node(job, "SymbolicGradient", &attrs, operands.items, (InputGroup){operands.count, true});
  }
  ARRAY_FREE(&operands);
  return node;
}

// Sources are the function's arguments, and so must be distinct and independent. If they are not, each has its own
// node.
static bool add_gradients(const Differentiation *job, const Endpoint *sources, int count, TF_Output *gradients) {
  const uint8_t *marks = mark_nodes(job, sources, count);
  if (!marks) return false;
  bool are_independent = true;
  for (int i = 0; i < count; i++)
    are_independent &= marks[sources[i].node->id] != BETWEEN && !is_among(sources[i], sources, i);
  if (!are_independent && count > 1) {
    for (int i = 0; i < count && add_gradients(job, &sources[i], 1, &gradients[i]);) i++;
  } else {
    GraphNode *node = add_gradient_node(job, marks, sources, count);
    for (int i = 0; node && i < count; i++)
      gradients[i] = endpoint_handle(job->graph, (Endpoint){node, i}, job->frame->status);
  }
  return status_ok(job->frame->status);
}

static bool check_floating(const Endpoint *tensors, int count, const char *name, Status *status) {
  for (int i = 0; i < count; i++) {
    DType dtype = endpoint_type(tensors[i]);
    if (!dtype_is_valid(dtype) || !dtype_is_inexact(dtype))
      return invalid(status, "%s[%d] has dtype %s, and so no gradient", name, i, dtype_name(dtype));
  }
  return count > 0 || invalid(status, "%s is empty", name);
}

static bool weigh_by_ones(Differentiation *job) {
  Endpoint *ones = frame_array(job->frame, job->target_count, sizeof *ones);
  for (int i = 0; ones && i < job->target_count; i++) {
    ones[i] = (Endpoint){
        add_node(job, "OnesLike", &(Text){.status = job->frame->status}, &job->targets[i], (InputGroup){1, false}), 0};
  }
  job->weights = ones;
  return status_ok(job->frame->status);
}

void TF_AddGradientsWithPrefix(TF_Graph *handle, const char *prefix, TF_Output *y, int ny, TF_Output *x, int nx,
                               TF_Output *dx, TF_Status *status, TF_Output *dy) {
  API_BEGIN(status);
  Graph *graph = check_array(dy, nx, NODE_MAX_LIST_LENGTH, "dy", status) ? graph_open(handle, status) : NULL;
  if (!graph) return;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Differentiation job = {&frame, graph,
                         prefix ? prefix : graph_unused_name(graph, "gradients", graph_has_scope, status),
                         .target_count = ny};
  if (prefix && graph_has_scope(graph, prefix)) invalid(status, "the prefix '%.200s' is in use in the graph", prefix);
  const Endpoint *sources = graph_endpoints_of(&frame, graph, x, nx, "x");
  job.targets = graph_endpoints_of(&frame, graph, y, ny, "y");
  if (dx) job.weights = graph_endpoints_of(&frame, graph, dx, ny, "dx");
  int old_count = graph->nodes.count;
  bool ok = status_ok(status) && check_floating(sources, nx, "x", status) &&
            check_floating(job.targets, ny, "y", status) && (dx || weigh_by_ones(&job)) &&
            add_gradients(&job, sources, nx, dy);
  if (!ok) graph_truncate(graph, old_count);
  graph_close(graph);
  frame_close(&frame);
}

void TF_AddGradients(TF_Graph *graph, TF_Output *y, int ny, TF_Output *x, int nx, TF_Output *dx, TF_Status *status,
                     TF_Output *dy) {
  TF_AddGradientsWithPrefix(graph, NULL, y, ny, x, nx, dx, status, dy);
}
