// Sessions and a context's functions, on graphs that are built here; and fuzzing of the lowering and of checkpoints.
#include <pthread.h>

#include "eager.h"
#include "random.h"
#include "system.h"
#include "tensorflow/checkpoints/bundle.h"
#include "tensorflow/checkpoints/snappy.h"
#include "tensorflow/protobuf/writer.h"

static TF_Graph *graph;

static TF_Tensor *scalar(int64_t value) {
  TF_Tensor *tensor = TF_AllocateTensor(TF_INT64, NULL, 0, sizeof value);
  memcpy(TF_TensorData(tensor), &value, sizeof value);
  return tensor;
}

static int64_t take_scalar(TF_Tensor *tensor) {
  int64_t value = tensor ? *(int64_t *)TF_TensorData(tensor) : -1;
  TF_DeleteTensor(tensor);
  return value;
}

static TF_Output finished(TF_OperationDescription *description) {
  TF_Output output = {TF_FinishOperation(description, status), 0};
  CHECK_OK();
  return output;
}

static TF_Output source(const char *type, const char *name) {
  TF_OperationDescription *description = TF_NewOperation(graph, type, name);
  TF_SetAttrType(description, "dtype", TF_INT64);
  TF_SetAttrShape(description, "shape", NULL, 0);
  return finished(description);
}

// `b` may be NONE.
#define NONE ((TF_Output){NULL, 0})
static TF_Output node(const char *type, const char *name, TF_Output a, TF_Output b) {
  TF_OperationDescription *description = TF_NewOperation(graph, type, name);
  if (strcmp(type, "Enter") == 0) TF_SetAttrString(description, "frame_name", "loop", 4);
  if (strcmp(type, "Merge") == 0) {
    TF_AddInputList(description, (TF_Output[]){a, b}, 2);
  } else {
    TF_AddInput(description, a);
    if (b.oper) TF_AddInput(description, b);
  }
  return finished(description);
}

static TF_Output second(TF_Output output) { return (TF_Output){output.oper, 1}; }

static TF_Session *new_session(void) {
  TF_SessionOptions *options = TF_NewSessionOptions();
  TF_Session *session = TF_NewSession(graph, options, status);
  CHECK_OK();
  TF_DeleteSessionOptions(options);
  return session;
}

// -1 on failure. `feed` may be NONE.
static int64_t run(TF_Session *session, TF_Output feed, int64_t value, TF_Output fetch) {
  TF_Tensor *input = scalar(value), *output;
  TF_SessionRun(session, NULL, &feed, &input, feed.oper != NULL, &fetch, &output, 1, NULL, 0, NULL, status);
  TF_DeleteTensor(input);
  return take_scalar(output);
}

static TF_Session *shared;
static TF_Output x, total, added;

static void start_graph(void) {
  TF_DeleteGraph(graph);
  graph = TF_NewGraph();
  x = source("Placeholder", "x");
}

static void *add_many(void *unused) {
  status = TF_NewStatus();
  for (int i = 0; i < 500; i++) CHECK(run(shared, x, 1, added) > 0 && run(shared, NONE, 0, total) > 0);
  TF_DeleteStatus(status);
  return NULL;
}

static void test_each_session_has_its_own_variables(void) {
  total = source("VariableV2", "total");
  TF_Output set = node("Assign", "set", total, x);
  added = node("AssignAdd", "added", total, x);
  TF_Session *other = new_session();
  CHECK(run(shared, x, 5, set) == 5 && run(other, NONE, 0, total) == -1);
  CHECK_FAILED(TF_FAILED_PRECONDITION, "total is uninitialised");
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, add_many, NULL);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  CHECK(run(shared, NONE, 0, total) == 2005);
  TF_CloseSession(other, status);
  CHECK(run(other, x, 1, set) == -1);
  CHECK_FAILED(TF_CANCELLED, "closed");
  TF_DeleteSession(other, status);
}

static void test_a_partial_run_runs_each_node_once(void) {
  TF_Output y = source("Placeholder", "y"), twice = node("AddV2", "twice", added, added);
  TF_Output feeds[] = {x, y}, fetches[] = {twice, node("Sub", "less", added, y)};
  const char *handle;
  TF_SessionPRunSetup(shared, feeds, 2, fetches, 2, NULL, 0, &handle, status);
  for (int i = 0; i < 3; i++) {
    TF_Tensor *input = scalar(10), *output;
    TF_SessionPRun(shared, handle, &feeds[i % 2], &input, 1, &fetches[i % 2], &output, 1, NULL, 0, status);
    CHECK(take_scalar(output) == ((int64_t[]){4030, 2005, -1})[i]);
    TF_DeleteTensor(input);
  }
  CHECK_FAILED(TF_INVALID_ARGUMENT, "is over");
  TF_DeletePRunHandle(handle);
  CHECK(run(shared, NONE, 0, total) == 2015);
}

static void test_more_kinds_of_run_than_are_kept(void) {
  TF_Output sums[PT_MAX_SESSION_RUNS + 9] = {x};
  for (int i = 1; i < COUNT_OF(sums); i++) {
    char name[16];
    sprintf(name, "sum%d", i);
    sums[i] = node("AddV2", name, sums[i - 1], x);
  }
  for (int i = 0; i < 2 * COUNT_OF(sums); i++)
    CHECK(run(shared, x, 2, sums[i % COUNT_OF(sums)]) == 2 + i % COUNT_OF(sums) * 2);
  TF_UpdateEdge(graph, sums[3], (TF_Input){sums[1].oper, 0}, status);
  CHECK(run(shared, x, 2, sums[COUNT_OF(sums) - 1]) == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "cycle");
}

// "power" is x, doubled until it is at least its square, and "size" is the absolute value of that.
static void build_loop_and_branch(void) {
  TF_Output limit = node("Enter", "limit", node("Square", "square", x, NONE), NONE),
            start = node("Enter", "start", x, NONE);
  TF_Output merge = node("Merge", "merge", start, start);
  TF_Output gate = node("Switch", "gate", merge, node("LoopCond", "test", node("Less", "less", merge, limit), NONE));
  TF_Output next = node("NextIteration", "next", node("AddV2", "doubled", second(gate), second(gate)), NONE);
  TF_UpdateEdge(graph, next, (TF_Input){merge.oper, 1}, status);
  TF_Output power = node("Exit", "power", gate, NONE), negated = node("Neg", "negated", x, NONE);
  TF_Output sign = node("Switch", "sign", power, node("Less", "is_positive", negated, x));
  node("Merge", "size", node("Neg", "flipped", sign, NONE), node("Identity", "kept", second(sign), NONE));
}

static int64_t run_named(TF_DeprecatedSession *session, int64_t value, const char *fetch) {
  TF_Tensor *input = scalar(value), *output;
  TF_Run(session, NULL, (const char *[]){"x:0"}, &input, 1, &fetch, &output, 1, NULL, 0, NULL, status);
  TF_DeleteTensor(input);
  return take_scalar(output);
}

static void test_the_older_form_of_a_session(void) {
  TF_Buffer *graph_def = TF_NewBuffer();
  TF_GraphToGraphDef(graph, graph_def, status);
  TF_DeprecatedSession *session = TF_NewDeprecatedSession(NULL, status);
  TF_ExtendGraph(session, graph_def->data, graph_def->length, status);
  CHECK(run_named(session, 5, "size") == 40 && run_named(session, 0, "size") == 0 &&
        run_named(session, 3, "kept") == 12);
  CHECK(run_named(session, 3, "flipped") == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "flipped:0 has no value");
  CHECK(run_named(session, 3, "doubled") == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "loop");
  TF_DeleteDeprecatedSession(session, status);
  TF_DeleteBuffer(graph_def);
}

// The loops that come of it may never end, so they are only lowered.
static void fuzz_the_lowering(void) {
  int lowered = 0, refused = 0;
  for (int round = 0; round < with_effort(1500); round++) {
    start_graph();
    build_loop_and_branch();
    TF_Operation *nodes[32];
    int count = 0;
    for (size_t at = 0; (nodes[count] = TF_GraphNextOperation(graph, &at));) count++;
    for (int edits = 1 + below(4); edits > 0; edits--)
      TF_UpdateEdge(graph, (TF_Output){nodes[below(count)], below(4) == 0}, (TF_Input){nodes[below(count)], below(2)},
                    status);
    const char *feeds[] = {"x", TF_OperationName(nodes[below(count)])},
               *fetches[] = {"size", TF_OperationName(nodes[below(count)])};
    TF_Session *session = new_session();
    PT_SessionPrepare(session, feeds, 1 + (below(4) == 0), fetches, 1 + below(2), NULL, 0, status);
    ++*(TF_GetCode(status) == TF_OK ? &lowered : &refused);
    TF_DeleteSession(session, status);
  }
  CHECK(lowered > 100 && refused > 100);
}

static TF_Function *function_of(const char *name, TF_Output result) {
  TF_Function *function = TF_GraphToFunction(graph, name, false, -1, NULL, 1, &x, 1, &result, NULL, NULL, NULL, status);
  CHECK_OK();
  return function;
}

static TF_Output call(const char *name, const char *function, TF_Output argument) {
  TF_OperationDescription *description = TF_NewOperation(graph, "PartitionedCall", name);
  TF_AddInputList(description, &argument, 1);
  TF_SetAttrTypeList(description, "Tout", &(TF_DataType){TF_INT64}, 1);
  TF_SetAttrFuncName(description, "f", function, strlen(function));
  return finished(description);
}

static void add_function(TFE_Context *context, const char *name, TF_Output result) {
  TF_Function *function = function_of(name, result);
  TFE_ContextAddFunction(context, function, status);
  TF_DeleteFunction(function);
  start_graph();
}

static void test_a_contexts_functions_run_as_ops(void) {
  TFE_Context *context = new_context(1, false);
  start_graph();
  add_function(context, "square", node("Mul", "product", x, x));
  add_function(context, "fourth", call("outer", "square", call("inner", "square", x)));
  add_function(context, "endless", call("again", "endless", x));
  TFE_TensorHandle *three = number(3);
  TFE_Op *op = new_op(context, "fourth", three, NULL);
  CHECK(strcmp(TFE_OpGetName(op, status), "fourth") == 0 && take_number(finish(op)) == 81);
  op = new_op(context, "PartitionedCall", three, NULL);
  TFE_OpSetAttrFunctionName(op, "f", "square", 6);
  TFE_OpSetAttrTypeList(op, "Tout", &(TF_DataType){TF_INT64}, 1);
  CHECK(take_number(finish(op)) == 9);
  CHECK(!TFE_NewOp(context, "endless", status));
  CHECK_FAILED(TF_RESOURCE_EXHAUSTED, "cannot call itself");
  TFE_ContextRemoveFunction(context, "square", status);
  CHECK(!TFE_ContextHasFunction(context, "square") && !TFE_NewOp(context, "fourth", status));
  CHECK_FAILED(TF_NOT_FOUND, "no function named 'square'");
  TFE_DeleteTensorHandle(three);
  TFE_DeleteContext(context);
}

// A damaged copy, in a block of just its size.
static Wire damaged(Frame *frame, Wire bytes) {
  size_t size = wire_left(bytes) - (below(4) ? 0 : below(wire_left(bytes)));
  uint8_t *copy = memcpy(frame_array(frame, size, 1), bytes.at, size);
  for (int changes = 1 + below(2); changes > 0; changes--) copy[below(size)] += below(2) ? below(256) : below(3) - 1;
  return wire_over(copy, size);
}

static void fuzz_snappy(void) {
  static const char seed[] =
      "\x17\x08"
      "abc"
      "\x09\x03"
      "\x0a\x02\x00"
      "\x13\x05\0\0\0"
      "\xf0\x05"
      "uvwxyz";
  for (int round = 0; round < with_effort(20000); round++) {
    Status own = {0};
    Frame frame;
    frame_open(&frame, NULL, NULL, NULL, &own);
    Wire bytes = wire_over(seed, sizeof seed - 1);
    if (round > 0) bytes = damaged(&frame, bytes);
    bool expanded = snappy_expand(&frame, &bytes);
    CHECK(round > 0 ? expanded || own.code == TF_DATA_LOSS : wire_is(bytes, "abcabcabcbcbbcbcbuvwxyz"));
    frame_close(&frame);
  }
}

// Entries are damaged behind the index's checksums, which would otherwise catch nearly everything.
static void fuzz_checkpoints(void) {
  char folder[PATH_BYTES];
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  status_reset(status);
  const char *prefix = format_path(&frame, "%s/a", new_temporary_path(folder));
  Tensor *half = frame_ints(&frame, (int64_t[]){1, 2, 3}, 3),
         *words = frame_zeros(&frame, TF_STRING, 1, (int64_t[]){2});
  string_assign((TF_TString *)words->data, "word", 4);
  SavedTensor saved[] = {{wire_of_text("parts"), wire_of_text("6 0,3"), half},
                         {wire_of_text("parts"), wire_of_text("6 3,3"), half},
                         {wire_of_text("words"), {0}, words}};
  BundleReader reader;
  CHECK(bundle_write(&frame, prefix, saved, 3) && bundle_open(&reader, &frame, prefix));
  CHECK(((int64_t *)bundle_read(&reader, saved[0].name, TF_INT64, NULL)->data)[4] == 2);
  Text index = {.status = status};
  table_write(&index, &reader.index);
  int read = 0;
  for (int round = 0; round < with_effort(5000); round++) {
    Status own = {0};
    Frame inner;
    frame_open(reader.frame = &inner, NULL, NULL, NULL, &own);
    TableEntry *entry = &reader.index.items[below(reader.index.count)], whole = *entry;
    entry->value = damaged(&inner, entry->value);
    read += bundle_read(&reader, saved[0].name, TF_INT64, NULL) && bundle_read(&reader, saved[2].name, TF_STRING, NULL);
    *entry = whole;
    Table table = {0};
    status_reset(&own);
    table_read(&inner, damaged(&inner, wire_written(&index)), &table);
    ARRAY_FREE(&table);
    status_reset(&own);
    slice_from_text(damaged(&inner, wire_of_text("40 5 6 10,20:-:0,6")), &(TensorSlice){0}, &own);
    frame_close(&inner);
  }
  CHECK(read > 100 && read < with_effort(4000));
  bundle_close(&reader);
  text_free(&index);
  CHECK(unlink(index_path(&frame, prefix)) == 0 && unlink(shard_path(&frame, prefix, 0, 1)) == 0 && rmdir(folder) == 0);
  frame_close(&frame);
}

int main(void) {
  status = TF_NewStatus();
  start_graph();
  shared = new_session();
  test_each_session_has_its_own_variables();
  test_a_partial_run_runs_each_node_once();
  test_more_kinds_of_run_than_are_kept();
  TF_DeleteSession(shared, status);
  start_graph();
  build_loop_and_branch();
  test_the_older_form_of_a_session();
  fuzz_the_lowering();
  test_a_contexts_functions_run_as_ops();
  fuzz_snappy();
  fuzz_checkpoints();
  TF_DeleteGraph(graph);
  TF_DeleteStatus(status);
  check_nothing_is_left();
}
