// Building, reading, importing and running graphs.
#include "scenario.h"

static TF_Graph *graph;

static TF_Output add(TF_OperationDescription *description) {
  TF_Output output = {TF_FinishOperation(description, status), 0};
  require_ok("TF_FinishOperation");
  return output;
}

static TF_Output placeholder(const char *name, const int64_t *dims, int rank) {
  TF_OperationDescription *description = TF_NewOperation(graph, "Placeholder", name);
  TF_SetAttrType(description, "dtype", TF_FLOAT);
  TF_SetAttrShape(description, "shape", dims, rank);
  return add(description);
}

static TF_Output constant(TF_Graph *owner, const char *name, TF_Tensor *value) {
  TF_OperationDescription *description = TF_NewOperation(owner, "Const", name);
  TF_SetAttrType(description, "dtype", TF_TensorType(value));
  TF_SetAttrTensor(description, "value", value, status);
  TF_DeleteTensor(value);
  return add(description);
}

static TF_Tensor *scalar(float value) {
  TF_Tensor *tensor = TF_AllocateTensor(TF_FLOAT, NULL, 0, sizeof value);
  memcpy(TF_TensorData(tensor), &value, sizeof value);
  return tensor;
}

static TF_OperationDescription *binary(TF_Graph *owner, const char *type, const char *name, TF_Output a, TF_Output b) {
  TF_OperationDescription *description = TF_NewOperation(owner, type, name);
  TF_AddInput(description, a);
  TF_AddInput(description, b);
  return description;
}

static TF_Output named(const char *name) { return (TF_Output){TF_GraphOperationByName(graph, name), 0}; }

// y = x @ (w * w), and two nodes that wait for it.
static void build_model(void) {
  graph = TF_NewGraph();
  TF_Output x = placeholder("x", (const int64_t[]){-1, 2}, 2), w = constant(graph, "w", matrix_tensor(1));
  TF_Output y = add(binary(graph, "MatMul", "y", x, add(binary(graph, "Mul", "squares", w, w))));
  TF_OperationDescription *description = TF_NewOperation(graph, "Pack", "packed");
  TF_AddInputList(description, (TF_Output[]){x, y, y}, 3);
  TF_SetDevice(description, "/device:CPU:0");
  TF_ColocateWith(description, w.oper);
  add(description);
  description = TF_NewOperation(graph, "NoOp", "done");
  TF_AddControlInput(description, y.oper);
  add(description);
}

static void show_operation(const char *name) {
  TF_Operation *operation = named(name).oper, *controls[4];
  printf("%s: %s on '%s', %d attributes;", name, TF_OperationOpType(operation), TF_OperationDevice(operation),
         TF_OperationGetNumAttrs(operation));
  for (int i = 0; i < TF_OperationNumInputs(operation); i++) {
    TF_Output source = TF_OperationInput((TF_Input){operation, i});
    printf(" %s:%d", TF_OperationName(source.oper), source.index);
  }
  int count = TF_OperationGetControlInputs(operation, controls, COUNT(controls));
  for (int i = 0; i < count; i++) printf(" ^%s", TF_OperationName(controls[i]));
  for (int i = 0; i < TF_OperationNumOutputs(operation); i++) {
    TF_Output output = {operation, i};
    int64_t dims[4];
    int rank = TF_GraphGetTensorNumDims(graph, output, status);
    TF_GraphGetTensorShape(graph, output, dims, rank, status);
    printf(" -> type %d, %d consumers, rank %d:", TF_OperationOutputType(output),
           TF_OperationOutputNumConsumers(output), rank);
    for (int axis = 0; axis < rank; axis++) printf(" %d", (int)dims[axis]);
  }
  printf("; %d wait\n", TF_OperationNumControlOutputs(operation));
}

static void show_refusal(const char *label, TF_OperationDescription *description) {
  TF_FinishOperation(description, status);
  show_code(label);
}

void graph_building(void) {
  build_model();
  TF_Operation *operation;
  for (size_t position = 0; (operation = TF_GraphNextOperation(graph, &position));)
    show_operation(TF_OperationName(operation));
  show_number("list", TF_OperationInputListLength(named("packed").oper, "values", status));
  show_refusal("repeated name", TF_NewOperation(graph, "NoOp", "done"));
  show_refusal("unknown op", TF_NewOperation(graph, "NoSuchOp", "a"));
  show_refusal("missing attribute", TF_NewOperation(graph, "Placeholder", "a"));
  show_refusal("too many inputs", binary(graph, "Neg", "a", named("x"), named("x")));
  show_refusal("wrong dtype", binary(graph, "LogicalAnd", "a", named("x"), named("x")));

  TF_Tensor *value;
  show_number("x is constant", TF_TryEvaluateConstant(graph, named("x"), &value, status));
  show_number("squares is", TF_TryEvaluateConstant(graph, named("squares"), &value, status));
  show_tensor("squares", value);
  TF_DeleteTensor(value);
  TF_GraphSetTensorShape(graph, named("y"), (const int64_t[]){5, 3}, 2, status);
  show_code("another shape");
  TF_GraphSetTensorShape(graph, named("y"), (const int64_t[]){5, -1}, 2, status);
  TF_UpdateEdge(graph, named("w"), (TF_Input){named("y").oper, 1}, status);
  show_operation("y");
  TF_DeleteGraph(graph);
}

void graph_attributes(void) {
  graph = TF_NewGraph();
  TF_OperationDescription *description = TF_NewOperation(graph, "NoOp", "holder");
  TF_SetAttrStringList(description, "_strings", (const void *[]){"ab", "", "c\0d"}, (size_t[]){2, 0, 3}, 3);
  TF_SetAttrShapeList(description, "_shapes", (const int64_t *[]){(int64_t[]){0, -1}, (int64_t[]){7}}, (int[]){2, 1},
                      2);
  TF_SetAttrShape(description, "_unknown", NULL, -1);
  TF_SetAttrIntList(description, "_ints", (int64_t[]){-1, 1LL << 40}, 2);
  TF_SetAttrFloat(description, "_float", 0.5f);
  TF_SetAttrBoolList(description, "_bools", (unsigned char[]){0, 7}, 2);
  TF_Operation *holder = add(description).oper;
  const char *names[] = {"_strings", "_shapes", "_unknown", "_ints", "_float", "_bools"};
  for (int i = 0; i < COUNT(names); i++) {
    TF_AttrMetadata about = TF_OperationGetAttrMetadata(holder, names[i], status);
    printf("%s: %d %d %d %d\n", names[i], about.is_list, (int)about.list_size, about.type, (int)about.total_size);
  }
  char text[5];
  void *strings[3];
  size_t lengths[3];
  TF_OperationGetAttrStringList(holder, "_strings", strings, lengths, 3, text, sizeof text, status);
  show_number("last string", lengths[2] == 3 && memcmp(strings[2], "c\0d", 3) == 0);
  TF_OperationGetAttrStringList(holder, "_strings", strings, lengths, 3, text, sizeof text - 1, status);
  show_code("too little storage");
  int64_t numbers[3], *dims[2];
  int ranks[2];
  TF_OperationGetAttrShapeList(holder, "_shapes", dims, ranks, 2, numbers, 3, status);
  printf("shapes: %d %d, %d %d\n", ranks[0], (int)dims[0][1], ranks[1], (int)dims[1][0]);
  TF_OperationGetAttrIntList(holder, "_ints", numbers, 3, status);
  show_number("ints", numbers[0] + numbers[1]);
  TF_OperationGetAttrInt(holder, "_float", numbers, status);
  show_code("another kind");
  TF_OperationGetAttrInt(holder, "_absent", numbers, status);
  show_code("absent");
  TF_DeleteGraph(graph);
}

void graph_import(void) {
  build_model();
  TF_Buffer *graph_def = TF_NewBuffer();
  TF_GraphToGraphDef(graph, graph_def, status);
  TF_ImportGraphDefOptions *options = TF_NewImportGraphDefOptions();
  TF_GraphImportGraphDef(graph, graph_def, options, status);
  show_code("names are taken");

  TF_ImportGraphDefOptionsSetPrefix(options, "copy");
  TF_ImportGraphDefOptionsSetUniquifyPrefix(options, true);
  TF_ImportGraphDefOptionsSetDefaultDevice(options, "/job:localhost");
  TF_ImportGraphDefOptionsAddInputMapping(options, "x", 0, named("y"));
  TF_ImportGraphDefOptionsAddInputMapping(options, "absent", 3, named("y"));
  TF_ImportGraphDefOptionsRemapControlDependency(options, "y", named("w").oper);
  TF_ImportGraphDefOptionsAddReturnOutput(options, "x", 0);
  TF_ImportGraphDefOptionsAddReturnOutput(options, "y", 0);
  TF_ImportGraphDefOptionsAddReturnOperation(options, "done");
  for (int round = 0; round < 2; round++) {
    TF_ImportGraphDefResults *results = TF_GraphImportGraphDefWithResults(graph, graph_def, options, status);
    require_ok("import");
    int count, *indexes;
    const char **names;
    TF_Output *outputs;
    TF_Operation **operations;
    TF_ImportGraphDefResultsReturnOutputs(results, &count, &outputs);
    for (int i = 0; i < count; i++) show_operation(TF_OperationName(outputs[i].oper));
    TF_ImportGraphDefResultsReturnOperations(results, &count, &operations);
    show_operation(TF_OperationName(operations[count - 1]));
    TF_ImportGraphDefResultsMissingUnusedInputMappings(results, &count, &names, &indexes);
    printf("%d missing: %s:%d\n", count, names[0], indexes[0]);
    TF_DeleteImportGraphDefResults(results);
  }
  char colocation[32] = "";
  TF_OperationGetAttrStringList(named("copy_1/packed").oper, "_class", (void *[]){NULL}, (size_t[]){0}, 1, colocation,
                                31, status);
  puts(colocation);
  TF_DeleteImportGraphDefOptions(options);

  options = TF_NewImportGraphDefOptions();
  TF_ImportGraphDefOptionsSetUniquifyNames(options, true);
  TF_ImportGraphDefOptionsAddControlDependency(options, named("done").oper);
  TF_GraphImportGraphDef(graph, graph_def, options, status);
  show_operation("w_1");
  show_operation("y_1");
  graph_def->length--;
  TF_GraphImportGraphDef(graph, graph_def, options, status);
  show_code("truncated");
  TF_DeleteImportGraphDefOptions(options);
  TF_DeleteBuffer(graph_def);
  TF_DeleteGraph(graph);
}

// Feeds x, and deletes the graph.
static void show_run(TF_Tensor *x, const TF_Output *fetches, int count) {
  TF_SessionOptions *options = TF_NewSessionOptions();
  TF_Session *session = TF_NewSession(graph, options, status);
  TF_Output feed = named("x");
  TF_Tensor *results[4];
  TF_DeleteGraph(graph);
  TF_SessionRun(session, NULL, &feed, &x, 1, fetches, results, count, NULL, 0, NULL, status);
  require_ok("TF_SessionRun");
  for (int i = 0; i < count; i++) {
    show_tensor("result", results[i]);
    TF_DeleteTensor(results[i]);
  }
  TF_DeleteTensor(x);
  TF_DeleteSession(session, status);
  TF_DeleteSessionOptions(options);
}

void graph_functions(void) {
  build_model();
  TF_Output x = named("x"), y = named("y");
  TF_Function *function = TF_GraphToFunction(graph, "model", false, -1, NULL, 1, &x, 1, &y, NULL, NULL, NULL, status);
  require_ok("TF_GraphToFunction");
  TF_GraphToFunction(graph, "part", false, 1, (const TF_Operation *[]){y.oper}, 1, &x, 1, &y, NULL, NULL, NULL, status);
  show_code("an input is left out");
  TF_FunctionSetAttrValueProto(function, "_hint", "\x18\x05", 2, status);
  TF_Buffer *function_def = TF_NewBuffer(), *hint = TF_NewBuffer();
  TF_FunctionToFunctionDef(function, function_def, status);
  TF_DeleteFunction(function);
  function = TF_FunctionImportFunctionDef(function_def->data, function_def->length, status);
  TF_FunctionGetAttrValueProto(function, "_hint", hint, status);
  printf("%s has hint %d\n", TF_FunctionName(function), ((const char *)hint->data)[1]);
  for (int i = 0; i < 2; i++) TF_GraphCopyFunction(graph, function, NULL, status);
  show_number("functions", TF_GraphNumFunctions(graph));
  TF_DeleteFunction(function);
  TF_DeleteBuffer(function_def);
  TF_DeleteBuffer(hint);
  TF_OperationDescription *call = TF_NewOperation(graph, "model", "call");
  TF_AddInput(call, y);
  show_run(matrix_tensor(0), (TF_Output[]){add(call)}, 1);
}

void graph_loops(void) {
  graph = TF_NewGraph();
  TF_Output state[] = {placeholder("x", NULL, 0), constant(graph, "factor", scalar(3))}, results[2];
  TF_WhileParams loop = TF_NewWhile(graph, state, 2, status);
  loop.name = "loop";
  loop.cond_output = add(
      binary(loop.cond_graph, "Less", "less", loop.cond_inputs[0], constant(loop.cond_graph, "limit", scalar(100))));
  loop.body_outputs[0] = add(binary(loop.body_graph, "Mul", "next", loop.body_inputs[0], loop.body_inputs[1]));
  loop.body_outputs[1] = loop.body_inputs[1];
  TF_FinishWhile(&loop, status, results);
  require_ok("TF_FinishWhile");
  show_run(scalar(2), results, 2);
}

void graph_gradients(void) {
  build_model();
  TF_Output y = named("y"), sources[] = {named("x"), named("w"), named("squares")}, gradients[4];
  TF_AddGradients(graph, &y, 1, sources, 3, &sources[0], status, gradients);
  require_ok("TF_AddGradients");
  TF_AddGradientsWithPrefix(graph, "second", &gradients[0], 1, &sources[1], 1, &y, status, &gradients[3]);
  require_ok("the second order");
  show_run(matrix_tensor(0), gradients, 4);
}
