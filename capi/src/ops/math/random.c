// The rules of the ops that sample from a given state, and TensorFlow's seeded ops over them.
#include "ops/math/random.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/os/process.h"
#include "ops.h"
#include "ops/arrays/views.h"
#include "runtime/scheduling/context.h"

bool next_random_state_rule(Call *call) { return call_output(call, 0, 1, &(int64_t){STATE_WORDS}); }

// The state is each op's second input. Only the kernel reads it, since it differs in every call.
static SamplePlan *start_plan(Call *call) {
  return expect_shape(call, 1, 1, &(int64_t){STATE_WORDS}) ? CALL_PLAN(call, SamplePlan) : NULL;
}

// The next number of the dtype below a finite `value`, which is of that dtype.
static double predecessor(DType dtype, double value) {
  if (!dtype_is_half(dtype)) return dtype == TF_FLOAT ? nextafterf(value, -INFINITY) : nextafter(value, -INFINITY);
  uint16_t bits;
  store_double(dtype, &bits, value == 0 ? -0.0 : value);
  bits += value > 0 ? -1 : 1;
  return load_double(dtype, &bits);
}

bool sample_uniform_rule(Call *call) {
  SamplePlan *plan = start_plan(call);
  double high;
  if (!plan || !read_double(call, 2, &plan->offset) || !read_double(call, 3, &high)) return false;
  DType dtype = call->in[2]->dtype;
  plan->scale = high - plan->offset;
  if (!(plan->scale >= 0 && isfinite(dtype == TF_DOUBLE ? plan->scale : (float)plan->scale))) {
    return invalid(call->status, "low %g and high %g must be in order, and a finite distance apart", plan->offset,
                   high);
  }
  plan->highest = plan->scale > 0 ? predecessor(dtype, high) : high;
  return given_shape_rule(call);
}

bool sample_normal_rule(Call *call) {
  SamplePlan *plan = start_plan(call);
  if (!plan || !read_double(call, 2, &plan->offset) || !read_double(call, 3, &plan->scale)) return false;
  if (!(plan->scale >= 0)) return invalid(call->status, "stddev must be at least 0, not %g", plan->scale);
  return given_shape_rule(call);
}

// Unlike read_int, this does not saturate a uint64.
static bool read_bits(Call *call, int index, uint64_t *bits) {
  if (!read_int(call, index, (int64_t *)bits)) return false;
  if (call->in[index]->dtype != TF_UINT64) return true;
  const Tensor *input = frame_readable(call->frame, call->in[index]);
  if (input) memcpy(bits, input->data, sizeof *bits);
  return input != NULL;
}

bool sample_integer_rule(Call *call) {
  SamplePlan *plan = start_plan(call);
  uint64_t high;
  if (!plan || !read_bits(call, 2, &plan->low) || !read_bits(call, 3, &high)) return false;
  DType dtype = call->in[2]->dtype;
  if (dtype == TF_UINT64 ? plan->low > high : (int64_t)plan->low > (int64_t)high) {
    return invalid(call->status, "low %.17g is above high %.17g",
                   dtype == TF_UINT64 ? (double)plan->low : (double)(int64_t)plan->low,
                   dtype == TF_UINT64 ? (double)high : (double)(int64_t)high);
  }
  plan->span = high - plan->low;
  return given_shape_rule(call);
}

static bool plan_event(Call *call) {
  SamplePlan *plan = start_plan(call);
  double probability;
  if (!plan || !read_double(call, 2, &probability)) return false;
  if (!(probability >= 0 && probability <= 1)) {
    return invalid(call->status, "%s must be from 0 to 1, not %g", call_input_name(call, 2), probability);
  }
  plan->threshold = (uint64_t)(probability * 0x1p32 + 0.5);
  plan->scale = probability < 1 ? 1 / (1 - probability) : 0;
  return true;
}

bool sample_bernoulli_rule(Call *call) { return plan_event(call) && given_shape_rule(call); }

bool dropout_rule(Call *call) { return plan_event(call) && same_shape_rule(call); }

bool sample_categorical_rule(Call *call) {
  const Tensor *logits = call->in[0];
  int64_t samples;
  if (!start_plan(call) || !expect_rank(call, 0, 2) || !read_int(call, 2, &samples)) return false;
  if (logits->shape[1] == 0) return invalid(call->status, "logits of shape %s have no classes", SHAPE_OF(logits));
  return call_output(call, 0, 2, (int64_t[]){logits->shape[0], samples});
}

bool sample_permutation_rule(Call *call) {
  int64_t count;
  return start_plan(call) && read_int(call, 0, &count) && call_output(call, 0, 1, &count);
}

static bool expect_shape_of_first(Call *call, int index) {
  return expect_shape(call, index, call->in[0]->rank, call->in[0]->shape);
}

bool sample_each_rule(Call *call) {
  return start_plan(call) && (call->input_count < 3 || expect_shape_of_first(call, 2)) && same_shape_rule(call);
}

bool sample_log_gamma_grad_rule(Call *call) { return expect_shape_of_first(call, 1) && same_shape_rule(call); }

bool check_range_rule(Call *call) {
  return expect_rank(call, 1, 0) && expect_rank(call, 2, 0) && same_shape_rule(call);
}

// The state for a seeded op's next `count` elements. Like TensorFlow, it sets aside 256 counters for each.
static Tensor *next_state(Call *call, int64_t count) {
  RandomState state = {ATTR(call, seed).i, ATTR(call, seed2).i, 0};
  if (!state.key && !state.stream) {
    if (!read_entropy(&state, sizeof state)) fail(call->status, TF_UNAVAILABLE, "the system gives no entropy");
  } else {
    uint64_t sequence = (call->op - op_table) * DTYPE_LIMIT + call_output_dtype(call, 0);
    sequence = (sequence * 0x9e3779b97f4a7c15 ^ state.key) * 0xbf58476d1ce4e5b9 + state.stream * 0x94d049bb133111eb;
    context_advance_random(call->frame->context, sequence, (uint64_t)count * 256, &state.position, call->status);
  }
  return frame_ints(call->frame, (int64_t[]){state.key, state.stream, state.position}, STATE_WORDS);
}

typedef Tensor *Sampler(Frame *frame, Tensor *shape, Tensor *state, Tensor *first, Tensor *second);

static bool return_sampled(Call *call, Sampler *sample, Tensor *first, Tensor *second) {
  Shape shape;
  int64_t size;
  if (!read_ints(call, 0, &shape) || !shape_size(shape.rank, shape.dims, &size, call->status)) return false;
  Tensor *dims = frame_ints(call->frame, shape.dims, shape.rank);
  return call_return(call, 0, sample(call->frame, dims, next_state(call, size), first, second));
}

static bool return_standard(Call *call, Sampler *sample) {
  DType dtype = call_output_dtype(call, 0);
  return return_sampled(call, sample, frame_scalar(call->frame, dtype, 0), frame_scalar(call->frame, dtype, 1));
}

bool random_uniform_compose(Call *call) { return return_standard(call, op_SampleUniform); }
bool random_normal_compose(Call *call) { return return_standard(call, op_SampleNormal); }
bool truncated_normal_compose(Call *call) { return return_standard(call, op_SampleTruncatedNormal); }

bool random_integer_compose(Call *call) {
  int64_t low, limit;
  if (!expect_rank(call, 1, 0) || !expect_rank(call, 2, 0) || !read_int(call, 1, &low) || !read_int(call, 2, &limit)) {
    return false;
  }
  if (low >= limit) return invalid(call->status, "minval %" PRId64 " must be below maxval %" PRId64, low, limit);
  Tensor *high = op_Cast(call->frame, frame_int(call->frame, limit - 1), call->in[2]->dtype, false);
  return return_sampled(call, op_SampleInteger, call->in[1], high);
}

bool multinomial_compose(Call *call) {
  Frame *frame = call->frame;
  int64_t samples;
  if (!expect_rank(call, 0, 2) || !read_int(call, 1, &samples)) return false;
  Tensor *state = next_state(call, (uint64_t)call->in[0]->shape[0] * samples);
  Tensor *classes = op_SampleCategorical(frame, call->in[0], state, frame_int(frame, samples));
  return call_return(call, 0, op_Cast(frame, classes, call_output_dtype(call, 0), false));
}
