// The kernel of every Fourier transform.
#include "ops/math/fourier.h"

#include <inttypes.h>

#include "cpu/fourier/fft.h"
#include "cpu/linear/batch.h"
#include "ops.h"

// The longest signals that are transformed a vector at a time.
enum {
  MANY_SIGNALS = 4,
  DIRECT_WHEN_FEW = 32,
  DIRECT_WHEN_MANY = 2048,
  DIRECT_WHEN_INTERLEAVED = 1 << 16,  // one signal at a time would use little of each cache line
};

typedef struct {
  const FourierPlan *plan;
  const Fft *fft;
  int64_t from_step, to_step;
} Transform;

static bool transform_run(const void *arg, const BatchItem *run) {
  const Transform *transform = arg;
  const FourierPlan *plan = transform->plan;
  Signals from = {run->at[0], transform->from_step, run->steps[0]};
  Signals to = {run->at[1], transform->to_step, run->steps[1]};
  return fft_run(transform->fft, to, from, run->count, plan->inverse, plan->scale) ||
         fail(run->status, TF_RESOURCE_EXHAUSTED, "out of memory for a transform of length %" PRId64, plan->length);
}

static int64_t direct_limit(const Tensor *out, int axis) {
  if (out->size < MANY_SIGNALS * out->shape[axis]) return DIRECT_WHEN_FEW;
  return out->strides[axis] >= MANY_SIGNALS ? DIRECT_WHEN_INTERLEAVED : DIRECT_WHEN_MANY;
}

static int64_t step_along(const Tensor *tensor, int axis) { return tensor->strides[axis] * dtype_size(tensor->dtype); }

bool fourier_kernel(Call *call) {
  const FourierPlan *plan = CALL_PLAN(call, FourierPlan);
  int axis = plan->axis;
  Tensor *out = call->out[0], *in = fit_length(call->frame, call->in[0], axis, plan->input_length);
  if (in && plan->kind != COMPLEX_TO_COMPLEX && in->strides[axis] != 1) in = frame_readable(call->frame, in);
  if (!in) return false;
  FftKey key = {plan->kind == SPECTRUM_TO_REAL ? out->dtype : in->dtype, plan->length, direct_limit(out, axis)};
  const Fft *fft = frame_own(call->frame, fft_find(key, call->status));
  if (!fft) return false;

  Shape starts;
  shape_set(&starts, out->rank, out->shape);
  starts.dims[axis] = 1;
  Iterator signals;
  iterator_init(&signals, starts.rank, starts.dims);
  iterator_add(&signals, in);
  iterator_add(&signals, out);
  Transform transform = {plan, fft, step_along(in, axis), step_along(out, axis)};
  Batch batch = {
      .task = transform_run,
      .arg = &transform,
      .longest_run = fft->longest_run,
      .item_nanoseconds = (double)plan->length * fft->kernels->size / 8,
      .threads_itself = true,
  };
  return batch_run(&batch, &signals, call->status);
}
