#include "ops/arrays/part_sums.h"

#include "ops.h"

// A part goes where BasicIndexUpdate would write it, if that ran in place on the output.
bool locate_part(const Call *call, Frame *frame, int part, Region *region) {
  Call update;
  update.op = &op_table[OP_BasicIndexUpdate];
  update.frame = frame;
  update.status = call->status;
  update.device = call->device;
  update.in = (Tensor *[]){call->out[0], call->in[1 + part], part_value(call, part)};
  update.out = call->out;
  update.input_count = 3;
  update.output_count = 1;
  update.attrs = NULL;
  if (!basic_index_update_rule(&update)) return false;
  *region = *CALL_PLAN(&update, Region);
  return true;
}

bool basic_index_add_rule(Call *call) {
  bool ok = same_shape_rule(call);
  Region region;
  for (int part = 0; ok && part < part_count(call); part++) ok = locate_part(call, call->frame, part, &region);
  return ok;
}

bool basic_index_add_gradient(Backward *pass) {
  int count = pass->input_count / 2;
  pass->in_grad[0] = pass->out_grad[0];
  for (int spec = 1; spec <= count; spec++) {
    if (!pass->wanted[spec + count]) continue;
    pass->in_grad[spec + count] = op_BasicIndex(pass->frame, pass->out_grad[0], pass->in[spec]);
  }
  return status_ok(pass->frame->status);
}
