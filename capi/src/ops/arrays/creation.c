// Ops that make tensors from a few numbers.
#include "ops/arrays/creation.h"

#include <inttypes.h>
#include <math.h>

#include "ops.h"

bool given_shape_rule(Call *call) {
  Shape shape;
  return read_ints(call, 0, &shape) && call_output(call, 0, shape.rank, shape.dims);
}

bool fill_rule(Call *call) {
  // TensorFlow also takes a vector of one element as the value.
  const Tensor *value = call->in[1];
  return ((value->rank == 1 && value->size == 1) || expect_rank(call, 1, 0)) && given_shape_rule(call);
}

static bool count_integer_steps(Call *call, Progression *plan, int64_t *count) {
  int64_t limit;
  if (!read_int(call, 0, &plan->integer_start) || !read_int(call, 1, &limit) ||
      !read_int(call, 2, &plan->integer_step)) {
    return false;
  }
  int64_t start = plan->integer_start, step = plan->integer_step;
  if (step == 0 || (step > 0 ? start > limit : start < limit)) {
    return invalid(call->status, "cannot step from %" PRId64 " to %" PRId64 " by %" PRId64, start, limit, step);
  }
  uint64_t distance = step > 0 ? (uint64_t)limit - start : (uint64_t)start - limit;
  uint64_t pace = step > 0 ? (uint64_t)step : -(uint64_t)step, steps = distance / pace + (distance % pace != 0);
  *count = steps > INT64_MAX ? INT64_MAX : (int64_t)steps;
  return true;
}

static bool count_float_steps(Call *call, Progression *plan, int64_t *count) {
  double limit;
  if (!read_double(call, 0, &plan->start) || !read_double(call, 1, &limit) || !read_double(call, 2, &plan->step)) {
    return false;
  }
  // TensorFlow divides in the dtype itself, so that float32's 0.3 / 0.1 is three steps and not four.
  double ratio = call->in[0]->dtype == TF_DOUBLE ? (limit - plan->start) / plan->step
                                                 : (float)(limit - plan->start) / (float)plan->step;
  bool backwards = plan->step > 0 ? limit < plan->start : limit > plan->start;  // even if the ratio rounds to 0
  if (backwards || !(ratio >= 0 && ratio <= PT_MAX_ELEMENTS)) {
    return invalid(call->status, "cannot step from %g to %g by %g", plan->start, limit, plan->step);
  }
  *count = (int64_t)ceil(ratio);
  return true;
}

bool range_rule(Call *call) {
  int64_t count = 0;
  bool exact = dtype_is_integer(call->in[0]->dtype);
  return (exact ? count_integer_steps : count_float_steps)(call, CALL_PLAN(call, Progression), &count) &&
         call_output(call, 0, 1, &count);
}

bool progression_rule(Call *call) {
  Progression *plan = CALL_PLAN(call, Progression);
  DType dtype = call_output_dtype(call, 0);
  int64_t count;
  if (dtype_is_integer(dtype) && call->in[0]->dtype != TF_INT64) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "a progression of %s needs an integer start and step",
                        dtype_name(dtype));
  }
  bool read = dtype_is_integer(dtype)
                  ? read_int(call, 0, &plan->integer_start) && read_int(call, 1, &plan->integer_step)
                  : read_double(call, 0, &plan->start) && read_double(call, 1, &plan->step);
  return read && read_int(call, 2, &count) && call_output(call, 0, 1, &count);
}

bool lin_space_rule(Call *call) {
  Progression *plan = CALL_PLAN(call, Progression);
  double stop;
  int64_t count;
  if (!read_double(call, 0, &plan->start) || !read_double(call, 1, &stop) || !read_int(call, 2, &count)) return false;
  if (count < 1) return invalid(call->status, "num must be at least 1, not %" PRId64, count);
  plan->step = count > 1 ? (stop - plan->start) / (count - 1) : 0;
  return call_output(call, 0, 1, &count);
}

bool eye_rule(Call *call) {
  int64_t *offset = CALL_PLAN(call, int64_t);
  return expect_shape(call, 0, 1, &(int64_t){2}) && read_int(call, 1, offset) && given_shape_rule(call);
}

bool one_hot_rule(Call *call) {
  const Tensor *indices = call->in[0];
  int *axis = CALL_PLAN(call, int);
  int64_t shape[MAX_RANK + 1];
  if (!normalize_axis(ATTR(call, axis).i, indices->rank + 1, axis, call->status) || !expect_rank(call, 2, 0) ||
      !expect_rank(call, 3, 0) || !read_int(call, 1, &shape[*axis])) {
    return false;
  }
  for (int i = 0; i < indices->rank; i++) shape[i + (i >= *axis)] = indices->shape[i];
  return call_output(call, 0, indices->rank + 1, shape);
}
