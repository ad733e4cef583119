// Sleeping on a word. Unlike a condition variable, it keeps no record of waiters for a fork to strand.
#pragma once

#include <stdatomic.h>

// Each wait returns at once unless the word holds `expected`, and may return early.
void futex_wait_for(atomic_uint *word, unsigned expected, int milliseconds);
void futex_wake_all(atomic_uint *word);

// A wake reaches the waiters whose mask shares a bit with its own. A system without masks may wake them all.
void futex_wait_masked(atomic_uint *word, unsigned expected, unsigned mask);
void futex_wake_masked(atomic_uint *word, unsigned mask);
