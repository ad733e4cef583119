// libtensorflow's base API: graphs, functions and sessions.
//
// These rules hold in every header:
//
// - A call that takes a TF_Status sets it, on success too. The library never aborts, exits or prints.
// - The caller deletes what a call returns, unless its comment says otherwise. Objects may be deleted in
//   any order and from any thread. Deleting NULL does nothing.
// - A pointer to an opaque object, TF_Status excepted, is a ticket and not an address: never dereference
//   it. A bad ticket is one that is NULL, deleted or of the wrong kind. Deleting it does nothing. Any other
//   use fails with TF_FAILED_PRECONDITION (TF_INVALID_ARGUMENT for NULL) or, where there is no status, has no effect.
// - A TF_Buffer that a call fills must be an empty one, from TF_NewBuffer.
// - A call that fails, or is given a bad ticket, returns a sentinel: NULL for a pointer, -1 for a rank,
//   dimension or count, 0 for a byte size or data type, and false for a question.
#ifndef TENSORFLOW_C_C_API_H_
#define TENSORFLOW_C_C_API_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tensorflow/c/c_api_macros.h"
#include "tensorflow/c/tf_attrtype.h"
#include "tensorflow/c/tf_buffer.h"
#include "tensorflow/c/tf_datatype.h"
#include "tensorflow/c/tf_status.h"
#include "tensorflow/c/tf_tensor.h"
#include "tensorflow/c/tf_tstring.h"

#ifdef __cplusplus
extern "C" {
#endif

// --- The library ---

// The TensorFlow release whose ABI this library speaks. The text is static.
TF_CAPI_EXPORT const char *TF_Version(void);

// Every op's inputs, outputs and attributes, as a serialized tensorflow.OpList.
TF_CAPI_EXPORT TF_Buffer *TF_GetAllOpList(void);

// Makes `to` hold the value of a serialized tensorflow.TensorProto.
TF_CAPI_EXPORT void TF_TensorFromProto(const TF_Buffer *from, TF_Tensor *to, TF_Status *status);

// A serialized tensorflow.KernelList, with one CPU kernel for each op, or for the one named.
TF_CAPI_EXPORT TF_Buffer *TF_GetAllRegisteredKernels(TF_Status *status);
TF_CAPI_EXPORT TF_Buffer *TF_GetRegisteredKernelsForOp(const char *name, TF_Status *status);

// Accepted, and never called: the library writes no log.
TF_CAPI_EXPORT void TF_RegisterLogListener(void (*listener)(const char *));

typedef struct TF_StringView {
  const char *data;
  size_t len;
} TF_StringView;

// --- Device lists ---

// A snapshot of the devices of a context or a session, which it outlives.
typedef struct TF_DeviceList TF_DeviceList;

TF_CAPI_EXPORT void TF_DeleteDeviceList(TF_DeviceList *list);

// -1 for a bad ticket.
TF_CAPI_EXPORT int TF_DeviceListCount(const TF_DeviceList *list);

// A device's full name, and its type such as "CPU"; valid while the list lives. In these four calls an
// index outside the list is TF_INVALID_ARGUMENT.
TF_CAPI_EXPORT const char *TF_DeviceListName(const TF_DeviceList *list, int index, TF_Status *status);
TF_CAPI_EXPORT const char *TF_DeviceListType(const TF_DeviceList *list, int index, TF_Status *status);

// The memory that the device offers; -1 on failure.
TF_CAPI_EXPORT int64_t TF_DeviceListMemoryBytes(const TF_DeviceList *list, int index, TF_Status *status);

// A number that identifies this instance of the device; 0 on failure.
TF_CAPI_EXPORT uint64_t TF_DeviceListIncarnation(const TF_DeviceList *list, int index, TF_Status *status);

// --- Graphs ---
//
// A graph describes ops and how they are connected; a session runs it. Any thread may read or extend a graph, even
// while sessions run it.

typedef struct TF_Graph TF_Graph;
// A node of a graph. It is never deleted by itself, and has one ticket, so two can be compared. It is valid until its
// graph, and each session on that graph, has been deleted.
typedef struct TF_Operation TF_Operation;
typedef struct TF_Function TF_Function;

// One input, and one output, of an operation. Lists are flattened.
typedef struct TF_Input {
  TF_Operation *oper;
  int index;
} TF_Input;

typedef struct TF_Output {
  TF_Operation *oper;
  int index;
} TF_Output;

// NULL when memory runs out.
TF_CAPI_EXPORT TF_Graph *TF_NewGraph(void);
TF_CAPI_EXPORT void TF_DeleteGraph(TF_Graph *graph);

// NULL if there is none.
TF_CAPI_EXPORT TF_Operation *TF_GraphOperationByName(TF_Graph *graph, const char *name);

// Steps through the operations. Start with `*position` at zero; the result is NULL after the last.
TF_CAPI_EXPORT TF_Operation *TF_GraphNextOperation(TF_Graph *graph, size_t *position);

// These give a serialized GraphDef, VersionDef, and OpDef of an op or of one of the graph's functions.
TF_CAPI_EXPORT void TF_GraphToGraphDef(TF_Graph *graph, TF_Buffer *graph_def, TF_Status *status);
TF_CAPI_EXPORT void TF_GraphVersions(TF_Graph *graph, TF_Buffer *version_def, TF_Status *status);
TF_CAPI_EXPORT void TF_GraphGetOpDef(TF_Graph *graph, const char *op_name, TF_Buffer *op_def, TF_Status *status);

// --- What is known of a tensor without a run. An unknown rank or dimension is -1 ---

TF_CAPI_EXPORT int TF_GraphGetTensorNumDims(TF_Graph *graph, TF_Output output, TF_Status *status);

// `num_dims` must be what TF_GraphGetTensorNumDims gives.
TF_CAPI_EXPORT void TF_GraphGetTensorShape(TF_Graph *graph, TF_Output output, int64_t *dims, int num_dims,
                                           TF_Status *status);

// Adds to what is known. A shape that contradicts it is TF_INVALID_ARGUMENT.
TF_CAPI_EXPORT void TF_GraphSetTensorShape(TF_Graph *graph, TF_Output output, const int64_t *dims, int num_dims,
                                           TF_Status *status);

// Whether the value follows from constants and known shapes alone. If so, `*result` is a new tensor; otherwise NULL.
TF_CAPI_EXPORT unsigned char TF_TryEvaluateConstant(TF_Graph *graph, TF_Output output, TF_Tensor **result,
                                                    TF_Status *status);

// Keep and return a serialized CppShapeInferenceResult.HandleData, which describes what a resource or a variant holds.
// The result is NULL if none was set.
TF_CAPI_EXPORT void TF_SetHandleShapeAndType(TF_Graph *graph, TF_Output output, const void *proto, size_t proto_length,
                                             TF_Status *status);
TF_CAPI_EXPORT TF_Buffer *TF_GetHandleShapeAndType(TF_Graph *graph, TF_Output output);

// Accepted, and has no effect: a shape that cannot be worked out is unknown.
TF_CAPI_EXPORT void TF_SetRequireShapeInferenceFns(TF_Graph *graph, bool require);

// --- Adding an operation ---
//
// Start a description, give it inputs in the order of the op's signature, set attributes, and finish it. Each call
// copies what it is given. An error of a call that has no status is reported when the description is finished.

typedef struct TF_OperationDescription TF_OperationDescription;

// `op_type` names an op, or one of the graph's functions.
TF_CAPI_EXPORT TF_OperationDescription *TF_NewOperation(TF_Graph *graph, const char *op_type, const char *name);

// Adds the operation, or leaves the graph as it was. Either way it deletes the description. Attributes that the inputs
// imply, or that have defaults, are filled in.
TF_CAPI_EXPORT TF_Operation *TF_FinishOperation(TF_OperationDescription *description, TF_Status *status);

// The same as those two.
TF_CAPI_EXPORT TF_OperationDescription *TF_NewOperationLocked(TF_Graph *graph, const char *op_type, const char *name);
TF_CAPI_EXPORT TF_Operation *TF_FinishOperationLocked(TF_OperationDescription *description, TF_Status *status);

TF_CAPI_EXPORT void TF_AddInput(TF_OperationDescription *description, TF_Output input);
TF_CAPI_EXPORT void TF_AddInputList(TF_OperationDescription *description, const TF_Output *inputs, int num_inputs);

// Whenever the new operation runs, `input` has run before it.
TF_CAPI_EXPORT void TF_AddControlInput(TF_OperationDescription *description, TF_Operation *input);

// Hints on where to run, which the graph keeps.
TF_CAPI_EXPORT void TF_SetDevice(TF_OperationDescription *description, const char *device);
TF_CAPI_EXPORT void TF_ColocateWith(TF_OperationDescription *description, TF_Operation *operation);

TF_CAPI_EXPORT void TF_SetAttrString(TF_OperationDescription *description, const char *attr_name, const void *value,
                                     size_t length);
TF_CAPI_EXPORT void TF_SetAttrStringList(TF_OperationDescription *description, const char *attr_name,
                                         const void *const *values, const size_t *lengths, int num_values);
TF_CAPI_EXPORT void TF_SetAttrInt(TF_OperationDescription *description, const char *attr_name, int64_t value);
TF_CAPI_EXPORT void TF_SetAttrIntList(TF_OperationDescription *description, const char *attr_name,
                                      const int64_t *values, int num_values);
TF_CAPI_EXPORT void TF_SetAttrFloat(TF_OperationDescription *description, const char *attr_name, float value);
TF_CAPI_EXPORT void TF_SetAttrFloatList(TF_OperationDescription *description, const char *attr_name,
                                        const float *values, int num_values);
TF_CAPI_EXPORT void TF_SetAttrBool(TF_OperationDescription *description, const char *attr_name, unsigned char value);
TF_CAPI_EXPORT void TF_SetAttrBoolList(TF_OperationDescription *description, const char *attr_name,
                                       const unsigned char *values, int num_values);
TF_CAPI_EXPORT void TF_SetAttrType(TF_OperationDescription *description, const char *attr_name, TF_DataType value);
TF_CAPI_EXPORT void TF_SetAttrTypeList(TF_OperationDescription *description, const char *attr_name,
                                       const TF_DataType *values, int num_values);
TF_CAPI_EXPORT void TF_SetAttrTensor(TF_OperationDescription *description, const char *attr_name, TF_Tensor *value,
                                     TF_Status *status);
TF_CAPI_EXPORT void TF_SetAttrTensorList(TF_OperationDescription *description, const char *attr_name,
                                         TF_Tensor *const *values, int num_values, TF_Status *status);

// An unknown rank or dimension is -1.
TF_CAPI_EXPORT void TF_SetAttrShape(TF_OperationDescription *description, const char *attr_name, const int64_t *dims,
                                    int num_dims);
TF_CAPI_EXPORT void TF_SetAttrShapeList(TF_OperationDescription *description, const char *attr_name,
                                        const int64_t *const *dims, const int *num_dims, int num_shapes);

// One of the graph's functions, by name.
TF_CAPI_EXPORT void TF_SetAttrFuncName(TF_OperationDescription *description, const char *attr_name, const char *name,
                                       size_t length);

// In a graph that is to become a function: the value of that function's attribute `placeholder`.
TF_CAPI_EXPORT void TF_SetAttrPlaceholder(TF_OperationDescription *description, const char *attr_name,
                                          const char *placeholder);

// From serialized TensorShapeProtos, and from a serialized AttrValue.
TF_CAPI_EXPORT void TF_SetAttrTensorShapeProto(TF_OperationDescription *description, const char *attr_name,
                                               const void *proto, size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT void TF_SetAttrTensorShapeProtoList(TF_OperationDescription *description, const char *attr_name,
                                                   const void *const *protos, const size_t *proto_lengths,
                                                   int num_shapes, TF_Status *status);
TF_CAPI_EXPORT void TF_SetAttrValueProto(TF_OperationDescription *description, const char *attr_name, const void *proto,
                                         size_t proto_length, TF_Status *status);

// --- Reading an operation ---
//
// A call that fills an array writes no more than there is room for. If it returns a count, that is of all that there
// are.

// The text is valid as long as the operation.
TF_CAPI_EXPORT const char *TF_OperationName(TF_Operation *operation);
TF_CAPI_EXPORT const char *TF_OperationOpType(TF_Operation *operation);
TF_CAPI_EXPORT const char *TF_OperationDevice(TF_Operation *operation);

// Of an op that the library lacks, only the outputs that the graph uses or describes are counted, and their type is 0.
TF_CAPI_EXPORT int TF_OperationNumInputs(TF_Operation *operation);
TF_CAPI_EXPORT int TF_OperationNumOutputs(TF_Operation *operation);
TF_CAPI_EXPORT TF_DataType TF_OperationInputType(TF_Input input);
TF_CAPI_EXPORT TF_DataType TF_OperationOutputType(TF_Output output);

// How many tensors a named input or output of the op's signature stands for.
TF_CAPI_EXPORT int TF_OperationInputListLength(TF_Operation *operation, const char *arg_name, TF_Status *status);
TF_CAPI_EXPORT int TF_OperationOutputListLength(TF_Operation *operation, const char *arg_name, TF_Status *status);

// What feeds one input, and what feeds each.
TF_CAPI_EXPORT TF_Output TF_OperationInput(TF_Input input);
TF_CAPI_EXPORT void TF_OperationAllInputs(TF_Operation *operation, TF_Output *inputs, int max_inputs);

// The inputs that an output feeds.
TF_CAPI_EXPORT int TF_OperationOutputNumConsumers(TF_Output output);
TF_CAPI_EXPORT int TF_OperationOutputConsumers(TF_Output output, TF_Input *consumers, int max_consumers);

// The operations that this one waits for, and those that wait for it.
TF_CAPI_EXPORT int TF_OperationNumControlInputs(TF_Operation *operation);
TF_CAPI_EXPORT int TF_OperationGetControlInputs(TF_Operation *operation, TF_Operation **control_inputs,
                                                int max_control_inputs);
TF_CAPI_EXPORT int TF_OperationNumControlOutputs(TF_Operation *operation);
TF_CAPI_EXPORT int TF_OperationGetControlOutputs(TF_Operation *operation, TF_Operation **control_outputs,
                                                 int max_control_outputs);

TF_CAPI_EXPORT void TF_OperationToNodeDef(TF_Operation *operation, TF_Buffer *node_def, TF_Status *status);

// --- Reading an operation's attributes. One that is missing, or of another kind, is an error ---

typedef struct TF_AttrMetadata {
  unsigned char is_list;
  int64_t list_size;  // -1 unless it is a list
  TF_AttrType type;   // of a list, that of its items
  // The bytes of a string, or the rank of a shape; for a list, their sum. -1 for an unknown rank and for other kinds.
  int64_t total_size;
} TF_AttrMetadata;

TF_CAPI_EXPORT TF_AttrMetadata TF_OperationGetAttrMetadata(TF_Operation *operation, const char *attr_name,
                                                           TF_Status *status);

// The attributes by position. A name is written without a NUL, and takes TF_OperationGetAttrNameLength bytes.
TF_CAPI_EXPORT int TF_OperationGetNumAttrs(TF_Operation *operation);
TF_CAPI_EXPORT int TF_OperationGetAttrNameLength(TF_Operation *operation, int index);
TF_CAPI_EXPORT void TF_OperationGetAttrName(TF_Operation *operation, int index, char *name, TF_Status *status);

// Writes up to `max_length` bytes, without a NUL.
TF_CAPI_EXPORT void TF_OperationGetAttrString(TF_Operation *operation, const char *attr_name, void *value,
                                              size_t max_length, TF_Status *status);

// The strings are written to `storage`, which needs `total_size` bytes, and `values` point into it.
TF_CAPI_EXPORT void TF_OperationGetAttrStringList(TF_Operation *operation, const char *attr_name, void **values,
                                                  size_t *lengths, int max_values, void *storage, size_t storage_size,
                                                  TF_Status *status);

TF_CAPI_EXPORT void TF_OperationGetAttrInt(TF_Operation *operation, const char *attr_name, int64_t *value,
                                           TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrIntList(TF_Operation *operation, const char *attr_name, int64_t *values,
                                               int max_values, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrFloat(TF_Operation *operation, const char *attr_name, float *value,
                                             TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrFloatList(TF_Operation *operation, const char *attr_name, float *values,
                                                 int max_values, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrBool(TF_Operation *operation, const char *attr_name, unsigned char *value,
                                            TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrBoolList(TF_Operation *operation, const char *attr_name, unsigned char *values,
                                                int max_values, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrType(TF_Operation *operation, const char *attr_name, TF_DataType *value,
                                            TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrTypeList(TF_Operation *operation, const char *attr_name, TF_DataType *values,
                                                int max_values, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrShape(TF_Operation *operation, const char *attr_name, int64_t *dims,
                                             int num_dims, TF_Status *status);

// The dimensions are written to `storage`, which needs `total_size` items, and `dims` point into it.
TF_CAPI_EXPORT void TF_OperationGetAttrShapeList(TF_Operation *operation, const char *attr_name, int64_t **dims,
                                                 int *num_dims, int num_shapes, int64_t *storage, int storage_size,
                                                 TF_Status *status);

// These give new tensors.
TF_CAPI_EXPORT void TF_OperationGetAttrTensor(TF_Operation *operation, const char *attr_name, TF_Tensor **value,
                                              TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrTensorList(TF_Operation *operation, const char *attr_name, TF_Tensor **values,
                                                  int max_values, TF_Status *status);

// As serialized TensorShapeProtos, of which the list form gives new buffers, and as a serialized AttrValue.
TF_CAPI_EXPORT void TF_OperationGetAttrTensorShapeProto(TF_Operation *operation, const char *attr_name,
                                                        TF_Buffer *value, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrTensorShapeProtoList(TF_Operation *operation, const char *attr_name,
                                                            TF_Buffer **values, int max_values, TF_Status *status);
TF_CAPI_EXPORT void TF_OperationGetAttrValueProto(TF_Operation *operation, const char *attr_name, TF_Buffer *value,
                                                  TF_Status *status);

// --- Changing an operation. Sessions see the change from their next run ---

// Feeds `input` from `source`, which must have the same type.
TF_CAPI_EXPORT void TF_UpdateEdge(TF_Graph *graph, TF_Output source, TF_Input input, TF_Status *status);

// Gives a While operation one more input. Set its attribute T to match first.
TF_CAPI_EXPORT void TF_AddWhileInputHack(TF_Graph *graph, TF_Output source, TF_Operation *loop, TF_Status *status);

TF_CAPI_EXPORT void TF_AddOperationControlInput(TF_Graph *graph, TF_Operation *operation, TF_Operation *input);
TF_CAPI_EXPORT void TF_RemoveAllControlInputs(TF_Graph *graph, TF_Operation *operation);

// The value is a serialized AttrValue. A change may add outputs, but may not take any away or change their types.
TF_CAPI_EXPORT void TF_SetAttr(TF_Graph *graph, TF_Operation *operation, const char *attr_name, TF_Buffer *value,
                               TF_Status *status);
TF_CAPI_EXPORT void TF_ClearAttr(TF_Graph *graph, TF_Operation *operation, const char *attr_name, TF_Status *status);

TF_CAPI_EXPORT void TF_SetRequestedDevice(TF_Graph *graph, TF_Operation *operation, const char *device);

// A serialized FullTypeDef, which the graph only keeps.
TF_CAPI_EXPORT void TF_SetFullType(TF_Graph *graph, TF_Operation *operation, const TF_Buffer *full_type);

// --- Importing a GraphDef ---
//
// An import adds all of the GraphDef or none of it. Ops that the library lacks are imported too, and are refused when a
// run needs them.

typedef struct TF_ImportGraphDefOptions TF_ImportGraphDefOptions;
typedef struct TF_ImportGraphDefResults TF_ImportGraphDefResults;

// NULL when memory runs out.
TF_CAPI_EXPORT TF_ImportGraphDefOptions *TF_NewImportGraphDefOptions(void);
TF_CAPI_EXPORT void TF_DeleteImportGraphDefOptions(TF_ImportGraphDefOptions *options);

// Each imported name becomes "prefix/name".
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsSetPrefix(TF_ImportGraphDefOptions *options, const char *prefix);

// For the nodes that name no device.
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsSetDefaultDevice(TF_ImportGraphDefOptions *options, const char *device);

// Whether a name, or the prefix, that the graph has already gets a suffix such as "_1". Otherwise a name that is taken
// is an error.
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsSetUniquifyNames(TF_ImportGraphDefOptions *options, unsigned char uniquify);
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsSetUniquifyPrefix(TF_ImportGraphDefOptions *options,
                                                              unsigned char uniquify);

// Imported nodes that read that output of the GraphDef, or wait for that node, use one of the graph's in its place.
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsAddInputMapping(TF_ImportGraphDefOptions *options, const char *name,
                                                            int index, TF_Output replacement);
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsRemapControlDependency(TF_ImportGraphDefOptions *options, const char *name,
                                                                   TF_Operation *replacement);

// Every imported node waits for this operation.
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsAddControlDependency(TF_ImportGraphDefOptions *options,
                                                                 TF_Operation *operation);

// Ask for outputs and operations, by their names in the GraphDef, and count those asked for.
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsAddReturnOutput(TF_ImportGraphDefOptions *options, const char *name,
                                                            int index);
TF_CAPI_EXPORT void TF_ImportGraphDefOptionsAddReturnOperation(TF_ImportGraphDefOptions *options, const char *name);
TF_CAPI_EXPORT int TF_ImportGraphDefOptionsNumReturnOutputs(const TF_ImportGraphDefOptions *options);
TF_CAPI_EXPORT int TF_ImportGraphDefOptionsNumReturnOperations(const TF_ImportGraphDefOptions *options);

TF_CAPI_EXPORT void TF_GraphImportGraphDef(TF_Graph *graph, const TF_Buffer *graph_def,
                                           const TF_ImportGraphDefOptions *options, TF_Status *status);

// `num_return_outputs` must be the number asked for, and no operations may have been.
TF_CAPI_EXPORT void TF_GraphImportGraphDefWithReturnOutputs(TF_Graph *graph, const TF_Buffer *graph_def,
                                                            const TF_ImportGraphDefOptions *options,
                                                            TF_Output *return_outputs, int num_return_outputs,
                                                            TF_Status *status);

TF_CAPI_EXPORT TF_ImportGraphDefResults *TF_GraphImportGraphDefWithResults(TF_Graph *graph, const TF_Buffer *graph_def,
                                                                           const TF_ImportGraphDefOptions *options,
                                                                           TF_Status *status);
TF_CAPI_EXPORT void TF_DeleteImportGraphDefResults(TF_ImportGraphDefResults *results);

// The arrays that these three give belong to the results. The last lists the mappings that name nothing in the
// GraphDef.
TF_CAPI_EXPORT void TF_ImportGraphDefResultsReturnOutputs(TF_ImportGraphDefResults *results, int *num_outputs,
                                                          TF_Output **outputs);
TF_CAPI_EXPORT void TF_ImportGraphDefResultsReturnOperations(TF_ImportGraphDefResults *results, int *num_operations,
                                                             TF_Operation ***operations);
TF_CAPI_EXPORT void TF_ImportGraphDefResultsMissingUnusedInputMappings(TF_ImportGraphDefResults *results,
                                                                       int *num_mappings, const char ***names,
                                                                       int **indexes);

// --- Functions ---

typedef struct TF_FunctionOptions TF_FunctionOptions;

// Makes a function of `operations`, or with `num_operations` -1 of all but those whose outputs are in `inputs`. Each
// tensor that they read must come from one of them or from `inputs`. `output_names` and `description` may be NULL, and
// `options` is unused. `append_hash` adds a hash of the definition to the name.
TF_CAPI_EXPORT TF_Function *TF_GraphToFunction(const TF_Graph *graph, const char *name, unsigned char append_hash,
                                               int num_operations, const TF_Operation *const *operations,
                                               int num_inputs, const TF_Output *inputs, int num_outputs,
                                               const TF_Output *outputs, const char *const *output_names,
                                               const TF_FunctionOptions *options, const char *description,
                                               TF_Status *status);

// The same, with operations that run in each call whether or not an output needs them.
TF_CAPI_EXPORT TF_Function *TF_GraphToFunctionWithControlOutputs(
    const TF_Graph *graph, const char *name, unsigned char append_hash, int num_operations,
    const TF_Operation *const *operations, int num_inputs, const TF_Output *inputs, int num_outputs,
    const TF_Output *outputs, const char *const *output_names, int num_control_outputs,
    const TF_Operation *const *control_outputs, const char *const *control_output_names,
    const TF_FunctionOptions *options, const char *description, TF_Status *status);

// From and to a serialized FunctionDef.
TF_CAPI_EXPORT TF_Function *TF_FunctionImportFunctionDef(const void *proto, size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT void TF_FunctionToFunctionDef(TF_Function *function, TF_Buffer *function_def, TF_Status *status);
TF_CAPI_EXPORT void TF_DeleteFunction(TF_Function *function);

// The text is valid as long as the function.
TF_CAPI_EXPORT const char *TF_FunctionName(TF_Function *function);

// The function's own attributes, as serialized AttrValues.
TF_CAPI_EXPORT void TF_FunctionSetAttrValueProto(TF_Function *function, const char *attr_name, const void *proto,
                                                 size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT void TF_FunctionGetAttrValueProto(TF_Function *function, const char *attr_name, TF_Buffer *value,
                                                 TF_Status *status);

// Adds a copy to the graph, where its name is then an op type. Adding it again does nothing, and a different function
// of that name is refused. `gradient`, which may be NULL, is added too, and recorded as its gradient.
TF_CAPI_EXPORT void TF_GraphCopyFunction(TF_Graph *graph, const TF_Function *function, const TF_Function *gradient,
                                         TF_Status *status);

// The second gives new tickets, for the caller to delete, and returns how many it wrote.
TF_CAPI_EXPORT int TF_GraphNumFunctions(TF_Graph *graph);
TF_CAPI_EXPORT int TF_GraphGetFunctions(TF_Graph *graph, TF_Function **functions, int max_functions, TF_Status *status);

// --- Loops ---

// cffi cannot return a struct that has const members.
#ifdef PT_CFFI_MODULE
#define TF_FIXED
#else
#define TF_FIXED const
#endif

// A loop in the making. The caller builds its test and its body in the two graphs, from their inputs, and sets
// `cond_output` (a scalar bool), `body_outputs` (one for each input) and `name`.
typedef struct TF_WhileParams {
  TF_FIXED int ninputs;
  TF_Graph *TF_FIXED cond_graph;
  const TF_Output *TF_FIXED cond_inputs;
  TF_Output cond_output;
  TF_Graph *TF_FIXED body_graph;
  const TF_Output *TF_FIXED body_inputs;
  TF_Output *TF_FIXED body_outputs;
  const char *name;
} TF_WhileParams;

#undef TF_FIXED

// `inputs` are the first values of the loop's variables. After a success, call one of the next two.
TF_CAPI_EXPORT TF_WhileParams TF_NewWhile(TF_Graph *graph, TF_Output *inputs, int num_inputs, TF_Status *status);

// Adds a While operation, and writes the last values to `outputs`. Like TF_AbortWhile, it frees all that `params`
// holds.
TF_CAPI_EXPORT void TF_FinishWhile(const TF_WhileParams *params, TF_Status *status, TF_Output *outputs);
TF_CAPI_EXPORT void TF_AbortWhile(const TF_WhileParams *params);

// --- Gradients ---

// Adds operations that give, in `dy`, the gradient of the sum of all `y` with respect to each `x`. `dx` holds a weight
// for each `y`, or is NULL for ones. Their names begin with "gradients", or with `prefix`, which must be unused.
TF_CAPI_EXPORT void TF_AddGradients(TF_Graph *graph, TF_Output *y, int ny, TF_Output *x, int nx, TF_Output *dx,
                                    TF_Status *status, TF_Output *dy);
TF_CAPI_EXPORT void TF_AddGradientsWithPrefix(TF_Graph *graph, const char *prefix, TF_Output *y, int ny, TF_Output *x,
                                              int nx, TF_Output *dx, TF_Status *status, TF_Output *dy);

// --- Sessions ---

typedef struct TF_SessionOptions TF_SessionOptions;
typedef struct TF_Session TF_Session;

// NULL when memory runs out.
TF_CAPI_EXPORT TF_SessionOptions *TF_NewSessionOptions(void);
TF_CAPI_EXPORT void TF_DeleteSessionOptions(TF_SessionOptions *options);

// From a serialized ConfigProto.
TF_CAPI_EXPORT void TF_SetConfig(TF_SessionOptions *options, const void *proto, size_t proto_length, TF_Status *status);

// Sessions run in this process, so the target must be empty.
TF_CAPI_EXPORT void TF_SetTarget(TF_SessionOptions *options, const char *target);

// A session holds its graph, and the values of that graph's variables.
TF_CAPI_EXPORT TF_Session *TF_NewSession(TF_Graph *graph, const TF_SessionOptions *options, TF_Status *status);

// Imports the MetaGraph that has just these tags into `graph`, restores its variables and runs its init op.
// `run_options` may be NULL, and so may `meta_graph_def`, which receives the serialized MetaGraphDef.
TF_CAPI_EXPORT TF_Session *TF_LoadSessionFromSavedModel(const TF_SessionOptions *options, const TF_Buffer *run_options,
                                                        const char *export_dir, const char *const *tags, int num_tags,
                                                        TF_Graph *graph, TF_Buffer *meta_graph_def, TF_Status *status);

// Feeds `inputs`, runs what `outputs` and `targets` need, and gives a new tensor for each output, or NULL after a
// failure. `run_options` and `run_metadata` may be NULL. Many threads may run one session at once.
TF_CAPI_EXPORT void TF_SessionRun(TF_Session *session, const TF_Buffer *run_options, const TF_Output *inputs,
                                  TF_Tensor *const *input_values, int num_inputs, const TF_Output *outputs,
                                  TF_Tensor **output_values, int num_outputs, const TF_Operation *const *targets,
                                  int num_targets, TF_Buffer *run_metadata, TF_Status *status);

// A partial run is one run in several calls. The setup names all that they will feed, fetch and target.
TF_CAPI_EXPORT void TF_SessionPRunSetup(TF_Session *session, const TF_Output *inputs, int num_inputs,
                                        const TF_Output *outputs, int num_outputs, const TF_Operation *const *targets,
                                        int num_targets, const char **handle, TF_Status *status);
TF_CAPI_EXPORT void TF_SessionPRun(TF_Session *session, const char *handle, const TF_Output *inputs,
                                   TF_Tensor *const *input_values, int num_inputs, const TF_Output *outputs,
                                   TF_Tensor **output_values, int num_outputs, const TF_Operation *const *targets,
                                   int num_targets, TF_Status *status);
TF_CAPI_EXPORT void TF_DeletePRunHandle(const char *handle);

TF_CAPI_EXPORT TF_DeviceList *TF_SessionListDevices(TF_Session *session, TF_Status *status);

// Never needed: each run sees the graph as it is then.
TF_CAPI_EXPORT void TF_ExtendSession(TF_Session *session, TF_Status *status);

// A closed session refuses to run, and still has to be deleted.
TF_CAPI_EXPORT void TF_CloseSession(TF_Session *session, TF_Status *status);
TF_CAPI_EXPORT void TF_DeleteSession(TF_Session *session, TF_Status *status);

// --- The older form of a session, which has a graph of its own and names tensors as "node:0" ---

typedef struct TF_DeprecatedSession TF_DeprecatedSession;

TF_CAPI_EXPORT TF_DeprecatedSession *TF_NewDeprecatedSession(const TF_SessionOptions *options, TF_Status *status);
TF_CAPI_EXPORT void TF_CloseDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status);
TF_CAPI_EXPORT void TF_DeleteDeprecatedSession(TF_DeprecatedSession *session, TF_Status *status);
TF_CAPI_EXPORT TF_DeviceList *TF_DeprecatedSessionListDevices(TF_DeprecatedSession *session, TF_Status *status);

// Adds the nodes of a serialized GraphDef.
TF_CAPI_EXPORT void TF_ExtendGraph(TF_DeprecatedSession *session, const void *proto, size_t proto_length,
                                   TF_Status *status);

TF_CAPI_EXPORT void TF_Run(TF_DeprecatedSession *session, const TF_Buffer *run_options, const char **input_names,
                           TF_Tensor **inputs, int num_inputs, const char **output_names, TF_Tensor **outputs,
                           int num_outputs, const char **target_names, int num_targets, TF_Buffer *run_metadata,
                           TF_Status *status);
TF_CAPI_EXPORT void TF_PRunSetup(TF_DeprecatedSession *session, const char **input_names, int num_inputs,
                                 const char **output_names, int num_outputs, const char **target_names, int num_targets,
                                 const char **handle, TF_Status *status);
TF_CAPI_EXPORT void TF_PRun(TF_DeprecatedSession *session, const char *handle, const char **input_names,
                            TF_Tensor **inputs, int num_inputs, const char **output_names, TF_Tensor **outputs,
                            int num_outputs, const char **target_names, int num_targets, TF_Status *status);

// --- The names that a binding gives to ops ---

typedef struct TF_ApiDefMap TF_ApiDefMap;

// From a serialized OpList, such as TF_GetAllOpList gives.
TF_CAPI_EXPORT TF_ApiDefMap *TF_NewApiDefMap(TF_Buffer *op_list, TF_Status *status);
TF_CAPI_EXPORT void TF_DeleteApiDefMap(TF_ApiDefMap *map);

// A serialized ApiDef, in which the op, its arguments and its attributes keep their own names.
TF_CAPI_EXPORT TF_Buffer *TF_ApiDefMapGet(TF_ApiDefMap *map, const char *name, size_t name_length, TF_Status *status);

// --- Out of scope. Each call that takes a status answers TF_UNIMPLEMENTED, with the reason ---

// Clusters.
typedef struct TF_Server TF_Server;

TF_CAPI_EXPORT TF_Server *TF_NewServer(const void *proto, size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT void TF_ServerStart(TF_Server *server, TF_Status *status);
TF_CAPI_EXPORT void TF_ServerStop(TF_Server *server, TF_Status *status);
TF_CAPI_EXPORT void TF_ServerJoin(TF_Server *server, TF_Status *status);
TF_CAPI_EXPORT const char *TF_ServerTarget(TF_Server *server);
TF_CAPI_EXPORT void TF_DeleteServer(TF_Server *server);
TF_CAPI_EXPORT void TF_Reset(const TF_SessionOptions *options, const char **containers, int num_containers,
                             TF_Status *status);

// Plug-in libraries.
typedef struct TF_Library TF_Library;

TF_CAPI_EXPORT TF_Library *TF_LoadLibrary(const char *filename, TF_Status *status);
TF_CAPI_EXPORT TF_Buffer TF_GetOpList(TF_Library *library);
TF_CAPI_EXPORT void TF_DeleteLibraryHandle(TF_Library *library);
TF_CAPI_EXPORT void TF_RegisterFilesystemPlugin(const char *filename, TF_Status *status);

// Protobuf's C++ objects, and its text format.
TF_CAPI_EXPORT TF_ImportGraphDefResults *TF_GraphImportGraphDefWithResultsNoSerialization(
    TF_Graph *graph, const TF_Buffer *graph_def, const TF_ImportGraphDefOptions *options, TF_Status *status);
TF_CAPI_EXPORT void TF_ApiDefMapPut(TF_ApiDefMap *map, const char *text, size_t text_length, TF_Status *status);

#ifdef __cplusplus
}
#endif

#endif  // TENSORFLOW_C_C_API_H_
