// A mode: the settings under which a caller's ops run. It is immutable.
#pragma once

#include "runtime/history/recorder.h"
#include "runtime/scheduling/scheduler.h"
#include "runtime/scheduling/thread_settings.h"

typedef struct {
  Object object;
  Context *context;
  const Device *device;
  Scheduler scheduler;  // holds its executor and its cancellation manager
  bool records;
  Recording recording;  // holds its tapes
} Mode;

// It retains what it is given, any of which may be NULL.
Mode *mode_new(Context *context, const Device *device, const Recording *recording, Status *status);

static inline bool mode_is_scheduled(const Mode *mode) {
  return mode->scheduler.executor || mode->scheduler.cancellation || context_schedules(mode->context);
}

// Opens a frame that runs as the mode behind `handle` says, and keeps that mode alive. Closing it is safe
// either way.
bool frame_open_in_mode(Frame *frame, const PT_Mode *handle, Status *status);

// Opens a frame for TFE_Execute, which records as this thread's mode does, and keeps that mode alive.
void frame_open_on_thread(Frame *frame, Context *context, const Device *device, Status *status);
// Retains `mode`. NULL restores the default.
bool set_thread_mode(Mode *mode, Status *status);
// The same for the length of one call, which then swaps the earlier mode back in. References change hands.
Mode *swap_thread_mode(Mode *mode);
