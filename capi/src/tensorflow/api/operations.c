// Reading an operation and its edges.
#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_signature.h"

// The body of an accessor: `expression` of the operation's `node` and `graph`, or `sentinel` for a bad ticket.
#define RETURN_OF_NODE(operation, Type, expression, sentinel) \
  Graph *graph;                                               \
  GraphNode *node = operation_open(operation, &graph, NULL);  \
  Type result = node ? (expression) : (sentinel);             \
  graph_close(graph);                                         \
  return result

static bool is_within(int index, int count) { return index >= 0 && index < count; }

const char *TF_OperationName(TF_Operation *operation) { RETURN_OF_NODE(operation, const char *, node->name, NULL); }

const char *TF_OperationOpType(TF_Operation *operation) { RETURN_OF_NODE(operation, const char *, node->type, NULL); }

const char *TF_OperationDevice(TF_Operation *operation) { RETURN_OF_NODE(operation, const char *, node->device, NULL); }

int TF_OperationNumInputs(TF_Operation *operation) { RETURN_OF_NODE(operation, int, node->input_count, -1); }

int TF_OperationNumOutputs(TF_Operation *operation) { RETURN_OF_NODE(operation, int, node->output_count, -1); }

TF_DataType TF_OperationInputType(TF_Input input) {
  RETURN_OF_NODE(input.oper, DType,
                 is_within(input.index, node->input_count) ? endpoint_type(node->inputs[input.index]) : 0, 0);
}

TF_DataType TF_OperationOutputType(TF_Output output) {
  RETURN_OF_NODE(output.oper, DType,
                 is_within(output.index, node->output_count) ? endpoint_type((Endpoint){node, output.index}) : 0, 0);
}

static int list_length(TF_Operation *operation, uint32_t side, const char *name, Status *status) {
  API_BEGIN(status);
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, status);
  int first, count;
  bool found = node && (node->output_types || refuse_op_type(node->type, status)) &&
               node_find_arg(node, side, wire_of_text(name), &first, &count, status);
  graph_close(graph);
  return found ? count : -1;
}

int TF_OperationInputListLength(TF_Operation *operation, const char *arg_name, TF_Status *status) {
  return list_length(operation, OP_DEF_INPUT, arg_name, status);
}

int TF_OperationOutputListLength(TF_Operation *operation, const char *arg_name, TF_Status *status) {
  return list_length(operation, OP_DEF_OUTPUT, arg_name, status);
}

TF_Output TF_OperationInput(TF_Input input) {
  const TF_Output none = {NULL, -1};
  RETURN_OF_NODE(
      input.oper, TF_Output,
      is_within(input.index, node->input_count) ? endpoint_handle(graph, node->inputs[input.index], NULL) : none, none);
}

void TF_OperationAllInputs(TF_Operation *operation, TF_Output *inputs, int max_inputs) {
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, NULL);
  for (int i = 0; node && inputs && i < min_i64(node->input_count, max_inputs); i++)
    inputs[i] = endpoint_handle(graph, node->inputs[i], NULL);
  graph_close(graph);
}

static int find_consumers(Graph *graph, Endpoint output, TF_Input *consumers, int room) {
  int count = 0;
  FOR_EACH(node, &graph->nodes) {
    for (int i = 0; i < (*node)->input_count; i++) {
      if (endpoint_key((*node)->inputs[i]) != endpoint_key(output)) continue;
      if (consumers && count < room) consumers[count] = (TF_Input){node_handle(graph, *node, NULL), i};
      count++;
    }
  }
  return count;
}

int TF_OperationOutputConsumers(TF_Output output, TF_Input *consumers, int max_consumers) {
  RETURN_OF_NODE(output.oper, int, find_consumers(graph, (Endpoint){node, output.index}, consumers, max_consumers), -1);
}

int TF_OperationOutputNumConsumers(TF_Output output) { return TF_OperationOutputConsumers(output, NULL, 0); }

static int find_control_inputs(Graph *graph, const GraphNode *node, TF_Operation **controls, int room) {
  for (int i = 0; controls && i < min_i64(node->control_count, room); i++)
    controls[i] = node_handle(graph, node->controls[i], NULL);
  return node->control_count;
}

int TF_OperationGetControlInputs(TF_Operation *operation, TF_Operation **control_inputs, int max_control_inputs) {
  RETURN_OF_NODE(operation, int, find_control_inputs(graph, node, control_inputs, max_control_inputs), -1);
}

int TF_OperationNumControlInputs(TF_Operation *operation) { return TF_OperationGetControlInputs(operation, NULL, 0); }

static int find_control_outputs(Graph *graph, const GraphNode *control, TF_Operation **waiting, int room) {
  int count = 0;
  FOR_EACH(node, &graph->nodes) {
    if (!node_waits_for(*node, control)) continue;
    if (waiting && count < room) waiting[count] = node_handle(graph, *node, NULL);
    count++;
  }
  return count;
}

int TF_OperationGetControlOutputs(TF_Operation *operation, TF_Operation **control_outputs, int max_control_outputs) {
  RETURN_OF_NODE(operation, int, find_control_outputs(graph, node, control_outputs, max_control_outputs), -1);
}

int TF_OperationNumControlOutputs(TF_Operation *operation) { return TF_OperationGetControlOutputs(operation, NULL, 0); }

void TF_OperationToNodeDef(TF_Operation *operation, TF_Buffer *node_def, TF_Status *status) {
  API_BEGIN(status);
  Text text = {.status = status};
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, status);
  if (node) write_node_def(&text, node);
  graph_close(graph);
  text_to_buffer(&text, node_def);
}
