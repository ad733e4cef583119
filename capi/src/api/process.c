// Settings and figures of the whole process.
#include "base/blocking.h"
#include "base/handle.h"
#include "base/isa.h"
#include "base/memory.h"
#include "base/thread_cache.h"
#include "base/threads/interrupt.h"
#include "base/threads/thread_count.h"
#include "cpu/fourier/fft.h"
#include "cpu/linear/blas.h"

PT_Cause PT_StatusCause(const TF_Status *status) { return status ? status->cause : PT_CAUSE_NONE; }

bool PT_HandleIsLive(const void *handle) { return handle_is_live(handle); }

void PT_GetMemoryStats(PT_MemoryStats *stats) {
  if (!stats) return;
  stats->live_handles = counter_read(COUNTER_HANDLES, NULL);
  stats->live_bytes = counter_read(COUNTER_BYTES, &stats->peak_bytes);
  stats->cached_bytes = memory_cached_bytes();
}

void PT_TrimMemory(void) {
  fft_clear_cache();
  memory_trim();
}

void PT_SetNumThreads(int count, TF_Status *status) {
  status_reset(status);
  if (count >= 0 && count <= MAX_THREADS) {
    parallel_set_threads(count);
  } else {
    invalid(status, "the thread count must be from 1 to %d, or 0 for the default, not %d", MAX_THREADS, count);
  }
}

int PT_NumThreads(void) {
  forget_own_cpus();
  return parallel_threads();
}

const char *PT_InstructionSet(void) { return isa_name(cpu_isa); }

void PT_SetBlasPath(const char *path) { blas_set_path(path); }

void PT_SetBlockingHook(void (*hook)(void)) { set_blocking_hook(hook); }

void PT_SetInterruptHook(bool (*hook)(void)) { set_interrupt_hook(hook); }
