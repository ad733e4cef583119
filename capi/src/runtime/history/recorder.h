// The one recorder. It serves tapes and backward() alike, and dispatch calls it after each op that either
// follows.
#pragma once

#include "runtime/calls/call.h"
#include "runtime/history/tape.h"

// Who is recording, besides the tapes that are open elsewhere.
struct Recording {
  bool for_backward;
  int tape_count;
  Tape *tapes[PT_MAX_TAPES];
};

// Whether backward() or a tape may want a gradient through the value.
bool is_differentiated(const Recording *recording, const Tensor *tensor);

// Whether an op on these values must go to record().
static inline bool recorder_follows_any(const Recording *recording, Tensor *const *tensors, int count) {
  bool any_tape = recording->tape_count > 0 || any_tape_is_open();
  for (int i = 0; i < count; i++) {
    if (recording->for_backward && depends_on_tracked(tensors[i])) return true;
    if (any_tape && is_differentiated(recording, tensors[i])) return true;
  }
  return false;
}

// Whether a tape that is open elsewhere recorded the value; and whether one recorded or watches it.
bool is_on_open_tape(const Recording *recording, const Tensor *tensor);
bool is_held_by_open_tape(const Recording *recording, const Tensor *tensor);

// Whether gradients are taken with respect to this very value: it is watched, or it accumulates.
bool recorder_sees_leaf(const Recording *recording, const Tensor *tensor);

// Adds a node for a finished call, whose outputs nothing else sees yet.
bool record(const Recording *recording, Call *call);
