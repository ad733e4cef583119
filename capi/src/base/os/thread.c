#include "base/os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "base/os/clock.h"

bool thread_start(void *(*main)(void *arg), void *arg) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pthread_t thread;
  bool started = pthread_create(&thread, NULL, main, arg) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (started) pthread_detach(thread);
  return started;
}

void thread_set_name(const char *name) { pthread_setname_np(pthread_self(), name); }

int thread_id(void) { return gettid(); }

void thread_yield(void) { sched_yield(); }

void thread_sleep(int64_t nanoseconds) {
  nanosleep(&(struct timespec){nanoseconds / NS_PER_SECOND, nanoseconds % NS_PER_SECOND}, NULL);
}

bool thread_at_exit(ThreadExitHook *hook, void *value) {
  if (!atomic_load(&hook->key)) {
    pthread_key_t key;
    if (pthread_key_create(&key, hook->run) != 0) return false;
    if (!atomic_compare_exchange_strong(&hook->key, &(unsigned){0}, key + 1)) pthread_key_delete(key);
  }
  return pthread_setspecific(atomic_load(&hook->key) - 1, value) == 0;
}
