#include "api/contexts/context_options.h"

#include <inttypes.h>

#include "base/handle.h"
#include "base/threads/parallel.h"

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
