// The backward pass: an iterative walk of the graph, for a tape or for backward().
#pragma once

#include "runtime/history/recorder.h"

typedef struct {
  Tape *tape;          // whose nodes to walk; NULL walks the tracked ones, and adds to their accumulators
  bool consume;        // frees the steps that no other recorder needs, as it goes
  bool marks_results;  // as tape gradients (runtime/history/node.h), if they depend on what backward() follows
  int target_count, source_count;
  Tensor *const *targets;
  Tensor *const *target_grads;  // entries may be NULL, for ones
  Tensor *const *sources;
  Tensor **gradients;  // out: one for each source, or NULL; the frame owns them
} GradientRequest;

// The work is recorded as the frame says.
bool differentiate(Frame *frame, const GradientRequest *request);
