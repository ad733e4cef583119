#include "function/control/loops.h"

#include <inttypes.h>

#include "function/control/batched_ops.h"
#include "function/control/gradients.h"
#include "function/control/whole.h"
#include "ops.h"
#include "runtime/dispatch/batched.h"

// For a Call or a Backward.
#define LOOP_OF_SCAN(owner)                                                                            \
  ((Loop){ATTR(owner, cond).count ? ATTR(owner, cond).functions[0] : NULL, ATTR(owner, body).function, \
          min_i64(ATTR(owner, num_carried).i, PT_MAX_LIST_LENGTH + 1),                                 \
          min_i64(ATTR(owner, num_scanned).i, PT_MAX_LIST_LENGTH + 1), ATTR(owner, length).i, ATTR(owner, reverse).i})

static Body body_of(const Loop *loop, Tensor *const *inputs) {
  return (Body){loop->body, loop->carried, loop->scanned, .has_any_length = loop->length == ANY_LENGTH,
                .inputs = inputs};
}

Function *saving_body(Frame *frame, const Loop *loop, Tensor *const *inputs, const bool *followed) {
  Body body = body_of(loop, inputs);
  return saving_function(frame, &body, followed);
}

bool scan_gradient(Backward *pass) {
  Loop loop = LOOP_OF_SCAN(pass);
  Body body = body_of(&loop, pass->in);
  const BackwardBody *backward = backward_body_for(pass, &body, 0);
  if (!backward) return false;
  Function *function = backward->function;
  Loop reversed = {NULL, function, backward->carried, backward->scanned, loop.length, !loop.reverse};
  Tensor **inputs = backward_inputs(pass, backward, 0),
         **outputs = frame_array(pass->frame, function->results.count, sizeof *outputs);
  if (!outputs || !run_scan(pass->frame, &reversed, inputs, function->argument_count, outputs)) return false;
  take_gradients(pass, backward, 0, outputs);
  return status_ok(pass->frame->status);
}

// A While becomes a Scan too, with the stacks in place of the inputs that it would give back.
static bool run_saving(Call *call, const Loop *loop, const bool *followed) {
  Function *body = saving_body(call->frame, loop, call->in, followed);
  if (!body) return false;
  const OpDef *scan = &op_table[OP_Scan];
  // In the order of its record.
  Attr attrs[] = {call->attrs[0],
                  {.is_set = true},
                  {.functions = &loop->test, loop->test != NULL, true},
                  {.function = body, .is_set = true},
                  {.i = loop->carried, .is_set = true},
                  {.i = loop->scanned, .is_set = true},
                  {.i = loop->length, .is_set = true},
                  {.i = loop->reverse, .is_set = true}};
  if (!run_whole(call, scan, attrs, (Functions){&body, 1})) return false;
  for (int i = loop->body->results.count; i < call->output_count; i++) {
    release(call->out[i]);
    call->out[i] = retain(op_Identity(call->frame, call->in[i]));
  }
  return status_ok(call->status);
}

static bool compose_loop(Call *call, Loop loop) {
  if (!declares_shapes(loop.body) || loop.body->argument_count != call->input_count) return run_loop(call, loop);
  const bool *followed = followed_inputs(call->frame, (Functions){&loop.body, 1}, call->in, call->input_count);
  if (!status_ok(call->status)) return false;
  if (followed) return run_saving(call, &loop, followed);
  if (any_is_batched(call->in, call->input_count)) return run_batched_loop(call, loop);
  if (is_traced(call)) return run_whole(call, call->op, call->attrs, (Functions){0});
  return dry_run_state ? return_placeholders(call, loop.body, loop.carried, max_i64(loop.length, 0))
                       : run_loop(call, loop);
}

bool while_compose(Call *call) {
  Function *body = ATTR(call, body).function;
  Loop loop = {ATTR(call, cond).function, body, body->results.count, .length = ANY_LENGTH};
  return check_result_count(call, loop.test, 1) &&
         check_result_count(call, body, min_i64(loop.carried, call->input_count)) && compose_loop(call, loop);
}

static bool check_scan(Call *call, const Loop *loop) {
  if (loop->carried + loop->scanned > call->input_count || loop->carried > call->output_count) {
    return invalid(call->status, "%d inputs and %d outputs are too few to carry %d and scan %d", call->input_count,
                   call->output_count, loop->carried, loop->scanned);
  }
  bool is_counted = loop->scanned > 0 || loop->length != ANY_LENGTH;
  if (ATTR(call, cond).count != !is_counted || (loop->test && loop->reverse)) {
    return invalid(call->status, "there must be rows to scan or a length, or else one cond and no reverse");
  }
  for (int i = loop->carried; i < loop->carried + loop->scanned; i++) {
    if (!expect_min_rank(call, i, 1)) return false;
    int64_t length = loop->length == ANY_LENGTH ? call->in[loop->carried]->shape[0] : loop->length;
    if (call->in[i]->shape[0] == length) continue;
    return invalid(call->status, "input %d has shape %s, but must have %" PRId64 " rows", i, SHAPE_OF(call->in[i]),
                   length);
  }
  return (!loop->test || check_result_count(call, loop->test, 1)) &&
         check_result_count(call, loop->body, call->output_count) &&
         (declares_shapes(loop->body) || invalid(call->status, "the body must declare the shapes of its results"));
}

bool scan_compose(Call *call) {
  Loop loop = LOOP_OF_SCAN(call);
  return check_scan(call, &loop) && compose_loop(call, loop);
}
