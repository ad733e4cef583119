#include "base/os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "base/os/posix/times.h"

bool thread_start(void *(*main)(void *arg), void *arg) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  size_t usual = 0;
  pthread_attr_getstacksize(&attributes, &usual);
  if (usual < THREAD_STACK_BYTES) pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pthread_t thread;
  bool started = pthread_create(&thread, &attributes, main, arg) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  pthread_attr_destroy(&attributes);
  if (started) pthread_detach(thread);
  return started;
}

void thread_yield(void) { sched_yield(); }

void thread_sleep(int64_t nanoseconds) {
  struct timespec duration = timespec_of(nanoseconds);
  nanosleep(&duration, NULL);
}

bool thread_at_exit(ThreadExitHook *hook, void *value) {
  if (!atomic_load(&hook->key)) {
    pthread_key_t key;
    if (pthread_key_create(&key, hook->run) != 0) return false;
    if (!atomic_compare_exchange_strong(&hook->key, &(unsigned){0}, key + 1)) pthread_key_delete(key);
  }
  return pthread_setspecific(atomic_load(&hook->key) - 1, value) == 0;
}
