// The kernel of BasicIndexAdd.
#include "ops/arrays/part_sums.h"

#include "cpu/copy.h"
#include "ops.h"

// The element-wise driver writes densely, so a strided target takes a detour.
static bool add_into(Frame *frame, Tensor *target, Tensor *value) {
  Tensor *sum = target;
  if (!target->dense) {
    sum = frame_own(frame, tensor_new(&host_device, target->dtype, target->rank, target->shape, frame->status));
  }
  Call add;
  add.op = &op_table[OP_AddV2];
  add.frame = frame;
  add.status = frame->status;
  add.device = target->device;
  add.in = (Tensor *[]){target, value};
  add.out = &sum;
  add.input_count = 2;
  add.output_count = 1;
  add.attrs = NULL;
  return sum && elementwise_kernel(&add) && (sum == target || copy_tensor(target, sum, frame->status));
}

bool basic_index_add_kernel(Call *call) {
  bool ok = copy_tensor(call->out[0], call->in[0], call->status);
  for (int part = 0; ok && part < part_count(call); part++) {
    Frame frame;
    frame_open_within(&frame, call->frame);
    Region region;
    Tensor *target = locate_part(call, &frame, part, &region) ? region_view(&frame, call->out[0], &region) : NULL;
    ok = target && (target->size == 0 || add_into(&frame, target, part_value(call, part)));
    frame_close(&frame);
  }
  return ok;
}
