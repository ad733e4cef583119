// What the tests need of the system, beyond base/os and POSIX threads.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/folder.h"
#include "base/os/paths.h"
#include "base/os/process.h"
#include "check.h"

// Whether the build has base/os/linux, with its affinity and quotas.
#if defined(__linux__) && !defined(PT_PORTABLE)
#define HAS_LINUX_CALLS 1
#else
#define HAS_LINUX_CALLS 0
#endif

#ifdef _WIN32
#define HAS_POSIX 0
// It has no alarm, so ctest's own limit serves.
static inline void limit_seconds(unsigned seconds) {}
// An empty value unsets the variable.
static inline void set_variable(const char *name, const char *value) { CHECK(_putenv_s(name, value) == 0); }
#else
#define HAS_POSIX 1
static inline void limit_seconds(unsigned seconds) { alarm(seconds); }
static inline void set_variable(const char *name, const char *value) { CHECK(setenv(name, value, 1) == 0); }
#endif

// A name that nothing has, in the folder for temporary files.
static inline const char *new_temporary_path(char path[PATH_BYTES]) {
  const char *folder = environment_variable(HAS_POSIX ? "TMPDIR" : "TEMP");
  unsigned long long number;
  CHECK(read_entropy(&number, sizeof number));
  snprintf(path, PATH_BYTES, "%.1000s/pytensor-%llx", folder ? folder : "/tmp", number);
  return path;
}

// Makes a temporary folder the current one.
static inline void enter_new_folder(char path[PATH_BYTES]) {
  size_t length = strlen(new_temporary_path(path));
  strcpy(path + length, "/");
  CHECK(make_folders_for(path, NULL) && chdir(path) == 0);
}

static inline void leave_empty_folder(const char *path) { CHECK(chdir("..") == 0 && rmdir(path) == 0); }

// macOS has no pthread_barrier_t.
typedef struct {
  int parties, arrivals;
  pthread_mutex_t mutex;
  pthread_cond_t opened;
} Barrier;
#define BARRIER_OF(parties) {parties, 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}

static inline void barrier_wait(Barrier *barrier) {
  pthread_mutex_lock(&barrier->mutex);
  int round = barrier->arrivals++ / barrier->parties;
  if (barrier->arrivals % barrier->parties == 0) pthread_cond_broadcast(&barrier->opened);
  while (barrier->arrivals / barrier->parties == round) pthread_cond_wait(&barrier->opened, &barrier->mutex);
  pthread_mutex_unlock(&barrier->mutex);
}
