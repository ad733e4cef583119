// Building a loop: its test and its body become functions, for a While node.
#include <stdio.h>

#include "tensorflow/building/new_function.h"
#include "tensorflow/building/new_node.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/writer.h"

// What the arrays of a TF_WhileParams lie in. It is kept by the ticket of the test's graph, so that a TF_WhileParams
// that has been used is refused.
typedef struct Loop {
  struct Loop *next;
  TF_Graph *graph, *cond_graph, *body_graph;
  int count;
  TF_Output tensors[];  // four arrays of `count`
} Loop;

enum { INITIAL_VALUES, COND_INPUTS, BODY_INPUTS, BODY_OUTPUTS, LOOP_ARRAYS };

static Lock loops_lock;
static Loop *open_loops;

static TF_Output *array_of(Loop *loop, int which) { return loop->tensors + which * loop->count; }

static void free_loop(Loop *loop) {
  if (!loop) return;
  TF_DeleteGraph(loop->cond_graph);
  TF_DeleteGraph(loop->body_graph);
  scratch_free(loop);
}

static Loop *take_loop(const TF_WhileParams *params, Status *status) {
  lock_acquire(&loops_lock);
  Loop **link = &open_loops;
  while (*link && !(params && (*link)->cond_graph == params->cond_graph)) link = &(*link)->next;
  Loop *loop = *link;
  if (loop) *link = loop->next;
  lock_release(&loops_lock);
  if (!loop) invalid(status, "the TF_WhileParams is not from TF_NewWhile, or has been finished");
  return loop;
}

static TF_Output add_placeholder(TF_Graph *graph, int index, DType dtype, Status *status) {
  char name[32];
  snprintf(name, sizeof name, "loop_input_%d", index);
  TF_OperationDescription *description = TF_NewOperation(graph, "Placeholder", name);
  TF_SetAttrType(description, "dtype", dtype);
  return (TF_Output){TF_FinishOperation(description, status), 0};
}

static bool begin_loop(Loop *loop, const TF_Output *inputs, Status *status) {
  loop->cond_graph = handle_new(HANDLE_GRAPH, graph_new(status), status);
  loop->body_graph = handle_new(HANDLE_GRAPH, graph_new(status), status);
  for (int i = 0; status_ok(status) && i < loop->count; i++) {
    Endpoint input;
    Graph *graph = graph_open(loop->graph, status);
    DType dtype = graph && graph_endpoint_of(graph, inputs[i], &input, status) ? endpoint_type(input) : 0;
    graph_close(graph);
    array_of(loop, INITIAL_VALUES)[i] = inputs[i];
    array_of(loop, BODY_OUTPUTS)[i] = (TF_Output){NULL, -1};
    if (status_ok(status)) array_of(loop, COND_INPUTS)[i] = add_placeholder(loop->cond_graph, i, dtype, status);
    if (status_ok(status)) array_of(loop, BODY_INPUTS)[i] = add_placeholder(loop->body_graph, i, dtype, status);
  }
  return status_ok(status);
}

TF_WhileParams TF_NewWhile(TF_Graph *graph, TF_Output *inputs, int num_inputs, TF_Status *status) {
  API_BEGIN(status);
  bool ok = check_array(inputs, num_inputs, NODE_MAX_LIST_LENGTH, "inputs", status) &&
            (num_inputs || invalid(status, "a loop needs an input"));
  Loop *loop = ok ? scratch_array(sizeof *loop + LOOP_ARRAYS * num_inputs * sizeof(TF_Output), 1, status) : NULL;
  if (loop) *loop = (Loop){.graph = graph, .count = num_inputs};
  if (!loop || !begin_loop(loop, inputs, status)) {
    free_loop(loop);
    return (TF_WhileParams){0};
  }
  lock_acquire(&loops_lock);
  loop->next = open_loops;
  open_loops = loop;
  lock_release(&loops_lock);
  return (TF_WhileParams){num_inputs,
                          loop->cond_graph,
                          array_of(loop, COND_INPUTS),
                          {NULL, -1},
                          loop->body_graph,
                          array_of(loop, BODY_INPUTS),
                          array_of(loop, BODY_OUTPUTS),
                          NULL};
}

void TF_AbortWhile(const TF_WhileParams *params) { free_loop(take_loop(params, NULL)); }

// Gives `library` the function, and those that it may call. Each output has the dtype of its input, or else is the
// test.
static FunctionDef *make_part(Frame *frame, Graph *library, TF_Graph *handle, const TF_Output *inputs, int count,
                              const TF_Output *outputs, bool is_test) {
  Status *status = frame->status;
  Graph *graph = status_ok(status) ? graph_open(handle, status) : NULL;
  if (!graph) return NULL;
  NewFunction given = {is_test ? "while_cond" : "while_body", .appends_hash = true, .input_count = count,
                       .output_count = is_test ? 1 : count};
  given.inputs = graph_endpoints_of(frame, graph, inputs, count, "inputs");
  given.outputs = graph_endpoints_of(frame, graph, outputs, given.output_count, "outputs");
  for (int i = 0; status_ok(status) && i < given.output_count; i++) {
    DType expected = is_test ? TF_BOOL : endpoint_type(given.inputs[i]), found = endpoint_type(given.outputs[i]);
    if (found != expected)
      invalid(status, "output %d has dtype %s, but must be %s", i, dtype_name(found), dtype_name(expected));
  }
  FunctionDef *function = status_ok(status) ? frame_own(frame, graph_to_function(graph, &given, status)) : NULL;
  bool ok = function && graph_add_library(library, graph, status) && library_add(&library->library, function, status);
  graph_close(graph);
  if (!ok) fail_within(status, is_test ? "cond_output" : "body_outputs");
  return ok ? function : NULL;
}

static void add_loop(Frame *frame, Loop *loop, const TF_WhileParams *params, TF_Output *outputs) {
  Status *status = frame->status;
  Graph *library = frame_own(frame, graph_new(status));
  FunctionDef *cond =
      make_part(frame, library, loop->cond_graph, array_of(loop, COND_INPUTS), loop->count, &params->cond_output, true);
  FunctionDef *body = make_part(frame, library, loop->body_graph, array_of(loop, BODY_INPUTS), loop->count,
                                array_of(loop, BODY_OUTPUTS), false);
  Graph *graph = body ? graph_open(loop->graph, status) : NULL;
  if (!graph) return;
  Text text = {.status = status};
  bool is_stateful = wire_int(cond->signature, OP_DEF_IS_STATEFUL) || wire_int(body->signature, OP_DEF_IS_STATEFUL);
  put_text(&text, NODE_DEF_NAME, graph_unused_name(graph, params->name, graph_has_scope, status));
  put_text(&text, NODE_DEF_OP, is_stateful ? "While" : "StatelessWhile");
  put_function_attr(&text, "cond", cond);
  put_function_attr(&text, "body", body);
  NewNode given = {wire_written(&text), .groups = &(InputGroup){loop->count, true}, .input_count = loop->count,
                   .group_count = 1};
  given.inputs = graph_endpoints_of(frame, graph, array_of(loop, INITIAL_VALUES), loop->count, "inputs");
  GraphNode *node =
      given.inputs && graph_add_library(graph, library, status) ? graph_build_node(graph, &given, status) : NULL;
  for (int i = 0; node && i < loop->count; i++) outputs[i] = endpoint_handle(graph, (Endpoint){node, i}, status);
  graph_close(graph);
  text_free(&text);
}

void TF_FinishWhile(const TF_WhileParams *params, TF_Status *status, TF_Output *outputs) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Loop *loop = take_loop(params, status);
  if (loop && check_array(params->name, 1, 1, "the loop's name", status) &&
      check_array(outputs, 1, 1, "outputs", status))
    add_loop(&frame, loop, params, outputs);
  free_loop(loop);
  frame_close(&frame);
}
