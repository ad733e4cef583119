// The kernel of BasicIndexAdd.
#include "ops/arrays/part_sums.h"

#include "cpu/copy.h"
#include "cpu/elementwise.h"
#include "ops.h"

static bool add_into(Frame *frame, Tensor *target, Tensor *value) {
  DType dtype = target->dtype;
  Elementwise add = elementwise_work(VARIANT_add, dtype, 2);
  return run_map(frame, &add, (MapOperand[]){{target, dtype}, {target, dtype}, {value, dtype}});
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
