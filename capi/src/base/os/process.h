// The process: its forks, its exit, its environment and its source of entropy.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Starts at 1, and is one more in a forked child than in its parent.
extern unsigned fork_epoch;

// Any hook may be NULL. The `before` hooks run in the reverse of the order of these calls, and the others in order.
void process_at_fork(void (*before)(void), void (*after_in_parent)(void), void (*after_in_child)(void));
// Hooks run in the reverse of the order of these calls.
void process_at_exit(void (*hook)(void));

int process_id(void);

// NULL when the variable is unset or empty. The text lasts until this thread's next call.
const char *environment_variable(const char *name);

// Fills up to 256 bytes with unpredictable ones.
bool read_entropy(void *data, size_t bytes);
