// A dry run of a body under a tape of its own, which records the body's ops again and can go on to record their
// gradients.
#pragma once

#include "function/control/body.h"
#include "runtime/history/recorder.h"

typedef struct {
  const Body *body;
  Frame frame;
  Recording recording;
  Function *trace;    // its parameters are the body's, then a total for each of those, then each result's gradient
  int forward_count;  // of its instructions
  bool *is_active;    // for each argument: it is followed, from the start or after some turns
  Tensor **arguments, **results;  // of the arguments, only the active ones
  TFE_TensorHandle **handles;     // for the trace's parameters
  bool has_begun;
} Rehearsal;

// The steps of any dry run of a body.

bool check_described(const Function *function, Status *status);
// A placeholder for an op's input. A dry run changes nothing, so it is given real places and resources.
TFE_TensorHandle *stand_in(Tensor *input, const Traits *traits, Status *status);
// The frame owns the results.
bool interpret_for_values(Frame *frame, const Function *function, TFE_TensorHandle *const *handles, Tensor **results);

// It must be ended either way.
bool rehearsal_begin(Rehearsal *rehearsal, Frame *frame, const Body *body, const bool *followed);
void rehearsal_end(Rehearsal *rehearsal);

// Each value that the tape has kept for the gradients of the results, perhaps repeated.
bool list_kept_values(Rehearsal *rehearsal, List *values);
// Records the gradient of each active argument, which is NULL where there is none. More of the carried results may come
// to be `reached`.
bool rehearse_gradients(Rehearsal *rehearsal, bool *reached, Tensor **gradients);
// What the earlier turns have added up of an argument's gradient.
Tensor *total_placeholder(Rehearsal *rehearsal, int argument);
