#include "base/os/futex.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/os/clock.h"

void futex_wait_for(atomic_uint *word, unsigned expected, int milliseconds) {
  struct timespec timeout = {milliseconds / 1000, milliseconds % 1000 * NS_PER_MS};
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, &timeout, NULL, 0);
}

void futex_wake_all(atomic_uint *word) { futex_wake_masked(word, FUTEX_BITSET_MATCH_ANY); }

void futex_wait_masked(atomic_uint *word, unsigned expected, unsigned mask) {
  syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected, NULL, NULL, mask);
}

void futex_wake_masked(atomic_uint *word, unsigned mask) {
  syscall(SYS_futex, word, FUTEX_WAKE_BITSET_PRIVATE, INT_MAX, NULL, NULL, mask);
}
