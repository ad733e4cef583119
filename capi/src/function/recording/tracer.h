// Records what a thread does as a function. The ops run as usual meanwhile.
#pragma once

#include "function/function.h"

// `on_stop`, unless it is NULL, is told at once if the thread does something that cannot be replayed.
bool begin_recording(const Frame *frame, TFE_TensorHandle *const *arguments, int count,
                     const PT_RecordingOptions *options);
// Ends this thread's recording either way. It fails with the reason if that cannot be replayed.
Function *end_recording(TFE_TensorHandle *const *results, int count, Status *status);
bool thread_is_recording(void);

// For one that has just begun: no recording holds under a frame that has a scheduler.
void stop_if_scheduled(const Frame *frame);

// See core/observer.h. An enclosing recording goes on afterwards.
bool begin_dry_run(TFE_TensorHandle *const *arguments, int count, Status *status);
Function *end_dry_run(TFE_TensorHandle *const *results, int count, int carried, Status *status);
void abandon_dry_run(void);
