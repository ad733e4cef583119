#include "base/os/futex.h"

#include <limits.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/posix/times.h"

// From linux/futex.h, which a system with musl may not have.
enum { PRIVATE = 128, WAIT = 0 | PRIVATE, WAIT_MASKED = 9 | PRIVATE, WAKE_MASKED = 10 | PRIVATE };

void futex_wait_for(atomic_uint *word, unsigned expected, int milliseconds) {
  struct timespec timeout = timespec_of(milliseconds * NS_PER_MS);
  syscall(SYS_futex, word, WAIT, expected, &timeout, NULL, 0);
}

void futex_wake_all(atomic_uint *word) { futex_wake_masked(word, UINT_MAX); }

void futex_wait_masked(atomic_uint *word, unsigned expected, unsigned mask) {
  syscall(SYS_futex, word, WAIT_MASKED, expected, NULL, NULL, mask);
}

void futex_wake_masked(atomic_uint *word, unsigned mask) {
  syscall(SYS_futex, word, WAKE_MASKED, INT_MAX, NULL, NULL, mask);
}
