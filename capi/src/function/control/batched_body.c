#include "function/control/batched_body.h"

#include "base/handle.h"
#include "function/control/excerpt.h"
#include "function/control/rehearsal.h"
#include "function/control/stacks.h"
#include "function/instruction.h"
#include "function/interpreter.h"
#include "function/recording/trace.h"
#include "function/recording/tracer.h"
#include "ops/batching/examples.h"
#include "runtime/memory/tensor_handles.h"

// No other batch is seen within the dry run.
enum { LEVEL = 1 };

static TFE_TensorHandle *handle_of_examples(Frame *frame, const TFE_TensorHandle *stack) {
  Tensor *value = frame_own(frame, handle_value(stack, frame->status));
  return tensor_handle_new(batched_new(value, LEVEL, frame->status), frame->status);
}

// Runs within the dry run, whose parameters are the first `argument_count` handles. It makes the next as many.
static Function *record_batched(Frame *frame, Frame *owner, const Function *function, const Mapping *mapping,
                                TFE_TensorHandle **handles) {
  int count = function->argument_count;
  TFE_TensorHandle **given = frame_array(frame, count, sizeof *given);
  Tensor **results = frame_array(frame, function->results.count, sizeof *results);
  for (int i = 0; status_ok(frame->status) && i < count; i++) {
    given[i] = mapping->arguments[i] ? (handles[count + i] = handle_of_examples(frame, handles[i])) : handles[i];
  }
  if (!status_ok(frame->status) || !interpret_for_values(frame, function, given, results)) return NULL;
  for (int i = 0; status_ok(frame->status) && i < function->results.count; i++) {
    if (mapping->results[i] || is_batched(results[i]))
      results[i] = leave_batch(frame, results[i], LEVEL, mapping->size);
    if (results[i]) trace_local_of(results[i]);
  }
  if (!status_ok(frame->status) || !dry_run_goes_on(frame->status)) return NULL;

  const Function *recorded = trace->function;
  Excerpt excerpt = excerpt_begin(owner, recorded, count);
  for (int i = 0; i < count; i++) {
    excerpt_argument(&excerpt, recorded->parameters.items[i].local,
                     mapping->arguments[i] ? &trace->traits.items[i] : &function->traits[i]);
  }
  excerpt_instructions(&excerpt, recorded->instructions.count, NULL);
  for (int i = 0; i < function->results.count; i++) {
    excerpt_result(&excerpt, (Result){trace_local_of(results[i]), .layout = results[i]});
  }
  if (status_ok(frame->status)) excerpt.to->hides_gradients = function->hides_gradients;
  return excerpt_end(&excerpt);
}

Function *make_batched(Frame *owner, const Function *function, Tensor *const *inputs, const Mapping *mapping) {
  // Nothing follows these ops now, but they are not recorded as if gradients were off.
  static const Recording nobody;
  Status *status = owner->status;
  int count = function->argument_count;
  TFE_TensorHandle **handles =
      check_described(function, status) ? frame_array(owner, 2 * count, sizeof *handles) : NULL;
  if (!handles) return NULL;
  memset(handles, 0, 2 * count * sizeof *handles);
  for (int i = 0; status_ok(status) && i < count; i++) {
    const Traits *traits = &function->traits[i];
    handles[i] = mapping->arguments[i]
                     ? handle_new(HANDLE_TENSOR, stack_new(traits->layout, mapping->size, status), status)
                     : stand_in(inputs[i], traits, status);
  }
  Function *batched = NULL;
  if (status_ok(status) && begin_dry_run(handles, count, status)) {
    Frame frame;
    frame_open(&frame, owner->context, NULL, &nobody, status);
    batched = record_batched(&frame, owner, function, mapping, handles);
    frame_close(&frame);
    abandon_dry_run();
  }
  for (int i = 0; i < 2 * count; i++) handle_delete(HANDLE_TENSOR, handles[i]);
  return batched;
}
