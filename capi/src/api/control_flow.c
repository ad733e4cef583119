// Dry runs, and the branches and loops that are made from them.
#include "base/handle.h"
#include "function/control/bodies.h"
#include "function/interpreter.h"
#include "function/recording/tracer.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

static TFE_TensorHandle *placeholder_for(const TFE_TensorHandle *example, bool is_stack, Status *status) {
  Traits traits;
  bool ok = find_traits(example, 0, &traits, status);
  const Tensor *like = traits.layout;
  if (like && is_batched(like)) traits.flags &= ~IS_ELSEWHERE;
  if (ok &&
      (!like || traits.flags & (IS_RESOURCE | IS_ELSEWHERE) || dtype_is_opaque(like->dtype) || like->rank < is_stack)) {
    ok = fail(status, TF_FAILED_PRECONDITION, "a dry run takes plain tensors on CPU:0, and a stack must have an axis");
  }
  Tensor *value =
      ok ? tensor_new(&host_device, like->dtype, like->rank - is_stack, like->shape + is_stack, status) : NULL;
  release(like);
  return handle_new(HANDLE_TENSOR, value, status);
}

void PT_BeginDryRun(const PT_Mode *mode, TFE_TensorHandle *const *examples, int num_examples, int num_stacks,
                    TFE_TensorHandle **placeholders, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  bool ok = frame_open_in_mode(&frame, mode, status) &&
            check_array(examples, num_examples, PT_MAX_LIST_LENGTH, "examples", status) &&
            check_array(placeholders, num_examples, PT_MAX_LIST_LENGTH, "placeholders", status);
  int count = ok ? num_examples : 0;
  for (int i = 0; i < count; i++) {
    placeholders[i] = status_ok(status) ? placeholder_for(examples[i], num_examples - i <= num_stacks, status) : NULL;
  }
  if (status_ok(status) && begin_dry_run(placeholders, count, status)) stop_if_scheduled(&frame);
  keep_results(placeholders, count, status);
  frame_close(&frame);
}

PT_Function *PT_EndDryRun(TFE_TensorHandle *const *results, int num_results, int num_carried, TF_Status *status) {
  API_BEGIN(status);
  int count = check_array(results, num_results, PT_MAX_LIST_LENGTH, "results", status) ? num_results : 0;
  return handle_new(HANDLE_FUNCTION, end_dry_run(results, count, num_carried, status), status);
}

static Function *acquire(Frame *frame, const PT_Function *handle) {
  return status_ok(frame->status) ? frame_own(frame, handle_acquire(HANDLE_FUNCTION, handle, frame->status)) : NULL;
}

static bool check_room(const Function *function, TFE_TensorHandle **results, const int *room, Status *status) {
  return function->results.count <= (results && room ? *room : 0) ||
         invalid(status, "there is no room for %d results", function->results.count);
}

static bool give_results(const Function *function, Tensor **outputs, TFE_TensorHandle **results, int *count,
                         Status *status) {
  if (!outputs) return false;
  for (int i = 0; i < function->results.count; i++) {
    results[i] = status_ok(status) ? tensor_handle_new(tensor_clone(outputs[i], status), status) : NULL;
  }
  if (count) *count = function->results.count;
  return keep_results(results, function->results.count, status);
}

bool PT_TryIf(const PT_Mode *mode, TFE_TensorHandle *condition, const PT_Function *if_true, const PT_Function *if_false,
              TFE_TensorHandle **results, int *num_results, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open_in_mode(&frame, mode, status);
  Function *branches[] = {acquire(&frame, if_true), acquire(&frame, if_false)};
  bool ok = status_ok(status) && check_room(branches[0], results, num_results, status) &&
            give_results(branches[0], try_branches(&frame, condition, branches), results, num_results, status);
  frame_close(&frame);
  return ok;
}

bool PT_TryLoop(const PT_Mode *mode, const PT_Function *test, const PT_Function *body,
                TFE_TensorHandle *const *arguments, int num_arguments, int num_carried, int64_t length, bool reverse,
                TFE_TensorHandle **results, int *num_results, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open_in_mode(&frame, mode, status);
  Loop loop = {test ? acquire(&frame, test) : NULL, acquire(&frame, body), num_carried,
               .length = test ? ANY_LENGTH : length, reverse};
  bool ok = status_ok(status) && check_array(arguments, num_arguments, PT_MAX_LIST_LENGTH, "arguments", status) &&
            check_room(loop.body, results, num_results, status);
  if (ok && (num_arguments != loop.body->argument_count || num_carried < 0 || num_carried > num_arguments ||
             num_carried > loop.body->results.count ||
             (test ? num_carried != num_arguments || num_carried != loop.body->results.count : length < 0))) {
    ok = invalid(status, "the arguments, the number carried or the length do not fit the body");
  }
  if (ok) loop.scanned = num_arguments - num_carried;
  ok = ok && give_results(loop.body, try_loop(&frame, loop, arguments), results, num_results, status);
  frame_close(&frame);
  return ok;
}
