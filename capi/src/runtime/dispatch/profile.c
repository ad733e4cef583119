#include "runtime/dispatch/profile.h"

#include "base/lock.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

enum { FIRST_CAPACITY = 1024 };

static Lock lock;
static Profile *running;
atomic_int running_profiles;
_Thread_local uint64_t kernels_queued;

static void destroy_profile(Object *object) {
  profile_stop((Profile *)object);
  scratch_free(((Profile *)object)->events);
}

Profile *profile_start(Status *status) {
  Profile *profile = object_new_zeroed(sizeof *profile, destroy_profile, status);
  if (!profile) return NULL;
  lock_acquire(&lock);
  profile->next = running;
  running = profile;
  running_profiles++;
  lock_release(&lock);
  return profile;
}

void profile_stop(Profile *profile) {
  lock_acquire(&lock);
  Profile **link = &running;
  while (*link && *link != profile) link = &(*link)->next;
  if (*link) {
    *link = profile->next;
    running_profiles--;
  }
  lock_release(&lock);
}

int64_t profile_clock(void) { return profile_is_running() ? clock_ns() : 0; }

static bool have_room(Profile *profile) {
  if (profile->count < profile->capacity) return true;
  int64_t capacity = max_i64(2 * profile->capacity, FIRST_CAPACITY);
  PT_ProfileEvent *events = capacity <= PT_MAX_PROFILE_EVENTS ? scratch_array(capacity, sizeof *events, NULL) : NULL;
  if (!events) return false;
  if (profile->count) memcpy(events, profile->events, profile->count * sizeof *events);
  scratch_free(profile->events);
  profile->events = events;
  profile->capacity = capacity;
  return true;
}

void profile_add(PT_EventKind kind, const char *name, const Device *device, int64_t start, int64_t bytes) {
  static _Thread_local int thread;
  int64_t end = profile_clock();
  if (!start || !end) return;
  if (!thread) thread = thread_id();
  PT_ProfileEvent event = {kind, thread, name, device->name, start, end - start, bytes};
  lock_acquire(&lock);
  for (Profile *profile = running; profile; profile = profile->next) {
    if (have_room(profile)) {
      profile->events[profile->count++] = event;
    } else {
      profile->dropped++;
    }
  }
  lock_release(&lock);
}
