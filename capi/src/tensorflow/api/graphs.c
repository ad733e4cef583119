// The calls on a whole graph, and on what is known of its tensors.
#include "api/tensors/host_tensor.h"
#include "tensorflow/building/static_shapes.h"
#include "tensorflow/graph/graph_def.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_signature.h"

TF_Graph *TF_NewGraph(void) { return handle_new(HANDLE_GRAPH, graph_new(NULL), NULL); }

void TF_DeleteGraph(TF_Graph *graph) { handle_delete(HANDLE_GRAPH, graph); }

TF_Operation *TF_GraphOperationByName(TF_Graph *handle, const char *name) {
  Graph *graph = graph_open(handle, NULL);
  GraphNode *node = graph ? graph_find(graph, wire_of_text(name)) : NULL;
  TF_Operation *operation = node ? node_handle(graph, node, NULL) : NULL;
  graph_close(graph);
  return operation;
}

TF_Operation *TF_GraphNextOperation(TF_Graph *handle, size_t *position) {
  Graph *graph = graph_open(handle, NULL);
  bool has_next = graph && position && *position < (size_t)graph->nodes.count;
  TF_Operation *operation = has_next ? node_handle(graph, graph->nodes.items[(*position)++], NULL) : NULL;
  graph_close(graph);
  return operation;
}

static void serialize(TF_Graph *handle, void (*write)(Text *, const Graph *), TF_Buffer *buffer, Status *status) {
  API_BEGIN(status);
  Text text = {.status = status};
  Graph *graph = graph_open(handle, status);
  if (graph) write(&text, graph);
  graph_close(graph);
  text_to_buffer(&text, buffer);
}

void TF_GraphToGraphDef(TF_Graph *graph, TF_Buffer *graph_def, TF_Status *status) {
  serialize(graph, write_graph_def, graph_def, status);
}

void TF_GraphVersions(TF_Graph *graph, TF_Buffer *version_def, TF_Status *status) {
  serialize(graph, write_versions, version_def, status);
}

void TF_GraphGetOpDef(TF_Graph *handle, const char *op_name, TF_Buffer *op_def, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph = graph_open(handle, status);
  if (!graph) return;
  if (!op_name) op_name = "";
  Wire signature = find_signature(op_name, &graph->library);
  if (wire_left(signature) || refuse_op_type(op_name, status)) fill_buffer(op_def, signature, status);
  graph_close(graph);
}

// The caller closes `*graph` either way.
static StaticTensor *open_tensor(TF_Graph *handle, TF_Output output, Graph **graph, Status *status) {
  Endpoint endpoint;
  *graph = graph_open(handle, status);
  return *graph && graph_endpoint_of(*graph, output, &endpoint, status) ? static_tensor(*graph, endpoint, status)
                                                                        : NULL;
}

static bool known_shape(TF_Graph *handle, TF_Output output, Shape *shape, Status *status) {
  Graph *graph;
  const StaticTensor *tensor = open_tensor(handle, output, &graph, status);
  if (tensor) static_shape(tensor, shape);
  graph_close(graph);
  return tensor;
}

int TF_GraphGetTensorNumDims(TF_Graph *graph, TF_Output output, TF_Status *status) {
  API_BEGIN(status);
  Shape shape;
  return known_shape(graph, output, &shape, status) ? shape.rank : -1;
}

void TF_GraphGetTensorShape(TF_Graph *graph, TF_Output output, int64_t *dims, int num_dims, TF_Status *status) {
  API_BEGIN(status);
  Shape shape;
  if (!known_shape(graph, output, &shape, status)) return;
  if (num_dims != shape.rank) {
    invalid(status, "the tensor's rank is %d, not %d", shape.rank, num_dims);
  } else if (num_dims > 0 && check_array(dims, num_dims, MAX_RANK, "dims", status)) {
    memcpy(dims, shape.dims, num_dims * sizeof *dims);
  }
}

void TF_GraphSetTensorShape(TF_Graph *handle, TF_Output output, const int64_t *dims, int num_dims, TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  StaticTensor *tensor = open_tensor(handle, output, &graph, status);
  if (tensor && num_dims != -1 && check_array(dims, num_dims, MAX_RANK, "dims", status)) {
    declare_shape(graph, tensor, (StaticShape){num_dims, dims}, status);
  }
  graph_close(graph);
}

unsigned char TF_TryEvaluateConstant(TF_Graph *handle, TF_Output output, TF_Tensor **result, TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(result, 1, 1, "result", status)) return false;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Endpoint endpoint;
  Graph *graph = graph_open(handle, status);
  Tensor *value =
      graph && graph_endpoint_of(graph, output, &endpoint, status) ? static_value(&frame, graph, endpoint) : NULL;
  graph_close(graph);
  *result = host_tensor_copy(value, status);
  frame_close(&frame);
  return *result != NULL;
}

void TF_SetHandleShapeAndType(TF_Graph *handle, TF_Output output, const void *proto, size_t proto_length,
                              TF_Status *status) {
  API_BEGIN(status);
  Graph *graph;
  Wire message;
  StaticTensor *tensor = open_tensor(handle, output, &graph, status);
  if (tensor && message_open(proto, proto_length, MESSAGE_FLAT, &message, status) &&
      region_keep(&graph->memory, &message, status)) {
    tensor->handle_data = message;
  }
  graph_close(graph);
}

TF_Buffer *TF_GetHandleShapeAndType(TF_Graph *handle, TF_Output output) {
  Status status;
  status_reset(&status);
  Graph *graph;
  const StaticTensor *tensor = open_tensor(handle, output, &graph, &status);
  size_t length = tensor ? wire_left(tensor->handle_data) : 0;
  TF_Buffer *buffer = length ? TF_NewBufferFromString(tensor->handle_data.at, length) : NULL;
  graph_close(graph);
  return buffer;
}

void TF_SetRequireShapeInferenceFns(TF_Graph *graph, bool require) {}
