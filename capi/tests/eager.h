// Short forms of the eager API, for tests. Those that give a tensor check that they succeed.
#pragma once

#include <string.h>

#include "base/instrument.h"
#include "check.h"
#include "pytensor.h"

#define CPU_NAME(index) "/job:localhost/replica:0/task:0/device:CPU:" #index

static _Thread_local TF_Status *status;

#define CHECK_OK() CHECK(TF_GetCode(status) == TF_OK || !fputs(TF_Message(status), stderr))
#define CHECK_FAILED(code, words) CHECK(TF_GetCode(status) == (code) && strstr(TF_Message(status), words))

static inline TFE_Context *new_context(int cpus, bool is_async) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_ContextOptionsSetAsync(options, is_async);
  PT_ContextOptionsSetCounts(options, cpus, 0, status);
  TFE_Context *context = TFE_NewContext(options, status);
  CHECK_OK();
  TFE_DeleteContextOptions(options);
  return context;
}

static inline TFE_TensorHandle *number(int64_t value) {
  TF_Tensor *host = TF_AllocateTensor(TF_INT64, NULL, 0, sizeof value);
  memcpy(TF_TensorData(host), &value, sizeof value);
  TFE_TensorHandle *handle = TFE_NewTensorHandle(host, status);
  CHECK_OK();
  TF_DeleteTensor(host);
  return handle;
}

// -1 on failure. Deletes the handle.
static inline int64_t take_number(TFE_TensorHandle *handle) {
  TF_Tensor *host = TFE_TensorHandleResolve(handle, status);
  int64_t value = host ? *(int64_t *)TF_TensorData(host) : -1;
  TF_DeleteTensor(host);
  TFE_DeleteTensorHandle(handle);
  return value;
}

// `b` may be NULL.
static inline TFE_Op *new_op(TFE_Context *context, const char *name, TFE_TensorHandle *a, TFE_TensorHandle *b) {
  TFE_Op *op = TFE_NewOp(context, name, status);
  TFE_OpAddInput(op, a, status);
  if (b) TFE_OpAddInput(op, b, status);
  CHECK_OK();
  return op;
}

// NULL on failure. Deletes the op.
static inline TFE_TensorHandle *finish(TFE_Op *op) {
  TFE_TensorHandle *result = NULL;
  TFE_Execute(op, &result, &(int){1}, status);
  TFE_DeleteOp(op);
  return result;
}

// An int64 vector. NULL on failure.
static inline TFE_TensorHandle *vector(const PT_Mode *mode, const int64_t *values, int64_t count) {
  return PT_NewTensorHandle(mode, TF_INT64, &count, 1, values, count * sizeof *values, status);
}

static inline PT_PreparedOp *prepared(TFE_Context *context, const char *name, bool as_view) {
  TFE_Op *op = TFE_NewOp(context, name, status);
  PT_PreparedOp *result = PT_PrepareOp(op, as_view, status);
  CHECK_OK();
  TFE_DeleteOp(op);
  return result;
}

static inline PT_PreparedOp *prepared_update(TFE_Context *context, const char *name) {
  TFE_Op *op = TFE_NewOp(context, name, status);
  PT_PreparedOp *result = PT_PrepareUpdate(op, status);
  CHECK_OK();
  TFE_DeleteOp(op);
  return result;
}

static inline TFE_TensorHandle *run_words(const PT_Mode *mode, const PT_PreparedOp *op, const int64_t *words,
                                          int count) {
  TFE_TensorHandle *result = NULL;
  PT_Execute(mode, op, words, count, &result, &(int){1}, status);
  return result;
}

// The op's one result, if it has one. NULL on failure.
#define WORDS(...) (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__}))
#define RUN(mode, op, ...) run_words(mode, op, WORDS(__VA_ARGS__))
#define WORD(handle) ((int64_t)(handle))

// The resource of a new variable with no value. NULL on failure.
static inline TFE_TensorHandle *new_resource(TFE_Context *context, TF_DataType dtype) {
  TFE_Op *op = TFE_NewOp(context, "VarHandleOp", status);
  if (!op) return NULL;
  static const char anonymous[] = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";
  TFE_OpSetAttrString(op, "shared_name", anonymous, strlen(anonymous));
  TFE_OpSetAttrType(op, "dtype", dtype);
  TFE_OpSetAttrShape(op, "shape", NULL, -1, status);
  return finish(op);
}

static inline void check_nothing_is_left(void) {
  PT_MemoryStats stats;
  PT_GetMemoryStats(&stats);
  CHECK(stats.live_handles == 0 && stats.live_bytes == 0);
}

// The code that goes with the message of a call that was given a bad ticket.
static inline TF_Code bad_ticket_code(const TF_Status *refusal) {
  return strstr(TF_Message(refusal), "handle is NULL") ? TF_INVALID_ARGUMENT : TF_FAILED_PRECONDITION;
}
