// Profiles: each one that is running gets an event for every op in the process.
#pragma once

#include "core/device.h"

typedef struct Profile {
  Object object;
  // Until it stops, these are guarded by one lock for all profiles.
  struct Profile *next;
  PT_ProfileEvent *events;
  int64_t count, capacity, dropped;
} Profile;

Profile *profile_start(Status *status);
// Stopping again does nothing.
void profile_stop(Profile *profile);

extern atomic_int running_profiles;
static inline bool profile_is_running(void) { return atomic_load_explicit(&running_profiles, memory_order_relaxed); }

// How many kernels this thread has left to an executor, which tells an op that was queued from one that ran.
extern _Thread_local uint64_t kernels_queued;

// The time, or zero when no profile is running.
int64_t profile_clock(void);
// An event that lasted from `start` until now, unless that is zero. `name` must last as long as the process.
void profile_add(PT_EventKind kind, const char *name, const Device *device, int64_t start, int64_t bytes);
