// Runs an op: check, shape rule, allocate, kernel, record.
#pragma once

#include "runtime/calls/call.h"
#include "runtime/dispatch/profile.h"

// An op as its caller asks for it.
typedef struct {
  const OpDef *op;
  Attr *attrs;  // scratch: they are completed in place, and mean nothing afterwards
  Tensor **inputs;
  int input_count;
  Tensor **outputs;  // the caller owns them; after a failure there are none
  int output_count;  // the capacity going in and, on success, the count coming out
  bool in_place;     // the kernel writes over the first input, and there are no outputs: see runtime/memory/write.h
} Request;

// What stands between a frame and the kernels of its ops: a scheduler, a function's tracer, or a planner.
struct Interceptor {
  // Takes each request, and usually passes it on to dispatch_intercepted.
  bool (*dispatch)(const Frame *frame, Request *request);
  // Makes the outputs of a call that has been checked.
  bool (*compute)(Call *call);
};

// The interceptor of a frame that has none, for a call that needs placing or has to wait.
extern const Interceptor *const default_scheduler;

bool dispatch(const Frame *frame, Request *request);
// For an interceptor that has nothing to do with the request.
bool dispatch_unintercepted(const Frame *frame, Request *request);

// Dispatch, with the frame's interceptor computing the outputs and seeing the op's parts. Unless the op `stays_whole`,
// a composition that is differentiated through its parts is not computed: it runs here, and its parts are.
bool dispatch_intercepted(const Frame *frame, Request *request, bool stays_whole);

// The steps of a call, for interceptors. The last is what follows the op's rule.
bool compute_at_once(Call *call);
bool wait_for_inputs(const Call *call);
bool has_nothing_to_fill(const Call *call);
bool run_planned_kernel(Call *call);
// Makes the inputs dense, unless the kernel takes any strides.
bool suit_inputs_to_kernel(Call *call);

// Runs an op, for the generated op_ functions. The frame owns the outputs.
bool frame_run(Frame *frame, const OpDef *op, Tensor *const *inputs, int input_count, Attr *attrs, Tensor **outputs,
               int output_count);
