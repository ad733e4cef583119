#include "cpu/linear/blas.h"

#include <stdio.h>
#include <string.h>

#include "base/blocking.h"
#include "base/common.h"
#include "base/os/cpus.h"
#include "base/os/library.h"
#include "base/os/mutex.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "runtime/scheduling/executor.h"

enum {
  MAX_CALLERS = 48,  // OpenBLAS has at least 50 work buffers, and prints a warning beyond its last
  LIBRARY_BYTES = 40 << 20,
  // A work buffer on x86-64, by default and in the scipy-openblas builds.
  BUFFER_BYTES = 129 << 20,
  SCIPY_BUFFER_BYTES = 33 << 20,
};

#define WHEEL_LIBRARY LIBRARY_FILE("scipy_openblas")

static struct {
  Mutex lock;
  Condition changed;
  char path[PATH_BYTES], installed_paths[2][PATH_BYTES + sizeof "/pytensor/" WHEEL_LIBRARY];
  Library *library;
  const char *prefix;
  size_t buffer_bytes;
  bool searched, exiting;
  int callers, forks;
} blas = {.lock = MUTEX_INIT, .changed = CONDITION_INIT};

void *blas_symbol(const char *name) {
  char symbol[128];
  snprintf(symbol, sizeof symbol, "%s%s", blas.prefix, name);
  return library_symbol(blas.library, symbol);
}

// Any triangular solve maps a work buffer, which OpenBLAS then keeps.
static void reserve_first_buffer(void) {
  typedef void Solve(const char *side, const char *triangle, const char *transpose, const char *diagonal, const int *m,
                     const int *n, const float *alpha, const float *a, const int *lda, float *b, const int *ldb);
  Solve *solve = blas_symbol("strsm_");
  const int size = 1;
  float one = 1, x = 1;
  if (solve) solve("L", "L", "N", "N", &size, &size, &one, &one, &size, &x, &size);
}

// A copy of our own leaves the library's threads to a program that loads it later, and ours alone when the program or
// threadpoolctl sets those. The original comes first, since only it can find the libraries that lie beside it.
static void load_privately(void *name) {
  Library *original = library_open(name), *copy = original ? library_open_copy(original) : NULL;
  if (copy) library_close(original);
  blas.library = copy ? copy : original;
}

typedef enum { OPENED, NOT_FOUND, NO_ROOM } Opening;

static Opening open_library(const char *name) {
  if (!name || !*name) return NOT_FOUND;
  blas.buffer_bytes = strstr(name, "scipy_openblas") ? SCIPY_BUFFER_BYTES : BUFFER_BYTES;
  // OpenBLAS exits when it cannot map a work buffer, so we try first. Each instance maps one as it loads.
  if (!pages_can_map(2 * (LIBRARY_BYTES + blas.buffer_bytes))) return NO_ROOM;
  Library *shared = blas.library = library_open_loaded(name);
  // As it loads, OpenBLAS starts a spinning thread for each CPU that the loading thread may run on.
  if (!shared) run_on_one_cpu(load_privately, (void *)name);
  if (!blas.library) return NOT_FOUND;
  blas.prefix = library_symbol(blas.library, "scipy_cblas_sgemm") ? "scipy_" : "";
  void (*set_threads)(int) = blas_symbol("openblas_set_num_threads");
  if (!set_threads) {
    library_close(blas.library);
    blas.library = NULL;
    return NOT_FOUND;
  }
  if (!shared) set_threads(1);
  reserve_first_buffer();
  return OPENED;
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

// The copy that is installed with this library: in a folder, or beside it, as NuGet lays packages out. A run path would
// not do, since sanitizers call dlopen from elsewhere. It is worked out at load, before the program can change its
// directory.
__attribute__((constructor)) static void locate_installed_copy(void) {
  char folder[PATH_BYTES];
  if (!own_library_folder(folder)) return;
  snprintf(blas.installed_paths[0], sizeof *blas.installed_paths, "%s/pytensor/" WHEEL_LIBRARY, folder);
  snprintf(blas.installed_paths[1], sizeof *blas.installed_paths, "%s/" WHEEL_LIBRARY, folder);
}

// Takes the lock, and loads the library if that has not been tried.
static void lock_and_load(void) {
  before_blocking();
  mutex_lock(&blas.lock);
  if (blas.library || blas.searched) return;
  const char *names[] = {environment_variable("PYTENSOR_OPENBLAS"),
                         blas.path,
                         blas.installed_paths[0],
                         blas.installed_paths[1],
                         WHEEL_LIBRARY,
                         LIBRARY_FILES("openblas", "0")};
  Opening opening = NOT_FOUND;
  for (int i = 0; opening == NOT_FOUND && i < COUNT_OF(names); i++) opening = open_library(names[i]);
  blas.searched = opening != NO_ROOM;
  if (opening == OPENED) process_at_exit(before_exit);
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

// Each caller takes a work buffer. The first has one reserved, so where memory is short, the others take turns with it.
static bool has_room_for_caller(void) {
  return blas.callers == 0 || (blas.callers < MAX_CALLERS && pages_can_map(blas.callers * blas.buffer_bytes));
}

static bool admit_caller(Status *status) {
  if (!blas.library && blas.searched) {
    return fail(status, TF_FAILED_PRECONDITION,
                "OpenBLAS was not found: install it, or set PYTENSOR_OPENBLAS to the library's path");
  }
  if (!blas.library) return fail(status, TF_RESOURCE_EXHAUSTED, "out of memory for OpenBLAS and its work buffers");
  while (blas.forks > 0 || !has_room_for_caller()) condition_wait(&blas.changed, &blas.lock);
  if (blas.exiting) return fail(status, TF_CANCELLED, "OpenBLAS is closed, because the process is exiting");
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
