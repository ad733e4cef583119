#include "base/os/mutex.h"

#include "base/os/windows/win32.h"

void mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive((SRWLOCK *)mutex); }
void mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive((SRWLOCK *)mutex); }

void condition_wait(Condition *condition, Mutex *mutex) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}
void condition_wake_all(Condition *condition) { WakeAllConditionVariable((CONDITION_VARIABLE *)condition); }
void condition_reset(Condition *condition) { InitializeConditionVariable((CONDITION_VARIABLE *)condition); }

void run_once(Once *once, void (*function)(void)) {
  BOOL is_first;
  if (!InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) || !is_first) return;
  function();
  InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}
