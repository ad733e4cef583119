// Threads: starting them, and running code as they end.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// The least stack that our threads have. musl would give them 128 KiB, and macOS 512 KiB.
enum { THREAD_STACK_BYTES = 2 << 20 };

// Starts a thread that nobody joins. It has every signal blocked, so that signals go to the program's own threads.
bool thread_start(void *(*main)(void *arg), void *arg);

// Names this thread for debuggers and profilers, in at most 15 characters.
void thread_set_name(const char *name);
// The system's number for this thread, where it has one. It is not 0.
int thread_id(void);

void thread_yield(void);
void thread_sleep(int64_t nanoseconds);

// Define one statically, as {.run = function}.
typedef struct {
  void (*run)(void *value);
  atomic_uint key;  // the system's key plus one, or 0 until the hook is first used
} ThreadExitHook;

// Has the hook run with `value`, which is not NULL, as this thread ends. A later call replaces the value. False when
// the system is out of resources.
bool thread_at_exit(ThreadExitHook *hook, void *value);
