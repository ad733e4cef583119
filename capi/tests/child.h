// Runs part of a test in a forked child.
#pragma once

#include "system.h"

// The sanitizers' own locks do not survive a fork while other threads run, and nor does qemu-user's table of threads.
#if !HAS_POSIX || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(PT_EMULATED)
#define CAN_FORK_BESIDE_THREADS 0
#else
#define CAN_FORK_BESIDE_THREADS 1
#endif

#if HAS_POSIX
#include <sys/wait.h>

// Whether `body` returns and the child then exits cleanly, without hanging.
static inline bool succeeds_in_child(void (*body)(void)) {
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    alarm(60);
    body();
    exit(0);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
#endif
