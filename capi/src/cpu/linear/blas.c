#include "cpu/linear/blas.h"

#include <stdio.h>

#include "base/blocking.h"
#include "base/os/cpus.h"
#include "base/os/library.h"
#include "base/os/mutex.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "runtime/executor.h"

enum {
  MAX_CALLERS = 48,          // OpenBLAS has at least 50 work buffers, and prints a warning beyond its last
  BUFFER_BYTES = 129 << 20,  // a work buffer on x86-64, in a build that has not chosen a smaller one
};

#define INSTALLED_COPY "pytensor/libscipy_openblas.so"

static struct {
  Mutex lock;
  Condition changed;
  char path[PATH_BYTES], installed_path[PATH_BYTES + sizeof INSTALLED_COPY];
  Library *library;
  const char *prefix;
  bool searched, exiting;
  int callers, forks;
} blas = {.lock = MUTEX_INIT, .changed = CONDITION_INIT};

void *blas_symbol(const char *name) {
  char symbol[128];
  snprintf(symbol, sizeof symbol, "%s%s", blas.prefix, name);
  return library_symbol(blas.library, symbol);
}

// OpenBLAS exits when it cannot map a work buffer, so we try first.
static bool have_room(int buffers) { return pages_can_map((size_t)buffers * BUFFER_BYTES); }

// Any triangular solve maps a work buffer, which OpenBLAS then keeps.
static void reserve_first_buffer(void) {
  typedef void Solve(const char *side, const char *triangle, const char *transpose, const char *diagonal, const int *m,
                     const int *n, const float *alpha, const float *a, const int *lda, float *b, const int *ldb);
  Solve *solve = blas_symbol("strsm_");
  const int size = 1;
  float one = 1, x = 1;
  if (solve) solve("L", "L", "N", "N", &size, &size, &one, &one, &size, &x, &size);
}

static void load(void *path) { blas.library = library_open(path); }

static bool open_library(const char *path) {
  if (!path || !*path) return false;
  Library *shared = blas.library = library_open_loaded(path);
  // As it loads, OpenBLAS starts a spinning thread for each CPU that the loading thread may run on.
  if (!shared) run_on_one_cpu(load, (void *)path);
  if (!blas.library) return false;
  blas.prefix = library_symbol(blas.library, "scipy_cblas_sgemm") ? "scipy_" : "";
  void (*set_threads)(int) = blas_symbol("openblas_set_num_threads");
  if (!set_threads) {
    library_close(blas.library);
    blas.library = NULL;
    return false;
  }
  if (!shared) set_threads(1);
  reserve_first_buffer();
  return true;
}

static void wait_for_callers(void) {
  while (blas.callers > 0) condition_wait(&blas.changed, &blas.lock);
}

// Runs before OpenBLAS's destructor unmaps the buffers.
static void before_exit(void) {
  executors_shut_down();  // queued products still need the library
  mutex_lock(&blas.lock);
  blas.exiting = true;
  wait_for_callers();
  mutex_unlock(&blas.lock);
}

// A child would inherit OpenBLAS's own locks in whatever state a caller had them.
static void before_fork(void) {
  mutex_lock(&blas.lock);
  blas.forks++;
  wait_for_callers();
}

static void after_fork_in_parent(void) {
  blas.forks--;
  condition_wake_all(&blas.changed);
  mutex_unlock(&blas.lock);
}

static void after_fork_in_child(void) {
  blas.forks = 0;
  condition_reset(&blas.changed);
  mutex_unlock(&blas.lock);
}

__attribute__((constructor)) static void watch_for_fork(void) {
  process_at_fork(before_fork, after_fork_in_parent, after_fork_in_child);
}

// The copy that is installed with this library. A run path would not do, since sanitizers call dlopen from elsewhere.
// It is worked out at load, before the program can change its directory.
__attribute__((constructor)) static void locate_installed_copy(void) {
  char folder[PATH_BYTES];
  if (own_library_folder(folder))
    snprintf(blas.installed_path, sizeof blas.installed_path, "%s/" INSTALLED_COPY, folder);
}

// Takes the lock, and loads the library if that has not been tried.
static void lock_and_load(void) {
  before_blocking();
  mutex_lock(&blas.lock);
  if (blas.library || blas.searched || !have_room(2)) return;  // the library itself, and a buffer
  blas.searched = true;
  if (open_library(blas.path) || open_library(environment_variable("PYTENSOR_OPENBLAS")) ||
      open_library(blas.installed_path) || open_library("libscipy_openblas.so") || open_library("libopenblas.so.0")) {
    process_at_exit(before_exit);
  }
}

void blas_set_path(const char *path) {
  mutex_lock(&blas.lock);
  snprintf(blas.path, sizeof blas.path, "%s", path ? path : "");
  blas.searched = false;
  mutex_unlock(&blas.lock);
}

bool blas_is_serial(void) {
  lock_and_load();
  int (*get_threads)(void) = blas.library && !blas.exiting ? blas_symbol("openblas_get_num_threads") : NULL;
  bool serial = get_threads && get_threads() == 1;
  mutex_unlock(&blas.lock);
  return serial;
}

static bool admit_caller(Status *status) {
  if (!blas.library && blas.searched) {
    return fail(status, TF_FAILED_PRECONDITION,
                "OpenBLAS was not found: install it, or set PYTENSOR_OPENBLAS to the library's path");
  }
  while (blas.forks > 0 || blas.callers == MAX_CALLERS) condition_wait(&blas.changed, &blas.lock);
  if (blas.exiting) return fail(status, TF_CANCELLED, "OpenBLAS is closed, because the process is exiting");
  if (!blas.library || (blas.callers > 0 && !have_room(blas.callers))) {
    return fail(status, TF_RESOURCE_EXHAUSTED, "out of memory for OpenBLAS's work buffers");
  }
  blas.callers++;
  return true;
}

bool blas_enter(Status *status) {
  lock_and_load();
  bool admitted = admit_caller(status);
  mutex_unlock(&blas.lock);
  return admitted;
}

void blas_leave(void) {
  mutex_lock(&blas.lock);
  blas.callers--;
  condition_wake_all(&blas.changed);
  mutex_unlock(&blas.lock);
}
