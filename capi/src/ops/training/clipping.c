// The ops that clip gradients by their norm.
#include "ops.h"

bool global_norm_rule(Call *call) { return call_output(call, 0, 0, NULL); }

bool global_norm_gradient(Backward *pass) {
  Tensor *factor = op_DivNoNan(pass->frame, pass->out_grad[0], pass->out[0]);
  for (int i = 0; i < pass->input_count; i++) {
    if (pass->wanted[i]) pass->in_grad[i] = op_Rescale(pass->frame, pass->in[i], factor);
  }
  return status_ok(pass->frame->status);
}

bool rescale_rule(Call *call) { return expect_rank(call, 1, 0) && same_shape_rule(call); }
