/* What pytensor adds to libtensorflow's eager C API.
 *
 * The rules are those of the rest of the API. A call that can fail takes a TF_Status last, and sets it on
 * success too. Every returned handle is new and is the caller's to delete. A handle is a ticket, not an
 * address: using a deleted one gives TF_FAILED_PRECONDITION, and deleting it again does nothing. */
#ifndef PYTENSOR_H_
#define PYTENSOR_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/eager/c_api.h"
#include "tensorflow/c/eager/c_api_experimental.h"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(PT_CFFI_MODULE)
#define PT_DEPRECATED(advice) __attribute__((deprecated(advice)))
#else
#define PT_DEPRECATED(advice)
#endif

/* ---- Limits ---- */

#define PT_MAX_RANK 32
#define PT_MAX_ELEMENTS 0x100000000000000 /* 2^56, in a shape whose zero dimensions count as one */
#define PT_MAX_LIST_LENGTH 0x1000000      /* tensors in one op's inputs, or in its outputs */
#define PT_MAX_HANDLES 0x4000000          /* live at once */
#define PT_MAX_CPU_DEVICES 256            /* in one context */
#define PT_DEFAULT_QUEUE_LENGTH 256       /* kernels that wait in an executor */
#define PT_MAX_PROFILE_EVENTS 0x400000    /* in one profile */
#define PT_MAX_USER_OPS 1024
#define PT_MAX_INSTRUCTIONS 0x400000    /* in one function */
#define PT_MAX_CONSTANT_BYTES 0x4000000 /* of the tensors that a recording makes from data */
#define PT_MAX_SIGNATURES 1024          /* in one saved function */
#define PT_MAX_PLANS 8                  /* for one signature of a function; calls that need more run op by op */
#define PT_MAX_LOWERED_NODES 0x100000   /* that one run of a session needs, with its calls expanded */
#define PT_MAX_SWITCH_DEPTH 256         /* of a graph's conditionals within one another */
#define PT_MAX_SESSION_RUNS 64          /* kinds of run, by feeds, fetches and targets, that a session keeps ready */
#define PT_MAX_CALL_DEPTH 64            /* of functions that ops such as If and While run within one another */
#define PT_MAX_KEPT_BODIES 32           /* of loops and branches, whose plans a context keeps */
#define PT_MAX_FOLDED_BYTES 0x1000000   /* of the constants that one plan works out and keeps */
#define PT_MAX_TAPES 16                 /* recording at once on one thread */

/* ---- Errors ---- */

/* Narrows a TF_Code, so that a binding can raise its language's usual exception. */
typedef enum PT_Cause {
  PT_CAUSE_NONE = 0,
  PT_CAUSE_CLOSED = 1, /* a deleted, NULL or wrong-kind handle */
  PT_CAUSE_DTYPE = 2,
  PT_CAUSE_INDEX = 3,
  PT_CAUSE_OVERFLOW = 4,
  PT_CAUSE_ZERO_DIVISION = 5,
  PT_CAUSE_AXIS = 6,
  PT_CAUSE_TRACKED_WRITE = 7, /* an in-place write that gradients could not follow */
  PT_CAUSE_LINALG = 8         /* a matrix that is singular or not positive definite, or that did not converge */
} PT_Cause;

TF_CAPI_EXPORT extern PT_Cause PT_StatusCause(const TF_Status *status);

/* The handle that a failure with PT_CAUSE_CLOSED is about, or NULL. */
TF_CAPI_EXPORT extern const void *PT_StatusHandle(const TF_Status *status);

/* Whether a handle of any kind has been made and not yet deleted. */
TF_CAPI_EXPORT extern bool PT_HandleIsLive(const void *handle);

/* ---- The process ---- */

typedef struct PT_MemoryStats {
  int64_t live_handles; /* of every kind but modes, prepared ops and functions */
  int64_t live_bytes;   /* of elements, in memory that the library allocated */
  int64_t cached_bytes; /* freed, and kept for reuse */
  int64_t peak_bytes;   /* the most that live_bytes has been, to within 64 KiB a thread */
} PT_MemoryStats;

TF_CAPI_EXPORT extern void PT_GetMemoryStats(PT_MemoryStats *stats);
/* Gives cached memory back to the system. */
TF_CAPI_EXPORT extern void PT_TrimMemory(void);

/* Zero restores the default: the first that is set of PYTENSOR_NUM_THREADS, TF_NUM_INTRAOP_THREADS and OMP_NUM_THREADS,
 * or else the CPUs that the cgroup quota and the affinity of the thread that runs an op allow. */
TF_CAPI_EXPORT extern void PT_SetNumThreads(int count, TF_Status *status);
TF_CAPI_EXPORT extern int PT_NumThreads(void);
/* "baseline", "avx2" or "avx512". */
TF_CAPI_EXPORT extern const char *PT_InstructionSet(void);
/* Names the OpenBLAS library to load on first need, unless PYTENSOR_OPENBLAS names one that loads. */
TF_CAPI_EXPORT extern void PT_SetBlasPath(const char *path);
/* `hook` runs, on any thread and perhaps repeatedly, before large work, a wait, or a call to the caller's
 * code. An interpreter drops its global lock there, and takes it back once the API call has returned. */
TF_CAPI_EXPORT extern void PT_SetBlockingHook(void (*hook)(void));

/* `hook` is asked every 10 ms by a thread that waits for a queued op, and after each 40 ms that a thread spends in
 * large matrix products and convolutions. If it says so, the call fails with TF_CANCELLED; a queue goes on. Writes in
 * place, LAPACK and queued kernels are never stopped. The hook may run ops itself. */
TF_CAPI_EXPORT extern void PT_SetInterruptHook(bool (*hook)(void));

/* ---- Contexts ---- */

/* The number of logical CPUs, and the most threads that one op uses (0 for the process's count): what
 * TFE_ContextOptionsSetConfig reads from a ConfigProto. */
TF_CAPI_EXPORT extern void PT_ContextOptionsSetCounts(TFE_ContextOptions *options, int cpu_devices, int threads,
                                                      TF_Status *status);

/* Caps the bytes of the live tensors that the context's calls have made; 0 means no cap. A call that would pass it
 * fails with TF_RESOURCE_EXHAUSTED. Tensors of 2 KiB or less, and kernels' scratch memory, are not counted. */
TF_CAPI_EXPORT extern void PT_ContextOptionsSetMemoryLimit(TFE_ContextOptions *options, int64_t bytes,
                                                           TF_Status *status);

/* ---- Modes ---- */

typedef struct PT_Tape PT_Tape;

/* Where and how ops run, as one immutable value: for languages whose tasks are not threads. */
typedef struct PT_Mode PT_Mode;

/* `device` may be NULL, to place each op with its inputs. Unless `record` is set, nothing is recorded for
 * gradients. */
TF_CAPI_EXPORT extern PT_Mode *PT_NewMode(TFE_Context *context, const char *device, PT_Tape *const *tapes,
                                          int num_tapes, bool record, TF_Status *status);
/* A mode like `mode`, whose ops use `executor` and are cancelled by `manager`. Either may be NULL. */
TF_CAPI_EXPORT extern PT_Mode *PT_NewScheduledMode(const PT_Mode *mode, TFE_Executor *executor,
                                                   TFE_CancellationManager *manager, TF_Status *status);
TF_CAPI_EXPORT extern void PT_DeleteMode(PT_Mode *mode);
/* Makes TFE_Execute on this thread record as `mode` does; the op still chooses its context and device. NULL
 * restores the default, which records for PT_Backward alone. */
TF_CAPI_EXPORT extern void PT_SetThreadMode(const PT_Mode *mode, TF_Status *status);

/* ---- Tensors ---- */

/* Copies `bytes` bytes of dense elements; NULL `data` gives zeros, or empty strings. A NULL `mode` means the host. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_NewTensorHandle(const PT_Mode *mode, TF_DataType dtype, const int64_t *dims,
                                                           int num_dims, const void *data, size_t bytes,
                                                           TF_Status *status);

/* Borrows host memory, aligned for its elements, with any strides (in elements; NULL means dense). Writes go
 * straight to it, or fail if it is `read_only`. `deallocator` runs once, when the last user goes or when the
 * call fails. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_BorrowTensorHandle(TF_DataType dtype, const int64_t *dims,
                                                              const int64_t *strides, int num_dims, void *data,
                                                              bool read_only,
                                                              void (*deallocator)(void *data, size_t bytes, void *arg),
                                                              void *arg, TF_Status *status);

typedef struct PT_TensorInfo {
  TF_DataType dtype;
  int num_dims;
  int64_t num_elements;
  uint64_t id;        /* new for every op's result, and kept by TFE_TensorHandleCopySharingTensor */
  bool stop_gradient; /* unless set, PT_Backward follows it */
  bool is_leaf;       /* no recorded op made it */
  bool read_only;
  int64_t dims[PT_MAX_RANK];
  int64_t strides[PT_MAX_RANK]; /* in elements */
} PT_TensorInfo;

TF_CAPI_EXPORT extern void PT_TensorHandleInfo(TFE_TensorHandle *handle, PT_TensorInfo *info, TF_Status *status);

/* The current values, dense and in host memory, which no later write changes. They are copied only if they
 * must be.
 * `*data` is read-only, and lasts until the returned handle is deleted. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_TensorHandleSnapshot(TFE_TensorHandle *handle, const void **data,
                                                                TF_Status *status);
/* Copies the elements out, densely. `bytes` must be their size. Not for strings. */
TF_CAPI_EXPORT extern void PT_TensorHandleRead(TFE_TensorHandle *handle, void *data, size_t bytes, TF_Status *status);

/* Writes `value`, broadcast, into `target`. Its views see the write, and its snapshots do not. While
 * recording, a write that involves a followed value needs a target that is neither a leaf nor a view of one, and whose
 * other live views are all followed. */
TF_CAPI_EXPORT extern void PT_Assign(const PT_Mode *mode, TFE_TensorHandle *target, TFE_TensorHandle *value,
                                     TF_Status *status);

/* The resource of a new variable, which shares nothing and starts with the current value of `initial`. It lasts as long
 * as any handle to it. Tapes and the ops that update a variable take the resource. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_NewVariable(const PT_Mode *mode, TFE_TensorHandle *initial,
                                                       TF_Status *status);
/* A handle that stands for the current value of the variable behind `resource`, wherever a tensor is
 * accepted. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_VariableValueHandle(TFE_TensorHandle *resource, TF_Status *status);

/* ---- DLPack 1.0, whose `managed_tensor` is a DLManagedTensorVersioned*. eager/dlpack.h has the older form ---- */

typedef enum PT_Lending {
  PT_LEND_SHARED = 0,    /* the tensor's memory, so each side sees the other's writes; of a variable, a copy */
  PT_LEND_COPY = 1,      /* a dense copy */
  PT_LEND_SNAPSHOT = 2,  /* read-only values that no later write changes, copied only if the memory is shared */
  PT_LEND_READ_ONLY = 3, /* read-only and never copied, so writes to shared memory show */
  PT_LEND_GLANCE = 3     /* the same, by its first name */
} PT_Lending;

/* The memory stays valid until the result's deleter is called. Its strides may be zero or negative. */
TF_CAPI_EXPORT extern void *PT_HandleToDLPackVersioned(TFE_TensorHandle *handle, PT_Lending lending, TF_Status *status);
/* Borrows the memory, obeying its read-only flag, and calls its deleter when the last user goes. After a failure it
 * still belongs to the caller. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_HandleFromDLPackVersioned(void *managed_tensor, TF_Status *status);
/* Releases a managed tensor that nobody has taken over. */
TF_CAPI_EXPORT extern void PT_CallDLPackVersionedDeleter(void *managed_tensor);

/* The dtype and shape of the variable behind a resource. */
typedef struct PT_HandleData {
  TF_DataType dtype;
  int num_dims;              /* -1 when unknown */
  int64_t dims[PT_MAX_RANK]; /* likewise */
} PT_HandleData;

/* What VarHandleOp or PT_SetHandleData declared; or the value's own shape, if an assignment has left that behind. */
TF_CAPI_EXPORT extern void PT_GetHandleData(TFE_TensorHandle *resource, PT_HandleData *data, TF_Status *status);
/* Refuses what the variable's value, if it has one, does not fit. */
TF_CAPI_EXPORT extern void PT_SetHandleData(TFE_TensorHandle *resource, const PT_HandleData *data, TF_Status *status);

/* ---- One-call execution ---- */

/* TFE_OpSetAttrFloat, without rounding to float. */
TF_CAPI_EXPORT extern void PT_OpSetAttrDouble(TFE_Op *op, const char *attr_name, double value);

/* An op with its attributes, to be run any number of times from any thread. */
typedef struct PT_PreparedOp PT_PreparedOp;

/* Takes the name and the attributes of `op`. With `as_view`, results that need no copy (of Reshape,
 * Transpose, BroadcastTo, slices and the like) are O(1) strided views, which alias the first operand. If the
 * attribute that is the dtype of some inputs is set, such as T, their operands may have any numeric dtype, and count as
 * if cast to it. Element-wise ops, reductions, scans and assignments then convert a tile at a time. */
TF_CAPI_EXPORT extern PT_PreparedOp *PT_PrepareOp(const TFE_Op *op, bool as_view, TF_Status *status);
/* For an op with one result, which has the dtype and shape of its first operand. PT_Execute then gives no result, and
 * instead writes it to that operand under the rules of PT_Assign. A variable changes atomically. Unless the write is
 * recorded, or a snapshot holds the old values, BasicIndexUpdate, DiagonalUpdate, IndexScatter and MaskFill cost only
 * what they write, and sums, differences, products, quotients and bit operations allocate nothing. If T is set to
 * another dtype than the first operand has, the result is cast back to that. */
TF_CAPI_EXPORT extern PT_PreparedOp *PT_PrepareUpdate(const TFE_Op *op, TF_Status *status);
TF_CAPI_EXPORT extern void PT_DeletePreparedOp(PT_PreparedOp *op);

/* Operands are a run of words. Each is a TFE_TensorHandle*, cast to int64_t, or one of these tags and then a
 * literal. A literal takes the dtype that the op or its other operands call for, and fails if it does not
 * fit. In C and C++, write them with the macros below. */
typedef enum PT_Literal {
  PT_LITERAL_INT = 1,         /* then the value */
  PT_LITERAL_DOUBLE_BITS = 2, /* then the bits of a double */
  PT_LITERAL_INTS = 3,        /* then a count, and that many values: a vector */
  /* The first name of PT_LITERAL_DOUBLE_BITS. It invites a number such as 0.1, which compiles and is taken as 0. */
  PT_LITERAL_FLOAT PT_DEPRECATED("write PT_FLOAT(value)") = PT_LITERAL_DOUBLE_BITS
} PT_Literal;

#ifndef PT_CFFI
static inline int64_t pt_word_of_tensor(const TFE_TensorHandle *handle) { return (int64_t)(intptr_t)handle; }

static inline int64_t pt_word_of_double(double value) {
  int64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

/* The words of one operand. PT_INT of a float does not compile. */
#define PT_TENSOR(handle) pt_word_of_tensor(handle)
#define PT_INT(value) PT_LITERAL_INT, (int64_t)((value) | 0)
#define PT_FLOAT(value) PT_LITERAL_DOUBLE_BITS, pt_word_of_double(value)
/* For C alone: both `operands` and `num_words`, as in PT_OPERANDS(PT_TENSOR(x), PT_FLOAT(0.1)). */
#define PT_OPERANDS(...) (const int64_t[]){__VA_ARGS__}, (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
#endif

/* Runs an op. Lists of inputs are flattened. `*num_results` is the capacity going in and the count coming
 * out. */
TF_CAPI_EXPORT extern void PT_Execute(const PT_Mode *mode, const PT_PreparedOp *op, const int64_t *operands,
                                      int num_words, TFE_TensorHandle **results, int *num_results, TF_Status *status);

/* PT_Execute of BasicIndex as a view, in less time. `spec` has three words for each item. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_Index(const PT_Mode *mode, TFE_TensorHandle *handle, const int64_t *spec,
                                                 int num_items, TF_Status *status);

/* ---- Gradients ---- */

/* A tape records the ops that run in a mode that lists it, on the values that it watches, on what they lead
 * to, and on whatever has stop_gradient off. One that is not `persistent` gives gradients once, and frees as
 * it goes. */
TF_CAPI_EXPORT extern PT_Tape *PT_NewTape(bool persistent, TF_Status *status);
TF_CAPI_EXPORT extern void PT_DeleteTape(PT_Tape *tape);
/* `value` is a floating or complex tensor, or a variable's resource. */
TF_CAPI_EXPORT extern void PT_TapeWatch(PT_Tape *tape, TFE_TensorHandle *value, TF_Status *status);
/* While a tape is open, it also records in the modes that do not list it, such as those of worker threads: ops on what
 * it watches or has recorded, and, if the mode has no tape, on whatever has stop_gradient off. Openings nest. */
TF_CAPI_EXPORT extern void PT_TapeSetOpen(PT_Tape *tape, bool open);
/* A tape that records nothing. A mode that lists it keeps `tape` from recording, even if that is open. */
TF_CAPI_EXPORT extern PT_Tape *PT_NewTapePause(PT_Tape *tape, TF_Status *status);

typedef enum {
  PT_NOT_FOLLOWED,
  PT_FOLLOWED_LEAF, /* a leaf that only PT_Backward follows */
  PT_FOLLOWED       /* a recorded result, or whatever a tape follows */
} PT_Following;
/* Whether an op on `value` would be recorded in `mode`, so that computing on its elements elsewhere cuts a gradient. */
TF_CAPI_EXPORT extern PT_Following PT_GradientsFollow(const PT_Mode *mode, TFE_TensorHandle *value, TF_Status *status);

/* The gradients of the sum of `targets`, each weighted by its `target_grads` entry (ones, where that or the
 * array is NULL). A source that no target depends on gets NULL. The other tapes of `mode` record the work,
 * and so does this one if it is persistent and among them: higher orders. PT_Backward refuses a target that uses
 * such a gradient, if that varies with anything whose stop_gradient is off. */
TF_CAPI_EXPORT extern void PT_TapeGradient(const PT_Mode *mode, PT_Tape *tape, TFE_TensorHandle *const *targets,
                                           TFE_TensorHandle *const *target_grads, int num_targets,
                                           TFE_TensorHandle *const *sources, TFE_TensorHandle **gradients,
                                           int num_sources, TF_Status *status);
/* The same, but the work is recorded for PT_Backward too, which can then go through the gradients. */
TF_CAPI_EXPORT extern void PT_TapeGradientWithGraph(const PT_Mode *mode, PT_Tape *tape,
                                                    TFE_TensorHandle *const *targets,
                                                    TFE_TensorHandle *const *target_grads, int num_targets,
                                                    TFE_TensorHandle *const *sources, TFE_TensorHandle **gradients,
                                                    int num_sources, TF_Status *status);

/* A batched tensor, which stands for each row of `stack` and has the shape of one. Ops on it, and the passes of tapes
 * that watch it, run for all rows at once. Its elements cannot be read or written. The tensors of one batch share a
 * positive `level`, which must be above that of any batch around it. PT_CustomGradient on batched tensors holds only
 * for passes within the batch: call it on their stacks too. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_EnterBatch(const PT_Mode *mode, TFE_TensorHandle *stack, int64_t level,
                                                      TF_Status *status);
/* The stack of a tensor of that batch. Any other tensor is repeated `size` times. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_LeaveBatch(const PT_Mode *mode, TFE_TensorHandle *tensor, int64_t level,
                                                      int64_t size, TF_Status *status);
/* The level of the tensor's innermost batch, and in `size`, which may be NULL, its rows. Zero for both if it has none.
 */
TF_CAPI_EXPORT extern int64_t PT_BatchLevel(TFE_TensorHandle *tensor, int64_t *size, TF_Status *status);

/* Turning stop_gradient off makes a tensor or a variable accumulate the gradients of PT_Backward. */
TF_CAPI_EXPORT extern void PT_SetStopGradient(TFE_TensorHandle *handle, bool stop, TF_Status *status);
/* Adds to the gradient of everything that `target` depends on and that accumulates. `target_grad` may be
 * NULL. `create_graph` records the work, for higher orders, and implies `retain_graph`. */
TF_CAPI_EXPORT extern void PT_Backward(const PT_Mode *mode, TFE_TensorHandle *target, TFE_TensorHandle *target_grad,
                                       bool retain_graph, bool create_graph, TF_Status *status);
/* The accumulated gradient, or NULL when there is none. Writes to the handle change the gradient. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_Grad(TFE_TensorHandle *handle, TF_Status *status);
/* Replaces the accumulated gradient. NULL clears it. */
TF_CAPI_EXPORT extern void PT_SetGrad(TFE_TensorHandle *handle, TFE_TensorHandle *grad, TF_Status *status);

/* The caller's code in a backward pass, which runs on the thread of that pass. It borrows `grads`, and sets those of
 * `results` that it has values for: they start as NULL, and the library deletes them. It fails by setting `status`.
 * Unless `recorded` is set, nothing will differentiate its results, so it need not record its ops. */
typedef void (*PT_GradientFunction)(void *arg, TFE_TensorHandle *const *grads, int num_grads,
                                    TFE_TensorHandle **results, int num_results, bool recorded, TF_Status *status);

/* Runs `function` on the finished gradient of `handle` in each pass; its one result, if set, replaces that gradient.
 * Returns a number for PT_RemoveGradientHook. `deleter` may be NULL; it runs once, when the function is no longer
 * needed or the call fails. */
TF_CAPI_EXPORT extern uint64_t PT_AddGradientHook(TFE_TensorHandle *handle, PT_GradientFunction function, void *arg,
                                                  void (*deleter)(void *arg), TF_Status *status);
TF_CAPI_EXPORT extern void PT_RemoveGradientHook(TFE_TensorHandle *handle, uint64_t hook, TF_Status *status);

/* Gives `results` that equal `outputs`, which the caller has computed from `inputs`, but are differentiated by
 * `function`: from a gradient for each output (NULL for those of exact dtypes) it gives one for each input. It is an
 * error for the outputs to depend on anything else that gradients follow. `deleter` is as above. */
TF_CAPI_EXPORT extern void PT_CustomGradient(const PT_Mode *mode, TFE_TensorHandle *const *inputs, int num_inputs,
                                             TFE_TensorHandle *const *outputs, TFE_TensorHandle **results,
                                             int num_outputs, PT_GradientFunction function, void *arg,
                                             void (*deleter)(void *arg), TF_Status *status);
/* Whether the hook or the custom gradient with this `arg` would go if these distinct handles did, since no other tensor
 * or graph leads to it. A garbage collector may then count it as part of the handles' owners. It runs no deleter. */
TF_CAPI_EXPORT extern bool PT_GradientFunctionIsPrivate(TFE_TensorHandle *const *handles, int num_handles,
                                                        const void *arg);

/* A table of `height` rows that is zero but for `rows`, which hold `values`; those of a row that repeats are added. A
 * gather of few rows from a large table has such a gradient. It stands for the dense table wherever a tensor is
 * accepted, and a write to it or a view of it makes it dense. */
TF_CAPI_EXPORT extern TFE_TensorHandle *PT_NewSelectedRows(const PT_Mode *mode, TFE_TensorHandle *rows,
                                                           TFE_TensorHandle *values, int64_t height, TF_Status *status);
/* Whether the tensor is sparse. If so, `*rows` is a copy of its int64 rows, ascending and without repeats, and writes
 * to `*values` change it; if not, both are NULL. Either pointer may be NULL. */
TF_CAPI_EXPORT extern bool PT_SelectedRows(TFE_TensorHandle *handle, TFE_TensorHandle **rows, TFE_TensorHandle **values,
                                           TF_Status *status);
/* The same, with the rows as they were gathered: in any order, and with repeats, whose values add up. So their number
 * does not depend on which they are. Writes to `*values` change the tensor until PT_SelectedRows gives its parts. */
TF_CAPI_EXPORT extern bool PT_UnmergedRows(TFE_TensorHandle *handle, TFE_TensorHandle **rows, TFE_TensorHandle **values,
                                           TF_Status *status);

/* ---- Functions ---- */

/* A list of ops that runs in one call. Any number of threads may run it at once. */
typedef struct PT_Function PT_Function;

/* All zeros are the defaults. */
typedef struct PT_RecordingOptions {
  /* The function will use the handles that it captures, rather than references of its own, so that it keeps none of
   * them alive, and does not replay once one is deleted. */
  bool borrow_captures;
  /* The recording will fail if a handle that was made in it is neither deleted nor among the results. */
  bool refuse_kept_tensors;
  /* If the recording succeeds, its arguments and captures get back the values and gradients that they had before it. */
  bool undo_writes;
  /* Called, perhaps with locks held, at the moment that the thread does something that cannot be replayed. It must not
   * call the library. */
  void (*on_stop)(void *arg);
  void *arg;
} PT_RecordingOptions;

/* Until PT_EndRecording, all that this thread does with tensors is recorded as it runs: ops, views, writes, random
 * draws and backward passes. A tensor that it makes from data is a constant. Any other that is not among `arguments` is
 * captured: the function reads and writes that very tensor or variable. `options` may be NULL. */
TF_CAPI_EXPORT extern void PT_BeginRecording(const PT_Mode *mode, TFE_TensorHandle *const *arguments, int num_arguments,
                                             const PT_RecordingOptions *options, TF_Status *status);
/* Ends the recording, even if it fails. It gives TF_FAILED_PRECONDITION and the reason if the thread did what cannot be
 * replayed, such as reading a tensor's elements or making a shape that depends on them. */
TF_CAPI_EXPORT extern PT_Function *PT_EndRecording(TFE_TensorHandle *const *results, int num_results,
                                                   TF_Status *status);
TF_CAPI_EXPORT extern bool PT_IsRecording(void);
TF_CAPI_EXPORT extern void PT_DeleteFunction(PT_Function *function);

/* Takes arguments with the dtypes and shapes that were recorded, and otherwise fails with a list of those.
 * `*num_results` is the capacity going in and the count coming out. The first call for each layout of the arguments
 * makes a plan, which later ones use. Under a tape, an executor or another device, it runs op by op. */
TF_CAPI_EXPORT extern void PT_RunFunction(const PT_Mode *mode, const PT_Function *function,
                                          TFE_TensorHandle *const *arguments, int num_arguments,
                                          TFE_TensorHandle **results, int *num_results, TF_Status *status);
/* The same, but only where that gives the very bits and gradients that the recorded calls would give now. Otherwise it
 * does nothing, and returns false with an OK status. */
TF_CAPI_EXPORT extern bool PT_ReplayFunction(const PT_Mode *mode, const PT_Function *function,
                                             TFE_TensorHandle *const *arguments, int num_arguments,
                                             TFE_TensorHandle **results, int *num_results, TF_Status *status);
/* Whether two recordings have the same ops, constants and borrowed captures, for the same kind of arguments. */
TF_CAPI_EXPORT extern bool PT_FunctionsAgree(const PT_Function *a, const PT_Function *b, TF_Status *status);

typedef struct PT_FunctionInfo {
  int num_arguments, num_results, num_instructions, num_signatures;
  bool can_fail;         /* some op refuses some values, such as an index out of range */
  bool returns_followed; /* PT_Backward could go on from a result, so it runs op by op, and never replays */
} PT_FunctionInfo;

TF_CAPI_EXPORT extern void PT_GetFunctionInfo(const PT_Function *function, PT_FunctionInfo *info, TF_Status *status);
/* Text that gives its signatures, and the steps of its plans. */
TF_CAPI_EXPORT extern TF_Buffer *PT_DescribeFunction(const PT_Function *function, TF_Status *status);

/* Sets an attribute that is a function, as If and While have, or a list of them. The op keeps them alive. */
TF_CAPI_EXPORT extern void PT_OpSetAttrFunctions(TFE_Op *op, const char *attr_name, const PT_Function *const *functions,
                                                 int num_functions, TF_Status *status);

/* The function's next signature, or NULL after its last. The calls above and below that describe a function describe
 * its first signature, and PT_RunFunction takes the first that fits. */
TF_CAPI_EXPORT extern PT_Function *PT_NextSignature(const PT_Function *function, TF_Status *status);
/* The dtype and shape of an argument. For a variable's resource, they are TF_RESOURCE and the variable's shape. The
 * dtype is 0 if any tensor will do. */
TF_CAPI_EXPORT extern void PT_GetFunctionArgument(const PT_Function *function, int index, PT_HandleData *data,
                                                  TF_Status *status);

/* Writes one file, with the signatures of all the functions and the current values of what they capture. They go on
 * sharing tensors and variables as they do now. `metadata` may be NULL. Any file at `path` is replaced atomically, and
 * is left as it was if the call fails. Every later version of the library will load the file. */
TF_CAPI_EXPORT extern void PT_SaveFunction(PT_Function *const *functions, int num_functions, const TF_Buffer *metadata,
                                           const char *path, TF_Status *status);
/* Each load has tensors and variables of its own, which gradients follow only if the function accumulates gradients in
 * them. A file that is foreign, truncated or damaged gives TF_DATA_LOSS, and one that is too new TF_UNIMPLEMENTED. Ops
 * that could reach files are refused, but a call may use much time and memory. */
TF_CAPI_EXPORT extern PT_Function *PT_LoadFunction(const char *path, TF_Status *status);
/* The same, for the bytes of a file, which are copied. */
TF_CAPI_EXPORT extern PT_Function *PT_LoadFunctionFromMemory(const void *data, size_t bytes, TF_Status *status);
/* The `metadata` of the file that the function was loaded from; otherwise it is empty. */
TF_CAPI_EXPORT extern TF_Buffer *PT_FunctionMetadata(const PT_Function *function, TF_Status *status);

/* ---- TensorFlow's sessions ----
 * Tensors are named as in "node:0". A build without PT_TENSORFLOW lacks these. */

/* As TF_SessionRun, on handles and in a mode, so that gradients follow the run to its inputs and its variables. */
TF_CAPI_EXPORT extern void PT_SessionRun(const PT_Mode *mode, TF_Session *session, const char *const *input_names,
                                         TFE_TensorHandle *const *inputs, int num_inputs,
                                         const char *const *output_names, TFE_TensorHandle **outputs, int num_outputs,
                                         TF_Status *status);
/* Readies such a run without making it, and fails as it would for an op that is lacking or an input that is missing. */
TF_CAPI_EXPORT extern void PT_SessionPrepare(TF_Session *session, const char *const *input_names, int num_inputs,
                                             const char *const *output_names, int num_outputs,
                                             const char *const *target_names, int num_targets, TF_Status *status);
/* Gives the resource of the variable that each node names, even if it is of the older kind. */
TF_CAPI_EXPORT extern void PT_SessionResources(TF_Session *session, const char *const *names,
                                               TFE_TensorHandle **resources, int count, TF_Status *status);

/* ---- Control flow from callbacks ---- */

/* Begins a recording in which no kernel runs and nothing is written or drawn. It may lie within another recording.
 * `placeholders` receives a tensor with the dtype and shape of each example, or of its rows for the last `num_stacks`.
 * Once the thread does what cannot be recorded, such as reading elements, each use of a tensor fails. */
TF_CAPI_EXPORT extern void PT_BeginDryRun(const PT_Mode *mode, TFE_TensorHandle *const *examples, int num_examples,
                                          int num_stacks, TFE_TensorHandle **placeholders, TF_Status *status);
/* Ends it, as PT_EndRecording does. A loop will pass the first `num_carried` results to its next turn. The function is
 * for the next two calls alone, and it borrows what it captures. */
TF_CAPI_EXPORT extern PT_Function *PT_EndDryRun(TFE_TensorHandle *const *results, int num_results, int num_carried,
                                                TF_Status *status);
/* These run such functions as one op, through which gradients reach what they capture too. `*num_results` is the
 * capacity going in and the count coming out. If the op could not do just what the recorded code would, they do
 * nothing, and return false with an OK status. */
TF_CAPI_EXPORT extern bool PT_TryIf(const PT_Mode *mode, TFE_TensorHandle *condition, const PT_Function *if_true,
                                    const PT_Function *if_false, TFE_TensorHandle **results, int *num_results,
                                    TF_Status *status);
/* A While if there is a `test`, and otherwise a Scan of `length` turns over the arguments that are not carried. */
TF_CAPI_EXPORT extern bool PT_TryLoop(const PT_Mode *mode, const PT_Function *test, const PT_Function *body,
                                      TFE_TensorHandle *const *arguments, int num_arguments, int num_carried,
                                      int64_t length, bool reverse, TFE_TensorHandle **results, int *num_results,
                                      TF_Status *status);

/* ---- Custom devices ---- */

/* An attribute and its value. */
typedef struct PT_Attr {
  const char *name;
  TF_AttrType type;
  bool is_list, is_set;
  int64_t i;            /* an int, a bool or a type */
  double f;             /* a float */
  const char *text;     /* a string */
  const int64_t *ints;  /* a shape, or a list of ints, bools or types */
  const double *floats; /* a list of floats */
  int count;            /* the length of those three; -1 for a shape of unknown rank */
} PT_Attr;

/* An op's attribute by its position; false past the last. What it points at lasts as long as the op. The value of a
 * tensor or function attribute is not shown. */
TF_CAPI_EXPORT extern bool PT_OpGetAttr(const TFE_Op *op, int index, PT_Attr *attr, TF_Status *status);

/* The `data` of a tensor on a custom device whose methods have this `deallocator`, and NULL for any other tensor. So a
 * device can tell its own tensors from those of another context's device of the same name. */
TF_CAPI_EXPORT extern void *PT_CustomTensorData(TFE_TensorHandle *handle, void (*deallocator)(void *data),
                                                TF_Status *status);
/* What a custom device's `summarize` says of the tensor, or NULL if there is no such function. */
TF_CAPI_EXPORT extern TF_Buffer *PT_TensorHandleSummary(TFE_TensorHandle *handle, TF_Status *status);

/* ---- User ops ---- */

typedef struct PT_Operand {
  TF_DataType dtype;
  int num_dims;
  int64_t dims[PT_MAX_RANK];
  int64_t num_elements;
  void *data; /* dense; NULL in a shape rule. A kernel must not write to an input's */
} PT_Operand;

/* The operands and the attributes are in the order in which they were declared. */
typedef struct PT_UserCall {
  const PT_Operand *inputs;
  PT_Operand *outputs;
  const PT_Attr *attrs;
  void *data;
} PT_UserCall;

/* The handles are borrowed, but for `input_grads`: those start as NULL, which means no dependence, and the library
 * deletes them. An output that is not floating or complex has NULL for its gradient. */
typedef struct PT_UserGradient {
  TFE_Context *context;
  TFE_TensorHandle *const *inputs, *const *outputs, *const *output_grads;
  TFE_TensorHandle **input_grads;
  const PT_Attr *attrs;
  void *data;
} PT_UserGradient;

typedef struct PT_UserArg {
  const char *name;
  TF_DataType dtype; /* one of a fixed size; or 0 for T, which is any one of the op's `types` */
} PT_UserArg;

/* Each function fails by setting `status`, and may be called on several threads at once. */
typedef struct PT_UserOp {
  const char *name;
  const PT_UserArg *inputs, *outputs; /* up to 12 of each */
  const TF_DataType *types;
  const PT_Attr *attrs; /* up to 15 strings, ints, floats and bools. One that `is_set` gives its default */
  int num_inputs, num_outputs, num_types, num_attrs;
  /* Sets each output's `num_dims` and `dims`. */
  void (*shape_rule)(const PT_UserCall *call, TF_Status *status);
  /* Fills the outputs, unless all are empty. It may run on an executor's thread, and must not run ops. */
  void (*kernel)(const PT_UserCall *call, TF_Status *status);
  /* Optional. What it computes with TFE_Execute is itself differentiable. */
  void (*gradient)(const PT_UserGradient *pass, TF_Status *status);
  void *data;
} PT_UserOp;

/* Adds an op to every context, for good: `op`, and all that it points at, must last as long as the process. */
TF_CAPI_EXPORT extern void PT_RegisterOp(const PT_UserOp *op, TF_Status *status);
/* The registered ops in order, and NULL past the last. */
TF_CAPI_EXPORT extern const PT_UserOp *PT_GetUserOp(int index);

/* ---- Diagnostics ---- */

/* `hook` is told of each new tensor handle, on the thread that made it. NULL removes it. */
TF_CAPI_EXPORT extern void PT_SetTensorHook(void (*hook)(TFE_TensorHandle *handle));

typedef enum PT_EventKind {
  PT_EVENT_OP = 0,       /* an op that ran at once, with the ops that it is made of */
  PT_EVENT_QUEUEING = 1, /* the call of an op that left its kernels to an executor */
  PT_EVENT_KERNEL = 2    /* one of those kernels */
} PT_EventKind;

typedef struct PT_ProfileEvent {
  PT_EventKind kind;
  int thread; /* the system's number for it */
  const char *op, *device;
  int64_t start_ns, duration_ns; /* by CLOCK_MONOTONIC */
  int64_t bytes;                 /* of the outputs that lie in no input's memory */
} PT_ProfileEvent;

/* Gathers an event for each op in the process that succeeds, until it is stopped or deleted. */
typedef struct PT_Profile PT_Profile;

TF_CAPI_EXPORT extern PT_Profile *PT_StartProfile(TF_Status *status);
/* The events, which last as long as the profile. `*dropped` counts those for which there was no room. */
TF_CAPI_EXPORT extern const PT_ProfileEvent *PT_StopProfile(PT_Profile *profile, int64_t *count, int64_t *dropped,
                                                            TF_Status *status);
TF_CAPI_EXPORT extern void PT_DeleteProfile(PT_Profile *profile);

#ifdef __cplusplus
}
#endif

#endif /* PYTENSOR_H_ */
