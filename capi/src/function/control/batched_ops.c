#include "function/control/batched_ops.h"

#include "function/control/derivatives.h"
#include "function/control/whole.h"
#include "ops.h"
#include "ops/batching/examples.h"
#include "ops/batching/interceptor.h"
#include "runtime/history/recorder.h"

// The inputs that are batched at `level` or above are mapped, and as yet no result need be.
static bool begin_mapping(Frame *frame, Mapping *mapping, const Function *function, Tensor *const *inputs,
                          int64_t level) {
  int count = function->argument_count, flag_count = count + function->results.count;
  if (!(mapping->arguments = frame_array(frame, flag_count, sizeof(bool)))) return false;
  mapping->results = (bool *)memset(mapping->arguments, 0, flag_count) + count;
  for (int i = 0; i < count; i++) mapping->arguments[i] = batch_level(inputs[i]) >= level;
  return true;
}

static bool gives_stack(const Function *batched, const Function *function, int result) {
  return batched->results.items[result].layout->rank > function->results.items[result].layout->rank;
}

static bool refuse_mapped_test(Status *status) {
  return fail(status, TF_UNIMPLEMENTED, "a recorded branch or loop cannot have a test that vmap maps over");
}

// A carried value is mapped from the start if it would come to be after some turns.
static bool batch_loop(Frame *frame, Loop *loop, Tensor *const *inputs, Mapping *mapping) {
  Function *body = loop->body;
  for (bool maps_more = true; maps_more;) {
    for (int i = 0; i < loop->carried; i++) {
      mapping->arguments[i] = mapping->results[i] = mapping->arguments[i] || mapping->results[i];
    }
    if (!(loop->body = batched_function(frame, body, inputs, mapping))) return false;
    maps_more = false;
    for (int i = 0; i < body->results.count; i++) {
      mapping->results[i] = gives_stack(loop->body, body, i);
      maps_more |= i < loop->carried && mapping->results[i] && !mapping->arguments[i];
    }
  }
  Function *test = loop->test;
  if (!test) return true;
  loop->test = batched_function(frame, test, inputs, &(Mapping){mapping->size, mapping->arguments, &(bool){false}});
  return loop->test && (!gives_stack(loop->test, test, 0) || refuse_mapped_test(frame->status));
}

bool check_loop_can_batch(Frame *frame, Loop loop, Tensor *const *inputs) {
  Mapping mapping;
  if (innermost_level(inputs, loop.body->argument_count, &mapping.size) == 0) return true;
  return begin_mapping(frame, &mapping, loop.body, inputs, 1) && batch_loop(frame, &loop, inputs, &mapping);
}

// Turns a stack of sequences into a sequence of stacks, and back.
static Tensor *swap_first_axes(Frame *frame, Tensor *x) {
  int64_t axes[MAX_RANK] = {1, 0};
  for (int i = 2; x && i < x->rank; i++) axes[i] = i;
  return x ? op_Transpose(frame, x, frame_ints(frame, axes, x->rank)) : NULL;
}

// Room for the outputs follows them.
static Tensor **stacks_of(Frame *frame, const Function *function, Tensor *const *inputs, const Mapping *mapping,
                          int64_t level) {
  int count = function->argument_count;
  Tensor **stacks = frame_array(frame, count + function->results.count, sizeof *stacks);
  for (int i = 0; status_ok(frame->status) && i < count; i++) {
    stacks[i] = mapping->arguments[i] ? leave_batch(frame, inputs[i], level, mapping->size) : inputs[i];
  }
  return status_ok(frame->status) ? stacks : NULL;
}

// A value has one history, so only a batched one can be followed both within the batch and outside it.
static bool follows_any(const Frame *frame, Tensor *const *values, int count) {
  return frame->recording && recorder_follows_any(frame->recording, values, count);
}

static Tensor *loop_output(Frame *frame, Tensor *output, bool is_mapped, bool has_rows, int64_t level, int64_t size) {
  if (!is_mapped && !follows_any(frame, &output, 1)) return retain(output);
  Tensor *stack = !is_mapped ? leave_batch(frame, output, level, size)
                  : has_rows ? swap_first_axes(frame, output)
                             : output;
  return batched_new(stack, level, frame->status);
}

static void run_loop_on_stacks(Frame *frame, Call *call, Loop loop) {
  Mapping mapping;
  int64_t level = innermost_level(call->in, call->input_count, &mapping.size);
  const Function *body = loop.body;
  if (!begin_mapping(frame, &mapping, body, call->in, level)) return;
  // The gradient reads the stacks. They are repeated row by row, since their length may vary from run to run.
  bool has_gradient = follows_any(frame, call->in, call->input_count);
  for (int i = loop.carried; has_gradient && i < body->results.count; i++) {
    mapping.results[i] = dtype_is_inexact(body->results.items[i].layout->dtype);
  }
  Tensor **stacks =
      batch_loop(frame, &loop, call->in, &mapping) ? stacks_of(frame, body, call->in, &mapping, level) : NULL;
  if (!stacks) return;
  for (int i = loop.carried; i < loop.carried + loop.scanned; i++) {
    if (mapping.arguments[i]) stacks[i] = swap_first_axes(frame, stacks[i]);
  }
  Tensor **outputs = stacks + call->input_count;
  if (status_ok(frame->status)) run_scan(frame, &loop, stacks, call->input_count, outputs);
  for (int i = 0; status_ok(frame->status) && i < call->output_count; i++) {
    // A While gives back the inputs that it does not carry.
    call->out[i] = i < body->results.count
                       ? loop_output(frame, outputs[i], mapping.results[i], i >= loop.carried, level, mapping.size)
                       : retain(op_Identity(frame, call->in[i]));
  }
}

static void run_if_on_stacks(Frame *frame, Call *call, Function *const *branches) {
  Mapping mapping;
  Tensor *const *arguments = call->in + 1;
  int count = call->input_count - 1;
  int64_t level = innermost_level(arguments, count, &mapping.size);
  if (is_batched(call->in[0])) refuse_mapped_test(frame->status);
  if (!status_ok(frame->status) || !begin_mapping(frame, &mapping, branches[0], arguments, level)) return;
  memset(mapping.results, true, call->output_count);
  Function *if_true = batched_function(frame, branches[0], arguments, &mapping);
  Function *if_false = batched_function(frame, branches[1], arguments, &mapping);
  Tensor **stacks = stacks_of(frame, branches[0], arguments, &mapping, level);
  if (stacks) op_If(frame, call->in[0], stacks, count, result_types(frame, if_true), if_true, if_false, stacks + count);
  for (int i = 0; status_ok(frame->status) && i < call->output_count; i++) {
    call->out[i] = batched_new(stacks[count + i], level, frame->status);
  }
}

bool run_batched_loop(Call *call, Loop loop) {
  Frame frame;
  frame_open_on_stacks(&frame, call->frame);
  run_loop_on_stacks(&frame, call, loop);
  frame_close(&frame);
  return status_ok(call->status);
}

bool run_batched_if(Call *call, Function *const *branches) {
  Frame frame;
  frame_open_on_stacks(&frame, call->frame);
  run_if_on_stacks(&frame, call, branches);
  frame_close(&frame);
  return status_ok(call->status);
}
