#include "base/os/futex.h"

#include "base/os/windows/win32.h"

void futex_wait_for(atomic_uint *word, unsigned expected, int milliseconds) {
  WaitOnAddress(word, &expected, sizeof expected, milliseconds);
}

void futex_wait_masked(atomic_uint *word, unsigned expected, unsigned mask) {
  WaitOnAddress(word, &expected, sizeof expected, INFINITE);
}

void futex_wake_all(atomic_uint *word) { WakeByAddressAll(word); }
void futex_wake_masked(atomic_uint *word, unsigned mask) { futex_wake_all(word); }
