// More of the eager API: executors, cancellation, device memory, custom devices, packed handles and metrics.
//
// tensorflow/c/c_api.h states the rules for statuses, ownership, bad tickets and sentinels.
#ifndef TENSORFLOW_C_EAGER_C_API_EXPERIMENTAL_H_
#define TENSORFLOW_C_EAGER_C_API_EXPERIMENTAL_H_

#include <stdbool.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/c_api_macros.h"
#include "tensorflow/c/eager/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

// --- Ops and their attributes ---

// Turns `op` into a new op of that name, with no inputs or attributes. `device_name` may be NULL.
TF_CAPI_EXPORT void TFE_OpReset(TFE_Op *op, const char *op_name, const char *device_name, TF_Status *status);

// Sets an attribute from a serialized tensorflow.AttrValue.
TF_CAPI_EXPORT void TFE_OpSetAttrValueProto(const TFE_Op *op, const char *attr_name, const void *proto,
                                            size_t proto_length, TF_Status *status);

// All of an op's attributes, for handing on to another op.
typedef struct TFE_OpAttrs TFE_OpAttrs;

// The result is borrowed, and valid while the op lives. NULL for a bad ticket.
TF_CAPI_EXPORT const TFE_OpAttrs *TFE_OpGetAttrs(const TFE_Op *op);

// Copies each attribute that `op` has not set.
TF_CAPI_EXPORT void TFE_OpAddAttrs(TFE_Op *op, const TFE_OpAttrs *attrs);

// As a serialized tensorflow.NameAttrList, with the op's name.
TF_CAPI_EXPORT void TFE_OpAttrsSerialize(const TFE_OpAttrs *attrs, TF_Buffer *buffer, TF_Status *status);

// --- Contexts ---

// Whether TFE_OpSetDevice leaves an op to be placed with its inputs when it is given a device that the context lacks.
// It is an error by default.
TF_CAPI_EXPORT void TFE_ContextSetSoftDevicePlacement(TFE_Context *context, unsigned char enable, TF_Status *status);

// The part of a full device name that names this process, as text.
TF_CAPI_EXPORT void TFE_HostAddressSpace(TFE_Context *context, TF_Buffer *buffer);

// 0, as for every context that is in no cluster.
TF_CAPI_EXPORT uint64_t TFE_GetContextId(TFE_Context *context);

// One of the context's functions: as a serialized FunctionDef, and as a new ticket.
TF_CAPI_EXPORT void TFE_ContextGetFunctionDef(TFE_Context *context, const char *name, TF_Buffer *buffer,
                                              TF_Status *status);
TF_CAPI_EXPORT TF_Function *TFE_ContextGetFunction(TFE_Context *context, const char *name, TF_Status *status);

// A serialized GraphDebugInfo, which is empty: functions keep no stack traces.
TF_CAPI_EXPORT void TFE_ContextGetGraphDebugInfo(TFE_Context *context, const char *name, TF_Buffer *buffer,
                                                 TF_Status *status);

// Accepted, and have no effect: the library never prints, collects no graphs, and has one way to run an op.
TF_CAPI_EXPORT void TFE_ContextSetLogDevicePlacement(TFE_Context *context, unsigned char enable, TF_Status *status);
TF_CAPI_EXPORT void TFE_ContextEnableGraphCollection(TFE_Context *context);
TF_CAPI_EXPORT void TFE_ContextDisableGraphCollection(TFE_Context *context);
TF_CAPI_EXPORT void TFE_ContextSetRunEagerOpAsFunction(TFE_Context *context, unsigned char enable, TF_Status *status);
TF_CAPI_EXPORT void TFE_ContextOptionsSetTfrt(TFE_ContextOptions *options, bool use_tfrt);

// --- Tensors ---

// TF_AllocateTensor and TFE_NewTensorHandle, with a context and a status.
TF_CAPI_EXPORT TF_Tensor *TFE_AllocateHostTensor(TFE_Context *context, TF_DataType dtype, const int64_t *dims,
                                                 int num_dims, TF_Status *status);
TF_CAPI_EXPORT TFE_TensorHandle *TFE_NewTensorHandleFromTensor(TFE_Context *context, TF_Tensor *tensor,
                                                               TF_Status *status);

// The "CPU" and the 0 of a tensor on CPU:0. The text is valid as long as the handle.
TF_CAPI_EXPORT const char *TFE_TensorHandleDeviceType(TFE_TensorHandle *handle, TF_Status *status);
TF_CAPI_EXPORT int TFE_TensorHandleDeviceID(TFE_TensorHandle *handle, TF_Status *status);

// Waits for the value, and reports the failure of the op that was to make it.
TF_CAPI_EXPORT void TFE_TensorHandleGetStatus(TFE_TensorHandle *handle, TF_Status *status);

// --- Executors ---

// Runs ops in the order given: at once, or on a thread of its own if it is asynchronous.
typedef struct TFE_Executor TFE_Executor;

// TFE_Execute waits while `in_flight_limit` ops are queued; 0 leaves the limit to the library.
// `enable_streaming_enqueue` concerns remote devices, and is ignored. NULL when memory runs out.
TF_CAPI_EXPORT TFE_Executor *TFE_NewExecutor(bool is_async, bool enable_streaming_enqueue, int in_flight_limit);
TF_CAPI_EXPORT void TFE_DeleteExecutor(TFE_Executor *executor);

// False for a bad ticket.
TF_CAPI_EXPORT bool TFE_ExecutorIsAsync(TFE_Executor *executor);

// Waits for the ops queued so far, and reports the first failure among them.
TF_CAPI_EXPORT void TFE_ExecutorWaitForAllPendingNodes(TFE_Executor *executor, TF_Status *status);

// Forgets that failure. The results of the op that failed go on reporting it.
TF_CAPI_EXPORT void TFE_ExecutorClearError(TFE_Executor *executor);

// Chooses where the calling thread's ops in this context run.
TF_CAPI_EXPORT void TFE_ContextSetExecutorForThread(TFE_Context *context, TFE_Executor *executor);

// Returns a new ticket to that executor, for the caller to delete. NULL for a bad ticket.
TF_CAPI_EXPORT TFE_Executor *TFE_ContextGetExecutorForThread(TFE_Context *context);

// Waits for the ops queued so far on the context's executors, and reports the first failure among them. The
// executors then forget their failures.
TF_CAPI_EXPORT void TFE_ContextAsyncWait(TFE_Context *context, TF_Status *status);

// --- Cancellation. The calls that return bool give false for a bad ticket ---

typedef struct TFE_CancellationManager TFE_CancellationManager;
typedef int64_t TFE_CancellationToken;

typedef struct TFE_CancelCallback {
  void (*callback)(void *context);
  void *context;
} TFE_CancelCallback;

// NULL when memory runs out.
TF_CAPI_EXPORT TFE_CancellationManager *TFE_NewCancellationManager(void);
TF_CAPI_EXPORT void TFE_DeleteCancellationManager(TFE_CancellationManager *manager);

// Once the manager is cancelled, the op fails with TF_CANCELLED unless it has already started.
TF_CAPI_EXPORT void TFE_OpSetCancellationManager(TFE_Op *op, TFE_CancellationManager *manager, TF_Status *status);

// Cancels the manager for good, and runs each registered callback once, on the calling thread.
TF_CAPI_EXPORT void TFE_CancellationManagerStartCancel(TFE_CancellationManager *manager);

// Whether the callbacks are running now, and whether they have all run.
TF_CAPI_EXPORT bool TFE_CancellationManagerIsCancelling(TFE_CancellationManager *manager);
TF_CAPI_EXPORT bool TFE_CancellationManagerIsCancelled(TFE_CancellationManager *manager);

// A fresh token under which to register one callback; -1 for a bad ticket.
TF_CAPI_EXPORT TFE_CancellationToken TFE_CancellationManagerGetToken(TFE_CancellationManager *manager);

// Keeps a copy of `*callback`. False if cancellation has begun, and the callback then never runs.
TF_CAPI_EXPORT bool TFE_CancellationManagerRegisterCallback(TFE_CancellationManager *manager,
                                                            TFE_CancellationToken token,
                                                            const TFE_CancelCallback *callback,
                                                            const char *callback_name);

// Both remove a callback, or return false if cancellation has begun. In that case the first waits until the
// callbacks have run, and the second returns at once.
TF_CAPI_EXPORT bool TFE_CancellationManagerDeregisterCallback(TFE_CancellationManager *manager,
                                                              TFE_CancellationToken token);
TF_CAPI_EXPORT bool TFE_CancellationManagerTryDeregisterCallback(TFE_CancellationManager *manager,
                                                                 TFE_CancellationToken token);

// --- Device memory ---

// Wraps dense memory on a physical device without copying it. `deallocator` runs once: when the memory's
// last user goes, or before the call returns if it fails.
TF_CAPI_EXPORT TFE_TensorHandle *TFE_NewTensorHandleFromDeviceMemory(
    TFE_Context *context, const char *device_name, TF_DataType dtype, const int64_t *dims, int num_dims, void *data,
    size_t length, void (*deallocator)(void *data, size_t length, void *arg), void *deallocator_arg, TF_Status *status);

// Wait for the value, and give its address on the device and its size in bytes; NULL and 0 on failure. The
// address is valid while the handle lives. For a tensor on a custom device, it is the `data` that the tensor wraps.
TF_CAPI_EXPORT void *TFE_TensorHandleDevicePointer(TFE_TensorHandle *handle, TF_Status *status);
TF_CAPI_EXPORT size_t TFE_TensorHandleDeviceMemorySize(TFE_TensorHandle *handle, TF_Status *status);

// --- Custom devices ---

#define TFE_CUSTOM_DEVICE_VERSION 4

// The fields that C++ callers may leave unset start with the same values as in TensorFlow's header. C
// callers use a designated initializer, and set `version`.
#ifdef __cplusplus
#define TFE_FIELD_DEFAULT(value) = value
#else
#define TFE_FIELD_DEFAULT(value)
#endif

// A device that the caller implements. `device_info` is the pointer given at registration. The handles that
// a callback receives are borrowed, and those that it returns pass to the library.
typedef struct TFE_CustomDevice {
  int version TFE_FIELD_DEFAULT(TFE_CUSTOM_DEVICE_VERSION);

  TFE_TensorHandle *(*copy_tensor_to_device)(TFE_Context *context, TFE_TensorHandle *tensor, TF_Status *status,
                                             void *device_info);
  TFE_TensorHandle *(*copy_tensor_from_device)(TFE_Context *context, TFE_TensorHandle *tensor,
                                               const char *target_device_name, TF_Status *status, void *device_info);

  // Runs an op that is placed on the device or has an input there. The outputs work as in TFE_Execute.
  void (*execute)(const TFE_Op *op, int *num_outputs, TFE_TensorHandle **outputs, TF_Status *status, void *device_info);

  void (*delete_device)(void *device_info);

  // Optional. Serves TFE_CreatePackedTensorHandle for handles on the device, which is TF_UNIMPLEMENTED
  // without it.
  TFE_TensorHandle *(*pack)(TFE_Context *context, TFE_TensorHandle **handles, int num_handles, TF_Status *status,
                            void *device_info)TFE_FIELD_DEFAULT(nullptr);

  // Optional. Says whether an op with inputs on the device runs there, which is the default.
  bool (*shall_pin_to_this_device)(const TFE_Op *op, TF_Status *status) TFE_FIELD_DEFAULT(nullptr);
} TFE_CustomDevice;

// How the library learns about one tensor on a custom device. `data` is the pointer that the tensor wraps.
typedef struct TFE_CustomDeviceTensorHandleMethods {
  int version TFE_FIELD_DEFAULT(TFE_CUSTOM_DEVICE_VERSION);

  // The shape is asked for only when it is needed. A size of -1 is unknown.
  int (*num_dims)(void *data, TF_Status *status);
  int64_t (*dim)(void *data, int dim_index, TF_Status *status);

  void (*deallocator)(void *data);

  // Optional. Describes the value in a new buffer of text, without its shape or type.
  TF_Buffer *(*summarize)(void *data, TF_Status *status)TFE_FIELD_DEFAULT(nullptr);
} TFE_CustomDeviceTensorHandle;

#undef TFE_FIELD_DEFAULT

// Adds a device under an unused full name, such as "/job:localhost/replica:0/task:0/device:CUSTOM:0".
// `delete_device` runs once: when the device's last user goes, or before the call returns if it fails.
TF_CAPI_EXPORT void TFE_RegisterCustomDevice(TFE_Context *context, TFE_CustomDevice device, const char *device_name,
                                             void *device_info, TF_Status *status);

// False for a bad ticket.
TF_CAPI_EXPORT bool TFE_IsCustomDevice(TFE_Context *context, const char *device_name);

// Wraps `data` as a tensor on a custom device. `methods.deallocator` runs once: when the tensor's last user
// goes, or before the call returns if it fails.
TF_CAPI_EXPORT TFE_TensorHandle *TFE_NewCustomDeviceTensorHandle(TFE_Context *context, const char *device_name,
                                                                 TF_DataType dtype, void *data,
                                                                 TFE_CustomDeviceTensorHandle methods,
                                                                 TF_Status *status);

// --- Packed handles ---

// Returns one handle that stands for `*num_handles` others of one type and shape. An op that is given it
// uses the one on the device where it runs.
TF_CAPI_EXPORT TFE_TensorHandle *TFE_CreatePackedTensorHandle(TFE_Context *context, TFE_TensorHandle **handles,
                                                              int *num_handles, TF_Status *status);

// --- Metrics ---
//
// A metric has as many labels as the digit in its type's name, and a cell for each choice of their values. A cell is
// made on first need, starts at zero or empty, and is valid as long as its metric. Any thread may use one. Nothing is
// sent anywhere.

// Counters.
typedef struct TFE_MonitoringCounterCell TFE_MonitoringCounterCell;
TF_CAPI_EXPORT void TFE_MonitoringCounterCellIncrementBy(TFE_MonitoringCounterCell *cell, int64_t value);
TF_CAPI_EXPORT int64_t TFE_MonitoringCounterCellValue(TFE_MonitoringCounterCell *cell);

typedef struct TFE_MonitoringCounter0 TFE_MonitoringCounter0;
TF_CAPI_EXPORT TFE_MonitoringCounter0 *TFE_MonitoringNewCounter0(const char *name, TF_Status *status,
                                                                 const char *description);
TF_CAPI_EXPORT void TFE_MonitoringDeleteCounter0(TFE_MonitoringCounter0 *counter);
TF_CAPI_EXPORT TFE_MonitoringCounterCell *TFE_MonitoringGetCellCounter0(TFE_MonitoringCounter0 *counter);

typedef struct TFE_MonitoringCounter1 TFE_MonitoringCounter1;
TF_CAPI_EXPORT TFE_MonitoringCounter1 *TFE_MonitoringNewCounter1(const char *name, TF_Status *status,
                                                                 const char *description, const char *label1);
TF_CAPI_EXPORT void TFE_MonitoringDeleteCounter1(TFE_MonitoringCounter1 *counter);
TF_CAPI_EXPORT TFE_MonitoringCounterCell *TFE_MonitoringGetCellCounter1(TFE_MonitoringCounter1 *counter,
                                                                        const char *value1);

typedef struct TFE_MonitoringCounter2 TFE_MonitoringCounter2;
TF_CAPI_EXPORT TFE_MonitoringCounter2 *TFE_MonitoringNewCounter2(const char *name, TF_Status *status,
                                                                 const char *description, const char *label1,
                                                                 const char *label2);
TF_CAPI_EXPORT void TFE_MonitoringDeleteCounter2(TFE_MonitoringCounter2 *counter);
TF_CAPI_EXPORT TFE_MonitoringCounterCell *TFE_MonitoringGetCellCounter2(TFE_MonitoringCounter2 *counter,
                                                                        const char *value1, const char *value2);

// Gauges, which hold the value that was set last.
typedef struct TFE_MonitoringIntGaugeCell TFE_MonitoringIntGaugeCell;
TF_CAPI_EXPORT void TFE_MonitoringIntGaugeCellSet(TFE_MonitoringIntGaugeCell *cell, int64_t value);
TF_CAPI_EXPORT int64_t TFE_MonitoringIntGaugeCellValue(TFE_MonitoringIntGaugeCell *cell);

typedef struct TFE_MonitoringIntGauge0 TFE_MonitoringIntGauge0;
TF_CAPI_EXPORT TFE_MonitoringIntGauge0 *TFE_MonitoringNewIntGauge0(const char *name, TF_Status *status,
                                                                   const char *description);
TF_CAPI_EXPORT void TFE_MonitoringDeleteIntGauge0(TFE_MonitoringIntGauge0 *gauge);
TF_CAPI_EXPORT TFE_MonitoringIntGaugeCell *TFE_MonitoringGetCellIntGauge0(TFE_MonitoringIntGauge0 *gauge);

typedef struct TFE_MonitoringIntGauge1 TFE_MonitoringIntGauge1;
TF_CAPI_EXPORT TFE_MonitoringIntGauge1 *TFE_MonitoringNewIntGauge1(const char *name, TF_Status *status,
                                                                   const char *description, const char *label1);
TF_CAPI_EXPORT void TFE_MonitoringDeleteIntGauge1(TFE_MonitoringIntGauge1 *gauge);
TF_CAPI_EXPORT TFE_MonitoringIntGaugeCell *TFE_MonitoringGetCellIntGauge1(TFE_MonitoringIntGauge1 *gauge,
                                                                          const char *value1);

typedef struct TFE_MonitoringIntGauge2 TFE_MonitoringIntGauge2;
TF_CAPI_EXPORT TFE_MonitoringIntGauge2 *TFE_MonitoringNewIntGauge2(const char *name, TF_Status *status,
                                                                   const char *description, const char *label1,
                                                                   const char *label2);
TF_CAPI_EXPORT void TFE_MonitoringDeleteIntGauge2(TFE_MonitoringIntGauge2 *gauge);
TF_CAPI_EXPORT TFE_MonitoringIntGaugeCell *TFE_MonitoringGetCellIntGauge2(TFE_MonitoringIntGauge2 *gauge,
                                                                          const char *value1, const char *value2);

typedef struct TFE_MonitoringBoolGaugeCell TFE_MonitoringBoolGaugeCell;
TF_CAPI_EXPORT void TFE_MonitoringBoolGaugeCellSet(TFE_MonitoringBoolGaugeCell *cell, bool value);
TF_CAPI_EXPORT bool TFE_MonitoringBoolGaugeCellValue(TFE_MonitoringBoolGaugeCell *cell);

typedef struct TFE_MonitoringBoolGauge0 TFE_MonitoringBoolGauge0;
TF_CAPI_EXPORT TFE_MonitoringBoolGauge0 *TFE_MonitoringNewBoolGauge0(const char *name, TF_Status *status,
                                                                     const char *description);
TF_CAPI_EXPORT void TFE_MonitoringDeleteBoolGauge0(TFE_MonitoringBoolGauge0 *gauge);
TF_CAPI_EXPORT TFE_MonitoringBoolGaugeCell *TFE_MonitoringGetCellBoolGauge0(TFE_MonitoringBoolGauge0 *gauge);

typedef struct TFE_MonitoringBoolGauge1 TFE_MonitoringBoolGauge1;
TF_CAPI_EXPORT TFE_MonitoringBoolGauge1 *TFE_MonitoringNewBoolGauge1(const char *name, TF_Status *status,
                                                                     const char *description, const char *label1);
TF_CAPI_EXPORT void TFE_MonitoringDeleteBoolGauge1(TFE_MonitoringBoolGauge1 *gauge);
TF_CAPI_EXPORT TFE_MonitoringBoolGaugeCell *TFE_MonitoringGetCellBoolGauge1(TFE_MonitoringBoolGauge1 *gauge,
                                                                            const char *value1);

typedef struct TFE_MonitoringBoolGauge2 TFE_MonitoringBoolGauge2;
TF_CAPI_EXPORT TFE_MonitoringBoolGauge2 *TFE_MonitoringNewBoolGauge2(const char *name, TF_Status *status,
                                                                     const char *description, const char *label1,
                                                                     const char *label2);
TF_CAPI_EXPORT void TFE_MonitoringDeleteBoolGauge2(TFE_MonitoringBoolGauge2 *gauge);
TF_CAPI_EXPORT TFE_MonitoringBoolGaugeCell *TFE_MonitoringGetCellBoolGauge2(TFE_MonitoringBoolGauge2 *gauge,
                                                                            const char *value1, const char *value2);

typedef struct TFE_MonitoringStringGaugeCell TFE_MonitoringStringGaugeCell;
TF_CAPI_EXPORT void TFE_MonitoringStringGaugeCellSet(TFE_MonitoringStringGaugeCell *cell, const char *value);
TF_CAPI_EXPORT void TFE_MonitoringStringGaugeCellValue(TFE_MonitoringStringGaugeCell *cell, TF_Buffer *buffer);

typedef struct TFE_MonitoringStringGauge0 TFE_MonitoringStringGauge0;
TF_CAPI_EXPORT TFE_MonitoringStringGauge0 *TFE_MonitoringNewStringGauge0(const char *name, TF_Status *status,
                                                                         const char *description);
TF_CAPI_EXPORT void TFE_MonitoringDeleteStringGauge0(TFE_MonitoringStringGauge0 *gauge);
TF_CAPI_EXPORT TFE_MonitoringStringGaugeCell *TFE_MonitoringGetCellStringGauge0(TFE_MonitoringStringGauge0 *gauge);

typedef struct TFE_MonitoringStringGauge1 TFE_MonitoringStringGauge1;
TF_CAPI_EXPORT TFE_MonitoringStringGauge1 *TFE_MonitoringNewStringGauge1(const char *name, TF_Status *status,
                                                                         const char *description, const char *label1);
TF_CAPI_EXPORT void TFE_MonitoringDeleteStringGauge1(TFE_MonitoringStringGauge1 *gauge);
TF_CAPI_EXPORT TFE_MonitoringStringGaugeCell *TFE_MonitoringGetCellStringGauge1(TFE_MonitoringStringGauge1 *gauge,
                                                                                const char *value1);

typedef struct TFE_MonitoringStringGauge2 TFE_MonitoringStringGauge2;
TF_CAPI_EXPORT TFE_MonitoringStringGauge2 *TFE_MonitoringNewStringGauge2(const char *name, TF_Status *status,
                                                                         const char *description, const char *label1,
                                                                         const char *label2);
TF_CAPI_EXPORT void TFE_MonitoringDeleteStringGauge2(TFE_MonitoringStringGauge2 *gauge);
TF_CAPI_EXPORT TFE_MonitoringStringGaugeCell *TFE_MonitoringGetCellStringGauge2(TFE_MonitoringStringGauge2 *gauge,
                                                                                const char *value1, const char *value2);

typedef struct TFE_MonitoringStringGauge3 TFE_MonitoringStringGauge3;
TF_CAPI_EXPORT TFE_MonitoringStringGauge3 *TFE_MonitoringNewStringGauge3(const char *name, TF_Status *status,
                                                                         const char *description, const char *label1,
                                                                         const char *label2, const char *label3);
TF_CAPI_EXPORT void TFE_MonitoringDeleteStringGauge3(TFE_MonitoringStringGauge3 *gauge);
TF_CAPI_EXPORT TFE_MonitoringStringGaugeCell *TFE_MonitoringGetCellStringGauge3(TFE_MonitoringStringGauge3 *gauge,
                                                                                const char *value1, const char *value2,
                                                                                const char *value3);

typedef struct TFE_MonitoringStringGauge4 TFE_MonitoringStringGauge4;
TF_CAPI_EXPORT TFE_MonitoringStringGauge4 *TFE_MonitoringNewStringGauge4(const char *name, TF_Status *status,
                                                                         const char *description, const char *label1,
                                                                         const char *label2, const char *label3,
                                                                         const char *label4);
TF_CAPI_EXPORT void TFE_MonitoringDeleteStringGauge4(TFE_MonitoringStringGauge4 *gauge);
TF_CAPI_EXPORT TFE_MonitoringStringGaugeCell *TFE_MonitoringGetCellStringGauge4(TFE_MonitoringStringGauge4 *gauge,
                                                                                const char *value1, const char *value2,
                                                                                const char *value3, const char *value4);

// Samplers, which count values in buckets. The limits between those are `scale`, `scale * growth_factor` and so on. The
// result is NULL unless they increase and number from 1 to 65,536.
typedef struct TFE_MonitoringBuckets TFE_MonitoringBuckets;
TF_CAPI_EXPORT TFE_MonitoringBuckets *TFE_MonitoringNewExponentialBuckets(double scale, double growth_factor,
                                                                          int bucket_count);
TF_CAPI_EXPORT void TFE_MonitoringDeleteBuckets(TFE_MonitoringBuckets *buckets);

// A cell's value is a serialized tensorflow.HistogramProto.
typedef struct TFE_MonitoringSamplerCell TFE_MonitoringSamplerCell;
TF_CAPI_EXPORT void TFE_MonitoringSamplerCellAdd(TFE_MonitoringSamplerCell *cell, double value);
TF_CAPI_EXPORT void TFE_MonitoringSamplerCellValue(TFE_MonitoringSamplerCell *cell, TF_Buffer *buffer);

typedef struct TFE_MonitoringSampler0 TFE_MonitoringSampler0;
TF_CAPI_EXPORT TFE_MonitoringSampler0 *TFE_MonitoringNewSampler0(const char *name, TFE_MonitoringBuckets *buckets,
                                                                 TF_Status *status, const char *description);
TF_CAPI_EXPORT void TFE_MonitoringDeleteSampler0(TFE_MonitoringSampler0 *sampler);
TF_CAPI_EXPORT TFE_MonitoringSamplerCell *TFE_MonitoringGetCellSampler0(TFE_MonitoringSampler0 *sampler);

typedef struct TFE_MonitoringSampler1 TFE_MonitoringSampler1;
TF_CAPI_EXPORT TFE_MonitoringSampler1 *TFE_MonitoringNewSampler1(const char *name, TFE_MonitoringBuckets *buckets,
                                                                 TF_Status *status, const char *description,
                                                                 const char *label1);
TF_CAPI_EXPORT void TFE_MonitoringDeleteSampler1(TFE_MonitoringSampler1 *sampler);
TF_CAPI_EXPORT TFE_MonitoringSamplerCell *TFE_MonitoringGetCellSampler1(TFE_MonitoringSampler1 *sampler,
                                                                        const char *value1);

typedef struct TFE_MonitoringSampler2 TFE_MonitoringSampler2;
TF_CAPI_EXPORT TFE_MonitoringSampler2 *TFE_MonitoringNewSampler2(const char *name, TFE_MonitoringBuckets *buckets,
                                                                 TF_Status *status, const char *description,
                                                                 const char *label1, const char *label2);
TF_CAPI_EXPORT void TFE_MonitoringDeleteSampler2(TFE_MonitoringSampler2 *sampler);
TF_CAPI_EXPORT TFE_MonitoringSamplerCell *TFE_MonitoringGetCellSampler2(TFE_MonitoringSampler2 *sampler,
                                                                        const char *value1, const char *value2);

// --- Out of scope. Each answers TF_UNIMPLEMENTED, with the reason ---

// XLA. Turning it off succeeds.
TF_CAPI_EXPORT void TFE_ContextSetJitCompileRewrite(TFE_Context *context, unsigned char enable, TF_Status *status);

// TensorFlow's other runtime, TFRT.
TF_CAPI_EXPORT void TFE_GetExecutedOpNames(TFE_Context *context, TF_Buffer *buffer, TF_Status *status);

// A context has its CPUs from the start: see TFE_ContextOptionsSetConfig. Asking for the number that it has succeeds.
TF_CAPI_EXPORT void TFE_SetLogicalCpuDevices(TFE_Context *context, int num_cpus, const char *prefix, TF_Status *status);

// Clusters.
TF_CAPI_EXPORT void TFE_ContextUpdateServerDef(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                               size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT void TFE_ContextUpdateServerDefWithTimeout(TFE_Context *context, int keep_alive_seconds,
                                                          const void *proto, size_t proto_length, int64_t timeout_ms,
                                                          TF_Status *status);
TF_CAPI_EXPORT void TFE_InitializeLocalOnlyContext(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                                   size_t proto_length, TF_Status *status);
TF_CAPI_EXPORT bool TFE_ContextCheckAlive(TFE_Context *context, const char *worker_name, TF_Status *status);
TF_CAPI_EXPORT void TFE_InsertConfigKeyValue(TFE_Context *context, const char *key, const char *value,
                                             TF_Status *status);
TF_CAPI_EXPORT void TFE_GetConfigKeyValue(TFE_Context *context, const char *key, int64_t timeout_ms, TF_Buffer *value,
                                          TF_Status *status);
TF_CAPI_EXPORT void TFE_DeleteConfigKeyValue(TFE_Context *context, const char *key, TF_Status *status);
TF_CAPI_EXPORT void TFE_ReportErrorToCluster(TFE_Context *context, int error_code, const char *error_message,
                                             TF_Status *status);
TF_CAPI_EXPORT void TFE_WaitAtBarrier(TFE_Context *context, const char *barrier_id, int64_t timeout_ms,
                                      TF_Status *status);
#ifdef __cplusplus
TF_CAPI_EXPORT void TFE_GetTaskStates(TFE_Context *context, const TF_Buffer &tasks, void *states, TF_Status *status);
#else
TF_CAPI_EXPORT void TFE_GetTaskStates(TFE_Context *context, const TF_Buffer *tasks, void *states, TF_Status *status);
#endif
TF_CAPI_EXPORT void TFE_ContextSetServerDefWithTimeout(TFE_Context *context, int keep_alive_seconds, const void *proto,
                                                       size_t proto_length, int64_t timeout_ms, TF_Status *status,
                                                       bool clear_existing_contexts);
TF_CAPI_EXPORT void TFE_ContextSetServerDefWithTimeoutAndRetries(TFE_Context *context, int keep_alive_seconds,
                                                                 const void *proto, size_t proto_length,
                                                                 int64_t timeout_ms, int retries, TF_Status *status,
                                                                 bool clear_existing_contexts);

#ifdef __cplusplus
}
#endif

#endif  // TENSORFLOW_C_EAGER_C_API_EXPERIMENTAL_H_
