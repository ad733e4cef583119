// Words share a few condition variables, by address. A waiter reads its word with the mutex held, and a waker takes the
// mutex after it has changed the word, so no wake is lost.
#include "base/os/futex.h"

#include "base/os/clock.h"
#include "base/os/mutex.h"
#include "base/os/posix/times.h"
#include "base/os/process.h"

enum { QUEUES = 61 };  // a prime, since many words are aligned alike

typedef struct {
  Mutex mutex;
  Condition changed;
} Queue;

static Queue queues[QUEUES];

static Queue *lock_queue_of(atomic_uint *word) {
  Queue *queue = &queues[(uintptr_t)word % QUEUES];
  mutex_lock(&queue->mutex);
  return queue;
}

void futex_wait_for(atomic_uint *word, unsigned expected, int milliseconds) {
  // macOS has no way to wait by another clock.
  struct timespec deadline = timespec_of(calendar_ns() + milliseconds * NS_PER_MS);
  Queue *queue = lock_queue_of(word);
  if (atomic_load(word) == expected) pthread_cond_timedwait(&queue->changed, &queue->mutex, &deadline);
  mutex_unlock(&queue->mutex);
}

void futex_wait_masked(atomic_uint *word, unsigned expected, unsigned mask) {
  Queue *queue = lock_queue_of(word);
  if (atomic_load(word) == expected) condition_wait(&queue->changed, &queue->mutex);
  mutex_unlock(&queue->mutex);
}

void futex_wake_all(atomic_uint *word) {
  Queue *queue = lock_queue_of(word);
  condition_wake_all(&queue->changed);
  mutex_unlock(&queue->mutex);
}

void futex_wake_masked(atomic_uint *word, unsigned mask) { futex_wake_all(word); }

static void empty_queues(void) {
  for (int i = 0; i < QUEUES; i++) queues[i] = (Queue){MUTEX_INIT, CONDITION_INIT};
}

__attribute__((constructor(101))) static void make_queues(void) {
  empty_queues();
  process_at_fork(NULL, NULL, empty_queues);
}
