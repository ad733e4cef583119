#include "ops/batching/examples.h"

#include "ops.h"
#include "runtime/history/recorder.h"

static bool refuse_elements(Status *status) {
  return fail(status, TF_FAILED_PRECONDITION,
              "a tensor that vmap maps over has other values for each example, so they cannot be read, or written into "
              "another tensor: compute with ops such as where, and return the result");
}

static bool refuse_copy(Tensor *to, const Tensor *from, Status *status) { return refuse_elements(status); }

static Tensor *refuse_fetch(const Tensor *tensor, const Device *to, Status *status) {
  refuse_elements(status);
  return NULL;
}

static const DeviceInterface batch_interface = {.type = "CPU", .copy = refuse_copy, .fetch = refuse_fetch};

const Device batch_device = {.interface = &batch_interface, .name = DEVICE_NAME_PREFIX "CPU:0"};

static void destroy_examples(Object *object) { release(((Examples *)object)->stack); }

int64_t innermost_level(Tensor *const *tensors, int count, int64_t *size) {
  int64_t level = *size = 0;
  for (int i = 0; i < count; i++) {
    if (batch_level(tensors[i]) <= level) continue;
    level = batch_level(tensors[i]);
    *size = examples_of(tensors[i])->stack->shape[0];
  }
  return level;
}

Tensor *batched_new(Tensor *stack, int64_t level, Status *status) {
  Examples *examples = stack ? object_new(sizeof *examples, destroy_examples, status) : NULL;
  if (!examples) return NULL;
  examples->stack = retain(stack);
  examples->level = level;
  Tensor *batched = tensor_opaque(&batch_device, examples, stack->dtype, stack->rank - 1, stack->shape + 1, status);
  release(examples);
  return batched;
}

static bool check_not_above(const Tensor *tensor, int64_t level, Status *status) {
  return batch_level(tensor) <= level ||
         fail(status, TF_FAILED_PRECONDITION, "a tensor has escaped from an inner vmap, which must return it");
}

Tensor *enter_batch(Frame *frame, Tensor *stack, int64_t level) {
  // With no gradient, since no pass leads from within a batch to its stacks.
  static const OpDef entry = {.name = "the step from a whole batch to one of vmap's examples"};
  Status *status = frame->status;
  bool is_mappable = (stack->device == &host_device || is_batched(stack)) && !dtype_is_opaque(stack->dtype);
  if (!is_mappable) invalid(status, "vmap maps over tensors of data on CPU:0 only");
  if (is_mappable && stack->rank == 0) invalid(status, "a scalar has no axis to map over");
  if (!status_ok(status) || !check_not_above(stack, level - 1, status)) return NULL;
  Tensor *batched = batched_new(frame_own(frame, tensor_snapshot(stack, status)), level, status);
  if (!batched || !frame->recording || !recorder_follows_any(frame->recording, &stack, 1)) return batched;
  Call call = {&entry, frame, status, .in = &stack, .out = &batched, .input_count = 1, .output_count = 1};
  if (record(frame->recording, &call)) return batched;
  release(batched);
  return NULL;
}

Tensor *stack_shape(Frame *frame, int64_t size, const Tensor *example) {
  int64_t dims[MAX_RANK + 1] = {size};
  memcpy(dims + 1, example->shape, example->rank * sizeof *dims);
  return frame_ints(frame, dims, example->rank + 1);
}

Tensor *leave_batch(Frame *frame, Tensor *tensor, int64_t level, int64_t size) {
  if (!check_not_above(tensor, level, frame->status)) return NULL;
  if (batch_level(tensor) < level) return op_BroadcastTo(frame, tensor, stack_shape(frame, size, tensor));
  Tensor *stack = examples_of(tensor)->stack;
  if (!uses_tape_gradient(tensor) || uses_tape_gradient(stack)) return frame_own(frame, retain(stack));
  if ((stack = op_Identity(frame, stack))) mark_tape_gradient(stack);
  return stack;
}
