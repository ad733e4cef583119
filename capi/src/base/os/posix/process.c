#include "base/os/process.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

unsigned fork_epoch = 1;

static void next_epoch(void) { fork_epoch++; }
__attribute__((constructor(101))) static void count_forks(void) { pthread_atfork(NULL, NULL, next_epoch); }

void process_at_fork(void (*before)(void), void (*after_in_parent)(void), void (*after_in_child)(void)) {
  pthread_atfork(before, after_in_parent, after_in_child);
}

void process_at_exit(void (*hook)(void)) { atexit(hook); }

int process_id(void) { return getpid(); }

const char *environment_variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

bool read_entropy(void *data, size_t bytes) { return getentropy(data, bytes) == 0; }
