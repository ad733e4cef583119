// Importing a GraphDef: the options, the calls and the results.
#include "tensorflow/building/import.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/protobuf/messages.h"

typedef struct {
  Object object;
  Lock lock;
  Region memory;
  bool out_of_memory;  // in a setter, which has no status
  ImportOptions import;
} Options;

typedef struct {
  Object object;
  ImportResults import;
} Results;

static void destroy_options(Object *object) {
  Options *options = (Options *)object;
  region_free(&options->memory);
  ARRAY_FREE(&options->import.mappings);
  ARRAY_FREE(&options->import.dependencies);
  ARRAY_FREE(&options->import.returned_outputs);
  ARRAY_FREE(&options->import.returned_nodes);
}

TF_ImportGraphDefOptions *TF_NewImportGraphDefOptions(void) {
  return handle_new(HANDLE_IMPORT_OPTIONS, object_new_zeroed(sizeof(Options), destroy_options, NULL), NULL);
}

void TF_DeleteImportGraphDefOptions(TF_ImportGraphDefOptions *options) {
  handle_delete(HANDLE_IMPORT_OPTIONS, options);
}

static Options *open_options(const TF_ImportGraphDefOptions *handle, Status *status) {
  Options *options = handle_acquire(HANDLE_IMPORT_OPTIONS, handle, status);
  if (options) lock_acquire(&options->lock);
  return options;
}

static void close_options(Options *options) {
  if (options) lock_release(&options->lock);
  release(options);
}

static const char *copy_text(Options *options, const char *text) {
  const char *copy = region_text(&options->memory, wire_of_text(text), NULL);
  options->out_of_memory |= !copy;
  return copy;
}

// The bodies of the setters. The value may use `options`.
#define SET_OPTION(member, value)                \
  Options *options = open_options(handle, NULL); \
  if (options) options->import.member = value;   \
  close_options(options)

#define ADD_OPTION(member, value)                                           \
  Options *options = open_options(handle, NULL);                            \
  if (options && ARRAY_APPEND(&options->import.member, 1, NULL)) {          \
    options->import.member.items[options->import.member.count - 1] = value; \
  } else if (options) {                                                     \
    options->out_of_memory = true;                                          \
  }                                                                         \
  close_options(options)

void TF_ImportGraphDefOptionsSetPrefix(TF_ImportGraphDefOptions *handle, const char *prefix) {
  SET_OPTION(prefix, copy_text(options, prefix));
}

void TF_ImportGraphDefOptionsSetDefaultDevice(TF_ImportGraphDefOptions *handle, const char *device) {
  SET_OPTION(default_device, copy_text(options, device));
}

void TF_ImportGraphDefOptionsSetUniquifyNames(TF_ImportGraphDefOptions *handle, unsigned char uniquify) {
  SET_OPTION(uniquify_names, uniquify);
}

void TF_ImportGraphDefOptionsSetUniquifyPrefix(TF_ImportGraphDefOptions *handle, unsigned char uniquify) {
  SET_OPTION(uniquify_prefix, uniquify);
}

void TF_ImportGraphDefOptionsAddInputMapping(TF_ImportGraphDefOptions *handle, const char *name, int index,
                                             TF_Output replacement) {
  ADD_OPTION(mappings, ((InputMapping){{copy_text(options, name), index}, replacement}));
}

void TF_ImportGraphDefOptionsRemapControlDependency(TF_ImportGraphDefOptions *handle, const char *name,
                                                    TF_Operation *replacement) {
  TF_ImportGraphDefOptionsAddInputMapping(handle, name, CONTROL_INDEX, (TF_Output){replacement, CONTROL_INDEX});
}

void TF_ImportGraphDefOptionsAddControlDependency(TF_ImportGraphDefOptions *handle, TF_Operation *operation) {
  ADD_OPTION(dependencies, operation);
}

void TF_ImportGraphDefOptionsAddReturnOutput(TF_ImportGraphDefOptions *handle, const char *name, int index) {
  ADD_OPTION(returned_outputs, ((NamedOutput){copy_text(options, name), index}));
}

void TF_ImportGraphDefOptionsAddReturnOperation(TF_ImportGraphDefOptions *handle, const char *name) {
  ADD_OPTION(returned_nodes, ((NamedOutput){copy_text(options, name), CONTROL_INDEX}));
}

static int count_returned(const TF_ImportGraphDefOptions *handle, bool of_outputs) {
  Options *options = open_options(handle, NULL);
  int count = !options     ? -1
              : of_outputs ? options->import.returned_outputs.count
                           : options->import.returned_nodes.count;
  close_options(options);
  return count;
}

int TF_ImportGraphDefOptionsNumReturnOutputs(const TF_ImportGraphDefOptions *options) {
  return count_returned(options, true);
}

int TF_ImportGraphDefOptionsNumReturnOperations(const TF_ImportGraphDefOptions *options) {
  return count_returned(options, false);
}

enum { ANY_RETURNED = -1 };

// Unless `output_count` is ANY_RETURNED, the options must ask for so many outputs and nothing else.
static bool import(TF_Graph *handle, const TF_Buffer *graph_def, const TF_ImportGraphDefOptions *options_handle,
                   int output_count, ImportResults *results, Status *status) {
  Wire message;
  Options *options =
      buffer_open(graph_def, MESSAGE_GRAPH_DEF, &message, status) ? open_options(options_handle, status) : NULL;
  bool ok = options &&
            (!options->out_of_memory || fail(status, TF_RESOURCE_EXHAUSTED, "memory ran out as the options were set"));
  if (ok && output_count != ANY_RETURNED &&
      (options->import.returned_outputs.count != output_count || options->import.returned_nodes.count)) {
    ok = invalid(status, "there is room for %d outputs, but the options ask for %d, and for %d operations",
                 output_count, options->import.returned_outputs.count, options->import.returned_nodes.count);
  }
  Graph *graph = ok ? graph_open(handle, status) : NULL;
  ok = graph && graph_import(graph, message, &options->import, results, status);
  graph_close(graph);
  close_options(options);
  return ok;
}

void TF_GraphImportGraphDef(TF_Graph *graph, const TF_Buffer *graph_def, const TF_ImportGraphDefOptions *options,
                            TF_Status *status) {
  API_BEGIN(status);
  import(graph, graph_def, options, ANY_RETURNED, NULL, status);
}

void TF_GraphImportGraphDefWithReturnOutputs(TF_Graph *graph, const TF_Buffer *graph_def,
                                             const TF_ImportGraphDefOptions *options, TF_Output *return_outputs,
                                             int num_return_outputs, TF_Status *status) {
  API_BEGIN(status);
  ImportResults results = {0};
  if (check_array(return_outputs, num_return_outputs, INT32_MAX, "return_outputs", status) &&
      import(graph, graph_def, options, num_return_outputs, &results, status)) {
    for (int i = 0; i < num_return_outputs; i++) return_outputs[i] = results.outputs[i];
  }
  region_free(&results.memory);
}

static void destroy_results(Object *object) { region_free(&((Results *)object)->import.memory); }

TF_ImportGraphDefResults *TF_GraphImportGraphDefWithResults(TF_Graph *graph, const TF_Buffer *graph_def,
                                                            const TF_ImportGraphDefOptions *options,
                                                            TF_Status *status) {
  API_BEGIN(status);
  // The ticket comes first, so that nothing can fail once the graph has changed.
  Results *results = object_new_zeroed(sizeof *results, destroy_results, status);
  TF_ImportGraphDefResults *handle = handle_new(HANDLE_IMPORT_RESULTS, results, status);
  if (handle && import(graph, graph_def, options, ANY_RETURNED, &results->import, status)) return handle;
  TF_DeleteImportGraphDefResults(handle);
  return NULL;
}

void TF_DeleteImportGraphDefResults(TF_ImportGraphDefResults *results) {
  handle_delete(HANDLE_IMPORT_RESULTS, results);
}

// All zeros for a bad ticket.
static ImportResults contents(TF_ImportGraphDefResults *handle) {
  Results *results = handle_acquire(HANDLE_IMPORT_RESULTS, handle, NULL);
  ImportResults copy = results ? results->import : (ImportResults){0};
  release(results);
  return copy;
}

void TF_ImportGraphDefResultsReturnOutputs(TF_ImportGraphDefResults *handle, int *num_outputs, TF_Output **outputs) {
  ImportResults results = contents(handle);
  if (num_outputs) *num_outputs = results.output_count;
  if (outputs) *outputs = results.outputs;
}

void TF_ImportGraphDefResultsReturnOperations(TF_ImportGraphDefResults *handle, int *num_operations,
                                              TF_Operation ***operations) {
  ImportResults results = contents(handle);
  if (num_operations) *num_operations = results.node_count;
  if (operations) *operations = results.nodes;
}

void TF_ImportGraphDefResultsMissingUnusedInputMappings(TF_ImportGraphDefResults *handle, int *num_mappings,
                                                        const char ***names, int **indexes) {
  ImportResults results = contents(handle);
  if (num_mappings) *num_mappings = results.missing_count;
  if (names) *names = results.missing_names;
  if (indexes) *indexes = results.missing_indexes;
}
