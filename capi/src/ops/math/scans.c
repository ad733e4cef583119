#include "ops/math/scans.h"

#include "ops.h"

bool scan_rule(Call *call) {
  return read_axis(call, call->input_count - 1, call->in[0]->rank, &CALL_PLAN(call, AxisPlan)->axis) &&
         same_shape_rule(call);
}

bool recurrence_rule(Call *call) {
  return expect_shape(call, 1, call->in[0]->rank, call->in[0]->shape) && scan_rule(call);
}
