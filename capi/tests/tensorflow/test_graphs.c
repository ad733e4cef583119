// Graphs under mutated GraphDefs, failing allocations and racing threads.
#include <pthread.h>

#include "eager.h"
#include "random.h"
#include "tensorflow/graph/function_body.h"
#include "tensorflow/graph/handles.h"

static TF_Output finish_operation(TF_OperationDescription *description) {
  return (TF_Output){TF_FinishOperation(description, status), 0};
}

static TF_Output add(TF_Graph *graph, const char *type, const char *name, TF_Output a, TF_Output b) {
  TF_OperationDescription *description = TF_NewOperation(graph, type, name);
  TF_AddInput(description, a);
  TF_AddInput(description, b);
  TF_ColocateWith(description, a.oper);
  TF_AddControlInput(description, b.oper);
  return finish_operation(description);
}

// A GraphDef with a loop and a gradient, and so with functions. It is empty if the last step failed.
static TF_Buffer *example(void) {
  TF_Graph *graph = TF_NewGraph();
  TF_OperationDescription *description = TF_NewOperation(graph, "Placeholder", "x");
  TF_SetAttrType(description, "dtype", TF_FLOAT);
  TF_SetAttrShape(description, "shape", (int64_t[]){-1, 2}, 2);
  TF_Output x = finish_operation(description), gradient, last;
  TF_Tensor *axes = TF_AllocateTensor(TF_INT32, (int64_t[]){1}, 1, sizeof(int32_t));
  if (axes) *(int32_t *)TF_TensorData(axes) = 1;
  description = TF_NewOperation(graph, "Const", "axes");
  TF_SetAttrType(description, "dtype", TF_INT32);
  TF_SetAttrTensor(description, "value", axes, status);
  TF_DeleteTensor(axes);
  TF_Output y = add(graph, "Sum", "y", add(graph, "Mul", "square", x, x), finish_operation(description));
  TF_AddGradients(graph, &y, 1, &x, 1, NULL, status, &gradient);
  TF_WhileParams loop = TF_NewWhile(graph, &y, 1, status);
  if (loop.ninputs) {
    loop.name = "loop";
    loop.cond_output = add(loop.cond_graph, "Less", "less", loop.cond_inputs[0], loop.cond_inputs[0]);
    loop.body_outputs[0] = add(loop.body_graph, "AddV2", "sum", loop.body_inputs[0], loop.body_inputs[0]);
    TF_FinishWhile(&loop, status, &last);
  }
  TF_Buffer *graph_def = TF_NewBuffer();
  TF_GraphToGraphDef(graph, graph_def, status);
  TF_DeleteGraph(graph);
  return graph_def;
}

static int read_operations(TF_Graph *graph) {
  size_t count = 0;
  for (TF_Operation *operation; (operation = TF_GraphNextOperation(graph, &count));) {
    TF_Tensor *value;
    TF_GraphGetTensorNumDims(graph, (TF_Output){operation, 0}, status);
    TF_TryEvaluateConstant(graph, (TF_Output){operation, 0}, &value, status);
    TF_DeleteTensor(value);
    TF_OperationGetAttrMetadata(operation, "_class", status);
  }
  return (int)count;
}

// Imports it twice, and reads all of it. Gives the number of operations.
static int load(const TF_Buffer *graph_def) {
  TF_Graph *handle = TF_NewGraph();
  TF_ImportGraphDefOptions *options = TF_NewImportGraphDefOptions();
  TF_GraphImportGraphDef(handle, graph_def, options, status);
  CHECK(TF_GetCode(status) == TF_OK || (*TF_Message(status) && !TF_GraphNextOperation(handle, &(size_t){0})));
  TF_ImportGraphDefOptionsSetPrefix(options, "again");
  TF_ImportGraphDefOptionsAddInputMapping(options, "x", 0, (TF_Output){TF_GraphOperationByName(handle, "square"), 0});
  TF_ImportGraphDefOptionsAddReturnOutput(options, "y", 0);
  TF_DeleteImportGraphDefResults(TF_GraphImportGraphDefWithResults(handle, graph_def, options, status));
  TF_DeleteImportGraphDefOptions(options);
  int count = read_operations(handle);
  Graph *graph = graph_open(handle, status);
  for (int i = 0; graph && i < graph->library.functions.count; i++) {
    FunctionBody body;
    status_reset(status);
    function_body_open(&body, graph->library.functions.items[i], (CallAttrs){0}, &graph->library, status);
    function_body_free(&body);
  }
  graph_close(graph);
  TF_DeleteGraph(handle);
  return count;
}

static void test_mutations(const TF_Buffer *good) {
  int accepted = 0, rounds = with_effort(4000);
  for (int round = 0; round < rounds; round++) {
    size_t length = below(8) ? good->length : (size_t)below(good->length);
    TF_Buffer *mutated = TF_NewBufferFromString(good->data, length);
    uint8_t *bytes = (uint8_t *)mutated->data;
    for (int edits = 1 + below(3); length && edits > 0; edits--) {
      uint8_t *byte = &bytes[below(length)];
      *byte = below(2) ? *byte + below(5) - 2 : below(2) ? bytes[below(length)] : below(256);
    }
    accepted += load(mutated) > 0;
    TF_DeleteBuffer(mutated);
  }
  CHECK(accepted > rounds / 20 && accepted < rounds);
}

static void test_failing_allocations(void) {
#ifdef PT_INSTRUMENTED
  for (int64_t nth = 1, failed = 1; failed; nth++) {
    PT_FailAllocations(nth, nth % 2);
    TF_Buffer *graph_def = example();
    load(graph_def);
    failed = PT_FailAllocations(0, false);
    TF_DeleteBuffer(graph_def);
  }
#endif
}

static TF_Graph *shared;

static void *extend_and_read(void *graph_def) {
  status = TF_NewStatus();
  TF_ImportGraphDefOptions *options = TF_NewImportGraphDefOptions();
  TF_ImportGraphDefOptionsSetUniquifyNames(options, true);
  for (int i = 0; i < 20; i++) {
    TF_GraphImportGraphDef(shared, graph_def, options, status);
    CHECK(TF_GetCode(status) == TF_OK || PT_StatusCause(status) == PT_CAUSE_CLOSED);
    read_operations(shared);
  }
  TF_DeleteImportGraphDefOptions(options);
  TF_DeleteStatus(status);
  return NULL;
}

// The graph is deleted under the others.
static void test_threads(TF_Buffer *graph_def) {
  pthread_t threads[4];
  shared = TF_NewGraph();
  for (int i = 0; i < COUNT_OF(threads); i++) pthread_create(&threads[i], NULL, extend_and_read, graph_def);
  pthread_join(threads[0], NULL);
  TF_Operation *operation = TF_GraphOperationByName(shared, "y_19");
  CHECK(operation);
  TF_DeleteGraph(shared);
  for (int i = 1; i < COUNT_OF(threads); i++) pthread_join(threads[i], NULL);
  CHECK(!TF_OperationName(operation));
}

int main(void) {
  status = TF_NewStatus();
  TF_Buffer *graph_def = example();
  CHECK(load(graph_def) == 14);
  test_mutations(graph_def);
  test_failing_allocations();
  test_threads(graph_def);
  TF_DeleteBuffer(graph_def);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
