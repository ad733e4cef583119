// The TF_Function calls.
#include "tensorflow/building/new_function.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/writer.h"

TF_Function *TF_GraphToFunctionWithControlOutputs(const TF_Graph *handle, const char *name, unsigned char append_hash,
                                                  int num_operations, const TF_Operation *const *operations,
                                                  int num_inputs, const TF_Output *inputs, int num_outputs,
                                                  const TF_Output *outputs, const char *const *output_names,
                                                  int num_control_outputs, const TF_Operation *const *control_outputs,
                                                  const char *const *control_output_names,
                                                  const TF_FunctionOptions *options, const char *description,
                                                  TF_Status *status) {
  API_BEGIN(status);
  Graph *graph = check_array(name, 1, 1, "name", status) ? graph_open(handle, status) : NULL;
  if (!graph) return NULL;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  NewFunction given = {name,
                       description,
                       append_hash,
                       .output_names = output_names,
                       .effect_names = control_output_names,
                       .node_count = num_operations,
                       .effect_count = num_control_outputs,
                       .input_count = num_inputs,
                       .output_count = num_outputs};
  if (num_operations != -1) given.nodes = graph_nodes_of(&frame, graph, operations, num_operations, "operations");
  given.effects = graph_nodes_of(&frame, graph, control_outputs, num_control_outputs, "control_outputs");
  given.inputs = graph_endpoints_of(&frame, graph, inputs, num_inputs, "inputs");
  given.outputs = graph_endpoints_of(&frame, graph, outputs, num_outputs, "outputs");
  FunctionDef *function = status_ok(status) ? graph_to_function(graph, &given, status) : NULL;
  graph_close(graph);
  frame_close(&frame);
  return handle_new(HANDLE_FUNCTION_DEF, function, status);
}

TF_Function *TF_GraphToFunction(const TF_Graph *graph, const char *name, unsigned char append_hash, int num_operations,
                                const TF_Operation *const *operations, int num_inputs, const TF_Output *inputs,
                                int num_outputs, const TF_Output *outputs, const char *const *output_names,
                                const TF_FunctionOptions *options, const char *description, TF_Status *status) {
  return TF_GraphToFunctionWithControlOutputs(graph, name, append_hash, num_operations, operations, num_inputs, inputs,
                                              num_outputs, outputs, output_names, 0, NULL, NULL, options, description,
                                              status);
}

TF_Function *TF_FunctionImportFunctionDef(const void *proto, size_t proto_length, TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(proto, (int64_t)proto_length, MESSAGE_MAX_BYTES, "proto", status)) return NULL;
  return handle_new(HANDLE_FUNCTION_DEF, function_def_new(wire_over(proto, proto_length), status), status);
}

void TF_FunctionToFunctionDef(TF_Function *handle, TF_Buffer *function_def, TF_Status *status) {
  API_BEGIN(status);
  FunctionDef *function = handle_acquire(HANDLE_FUNCTION_DEF, handle, status);
  if (function) fill_buffer(function_def, function->bytes, status);
  release(function);
}

void TF_DeleteFunction(TF_Function *function) { handle_delete(HANDLE_FUNCTION_DEF, function); }

const char *TF_FunctionName(TF_Function *handle) {
  FunctionDef *function = handle_acquire(HANDLE_FUNCTION_DEF, handle, NULL);
  const char *name = function ? function->name : NULL;
  release(function);
  return name;
}

void TF_FunctionSetAttrValueProto(TF_Function *handle, const char *attr_name, const void *proto, size_t proto_length,
                                  TF_Status *status) {
  API_BEGIN(status);
  Wire value;
  for (bool done = !message_open(proto, proto_length, MESSAGE_ATTR_VALUE, &value, status); !done;) {
    FunctionDef *function = handle_acquire(HANDLE_FUNCTION_DEF, handle, status);
    FunctionDef *changed = function ? function_def_with_attr(function, wire_of_text(attr_name), value, status) : NULL;
    done = !changed || handle_replace(handle, function, changed);
    release(changed);
    release(function);
  }
}

void TF_FunctionGetAttrValueProto(TF_Function *handle, const char *attr_name, TF_Buffer *value, TF_Status *status) {
  API_BEGIN(status);
  FunctionDef *function = handle_acquire(HANDLE_FUNCTION_DEF, handle, status);
  Wire name = wire_of_text(attr_name), found;
  if (function && (wire_map_find(function->bytes, FUNCTION_DEF_ATTR, name, &found) ||
                   invalid(status, "Function '%.200s' has no attr named '%.*s'.", function->name, WIRE_TEXT(name)))) {
    fill_buffer(value, found, status);
  }
  release(function);
}

static bool add_with_gradient(Graph *graph, FunctionDef *function, FunctionDef *gradient, Status *status) {
  Text text = {.status = status};
  put_text(&text, GRADIENT_DEF_FUNCTION, function->name);
  put_text(&text, GRADIENT_DEF_GRADIENT, gradient->name);
  bool ok = status_ok(status) && library_accepts(&graph->library, function, status) &&
            library_accepts(&graph->library, gradient, status) &&
            graph_add_gradient(graph, wire_written(&text), status);
  text_free(&text);
  return ok && library_add(&graph->library, function, status) && library_add(&graph->library, gradient, status);
}

void TF_GraphCopyFunction(TF_Graph *handle, const TF_Function *function_handle, const TF_Function *gradient_handle,
                          TF_Status *status) {
  API_BEGIN(status);
  FunctionDef *function = handle_acquire(HANDLE_FUNCTION_DEF, function_handle, status);
  FunctionDef *gradient =
      function && gradient_handle ? handle_acquire(HANDLE_FUNCTION_DEF, gradient_handle, status) : NULL;
  Graph *graph = status_ok(status) ? graph_open(handle, status) : NULL;
  if (graph && gradient) add_with_gradient(graph, function, gradient, status);
  if (graph && !gradient) library_add(&graph->library, function, status);
  graph_close(graph);
  release(gradient);
  release(function);
}

int TF_GraphNumFunctions(TF_Graph *handle) {
  Graph *graph = graph_open(handle, NULL);
  int count = graph ? graph->library.functions.count : -1;
  graph_close(graph);
  return count;
}

int TF_GraphGetFunctions(TF_Graph *handle, TF_Function **functions, int max_functions, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph =
      check_array(functions, max_functions, INT32_MAX, "functions", status) ? graph_open(handle, status) : NULL;
  int count = 0;
  for (; status_ok(status) && count < min_i64(graph->library.functions.count, max_functions); count++) {
    functions[count] = handle_new(HANDLE_FUNCTION_DEF, retain(graph->library.functions.items[count]), status);
  }
  graph_close(graph);
  for (int i = 0; !status_ok(status) && i < count; i++) {
    TF_DeleteFunction(functions[i]);
    functions[i] = NULL;
  }
  return status_ok(status) ? count : -1;
}
