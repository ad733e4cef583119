#include "api/contexts/context_options.h"

#include <inttypes.h>

#include "base/handle.h"
#include "base/threads/parallel.h"
#include "tensorflow/protobuf/wire.h"

typedef struct {
  Object object;
  Lock lock;
  ContextOptions values;
} Options;

static Options *open_options(const TFE_ContextOptions *handle, Status *status) {
  Options *options = handle_acquire(HANDLE_CONTEXT_OPTIONS, handle, status);
  if (options) lock_acquire(&options->lock);
  return options;
}

static void close_options(Options *options) {
  if (options) lock_release(&options->lock);
  release(options);
}

TFE_ContextOptions *TFE_NewContextOptions(void) {
  Options *options = object_new_zeroed(sizeof *options, NULL, NULL);
  if (options) options->values = DEFAULT_CONTEXT_OPTIONS;
  return handle_new(HANDLE_CONTEXT_OPTIONS, options, NULL);
}

void TFE_DeleteContextOptions(TFE_ContextOptions *options) { handle_delete(HANDLE_CONTEXT_OPTIONS, options); }

void TFE_ContextOptionsSetAsync(TFE_ContextOptions *handle, unsigned char enable) {
  Options *options = open_options(handle, NULL);
  if (options) options->values.is_async = enable;
  close_options(options);
}

void TFE_ContextOptionsSetDevicePlacementPolicy(TFE_ContextOptions *handle, Policy policy) {
  Options *options = open_options(handle, NULL);
  if (options) options->values.policy = policy;
  close_options(options);
}

static bool set_counts(ContextOptions *values, int64_t cpu_count, int64_t threads, Status *status) {
  if (cpu_count < 1 || cpu_count > PT_MAX_CPU_DEVICES) {
    return invalid(status, "a context has from 1 to %d CPU devices, not %" PRId64, PT_MAX_CPU_DEVICES, cpu_count);
  }
  if (threads < 0) return invalid(status, "the thread count cannot be %" PRId64, threads);
  values->cpu_count = (int)cpu_count;
  values->threads = (int)min_i64(threads, MAX_THREADS);
  return true;
}

void PT_ContextOptionsSetCounts(TFE_ContextOptions *handle, int cpu_devices, int threads, TF_Status *status) {
  status_reset(status);
  Options *options = open_options(handle, status);
  if (options) set_counts(&options->values, cpu_devices, threads, status);
  close_options(options);
}

void PT_ContextOptionsSetMemoryLimit(TFE_ContextOptions *handle, int64_t bytes, TF_Status *status) {
  status_reset(status);
  bool ok = bytes >= 0 || invalid(status, "a memory limit cannot be %" PRId64, bytes);
  Options *options = ok ? open_options(handle, status) : NULL;
  if (options) options->values.memory_limit = bytes;
  close_options(options);
}

// The fields of tensorflow.ConfigProto that matter here. Its inter-op count needs nothing: each op runs on the thread
// that asks for it, or on that thread's executor.
enum { DEVICE_COUNT_FIELD = 1, INTRA_OP_THREADS_FIELD = 2, MAP_KEY_FIELD = 1, MAP_VALUE_FIELD = 2 };

static void read_device_count(Wire entry, int32_t *cpu_count, Status *status) {
  bool is_cpu = false;
  int32_t count = 0;
  for (WireField field; wire_next(&entry, &field, status);) {
    if (field.number == MAP_KEY_FIELD) is_cpu = wire_left(field.bytes) == 3 && memcmp(field.bytes.at, "CPU", 3) == 0;
    if (field.number == MAP_VALUE_FIELD && field.type == WIRE_VARINT) count = (int32_t)field.value;
  }
  if (is_cpu) *cpu_count = count;
}

void TFE_ContextOptionsSetConfig(TFE_ContextOptions *handle, const void *proto, size_t length, TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(proto, (int64_t)length, INT32_MAX, "the config", status)) return;
  int32_t cpu_count = 1, threads = 0;
  WireField field;
  for (Wire config = wire_over(proto, length); status_ok(status) && wire_next(&config, &field, status);) {
    if (field.number == DEVICE_COUNT_FIELD) read_device_count(field.bytes, &cpu_count, status);
    if (field.number == INTRA_OP_THREADS_FIELD && field.type == WIRE_VARINT) threads = (int32_t)field.value;
  }
  Options *options = status_ok(status) ? open_options(handle, status) : NULL;
  if (options) set_counts(&options->values, cpu_count, max_i64(threads, 0), status);
  close_options(options);
}

bool check_policy(Policy policy, Status *status) {
  return (unsigned)policy <= TFE_DEVICE_PLACEMENT_SILENT_FOR_INT32 ||
         invalid(status, "%d is not a placement policy", (int)policy);
}

bool read_context_options(const TFE_ContextOptions *handle, ContextOptions *values, Status *status) {
  Options *options = open_options(handle, status);
  if (options) *values = options->values;
  close_options(options);
  return options && check_policy(values->policy, status);
}
