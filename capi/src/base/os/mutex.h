// The system's mutex, condition variable and one-time initialisation. Each is static, and starts as its _INIT.
#pragma once

#ifndef _WIN32
#include <pthread.h>

typedef pthread_mutex_t Mutex;
#define MUTEX_INIT PTHREAD_MUTEX_INITIALIZER

static inline void mutex_lock(Mutex *mutex) { pthread_mutex_lock(mutex); }
static inline void mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(mutex); }

typedef pthread_cond_t Condition;
#define CONDITION_INIT PTHREAD_COND_INITIALIZER

// May return without having been woken.
static inline void condition_wait(Condition *condition, Mutex *mutex) { pthread_cond_wait(condition, mutex); }
static inline void condition_wake_all(Condition *condition) { pthread_cond_broadcast(condition); }
// For a forked child: forgets the waiters that the fork left behind.
static inline void condition_reset(Condition *condition) { pthread_cond_init(condition, NULL); }

typedef pthread_once_t Once;
#define ONCE_INIT PTHREAD_ONCE_INIT

static inline void run_once(Once *once, void (*function)(void)) { pthread_once(once, function); }
#else
// Each is the system's object of one word, declared without windows.h and its macros.
typedef void *Mutex, *Condition, *Once;
#define MUTEX_INIT 0
#define CONDITION_INIT 0
#define ONCE_INIT 0

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_wait(Condition *condition, Mutex *mutex);
void condition_wake_all(Condition *condition);
void condition_reset(Condition *condition);

void run_once(Once *once, void (*function)(void));
#endif
