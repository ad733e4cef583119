#include "tensorflow/images/taps.h"

#include <inttypes.h>

#include "base/threads/parallel.h"
#include "cpu/conversion.h"
#include "ops.h"
#include "tensorflow/ops/helpers.h"

Tensor *resample_axis(Call *call, Tensor *images, int axis, const Ruler *ruler, int64_t taps, Weigh *weigh,
                      const void *arg) {
  int64_t shape[] = {ruler->output, taps};
  Tensor *places = host_tensor(call, TF_INT64, 2, shape), *weights = host_tensor(call, TF_FLOAT, 2, shape);
  if (!weights) return NULL;
  for (int64_t pixel = 0; pixel < ruler->output; pixel++) {
    int64_t first = weigh(ruler, pixel, taps, (float *)weights->data + pixel * taps, arg);
    int64_t *place = (int64_t *)places->data + pixel * taps;
    for (int64_t i = 0; i < taps; i++) place[i] = min_i64(max_i64(first + i, 0), ruler->input - 1);
  }
  return op_SumTaps(call->frame, images, places, weights, axis);
}

bool sum_taps_rule(Call *call) {
  int64_t axis = ATTR(call, axis).i, shape[4];
  if (!expect_rank(call, 0, 4) || !expect_rank(call, 1, 2) || !expect_shape(call, 2, 2, call->in[1]->shape))
    return false;
  if (axis > 2) return invalid(call->status, "axis must be 1 or 2, not %" PRId64, axis);
  for (int i = 0; i < 4; i++) shape[i] = i == axis ? call->in[1]->shape[0] : call->in[0]->shape[i];
  return call_output(call, 0, 4, shape);
}

enum { GRAIN_TERMS = 1 << 15, STAGE_ITEMS = 1024, LANES = 4 };

typedef float Lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t LaneBits __attribute__((vector_size(4 * LANES)));

// The images are seen as [outer][length][inner], and the result as [outer][count][inner].
typedef struct {
  const char *images;
  float *out;
  const int64_t *places;
  const float *weights;
  int64_t outer, length, count, inner, taps;
  Conversion conversion;
} Job;

// One result, a stretch at a time. A tap of no weight must not spread an infinity or a NaN.
static void sum_runs(const Job *job, int64_t outer, int64_t pixel) {
  float staged[STAGE_ITEMS];
  for (int64_t done = 0, size; done < job->inner; done += size) {
    size = min_i64(STAGE_ITEMS, job->inner - done);
    float *out = memset(job->out + (outer * job->count + pixel) * job->inner + done, 0, size * sizeof *out);
    for (int64_t tap = pixel * job->taps; tap < (pixel + 1) * job->taps; tap++) {
      float weight = job->weights[tap];
      if (weight == 0) continue;
      const char *run =
          job->images + ((outer * job->length + job->places[tap]) * job->inner + done) * job->conversion.from_bytes;
      if (job->conversion.step_count) run_conversion(&job->conversion, (char *)staged, run, size);
      const float *x = job->conversion.step_count ? staged : (const float *)run;
      int64_t i = 0;
#pragma GCC unroll 4
      for (; i + LANES <= size; i += LANES) *(Lanes *)(out + i) += weight * *(const Lanes *)(x + i);
      for (; i < size; i++) out[i] += weight * x[i];
    }
  }
}

// The same for the results [begin, end) of a row, each of which fits a vector. Each spills into the next, so the last
// few are left, as are those that would read past the images. Returns the first that is left.
static int64_t sum_pixels(const Job *job, int64_t outer, int64_t begin, int64_t end) {
  const int64_t inner = job->inner, taps = job->taps, *places = job->places;
  const float *row = (const float *)job->images + outer * job->length * inner, *weights = job->weights;
  if ((job->outer - 1 - outer) * job->length * inner < LANES) return begin;
  float *out = job->out + outer * job->count * inner;
  for (; begin * inner + LANES <= end * inner; begin++) {
    Lanes sum = {0};
    for (int64_t tap = begin * taps; tap < (begin + 1) * taps; tap++) {
      Lanes weight = weights[tap] - (Lanes){0}, term = weight * *(const Lanes *)(row + places[tap] * inner);
      sum += (Lanes)((LaneBits)term & (weight != 0));
    }
    *(Lanes *)(out + begin * inner) = sum;
  }
  return begin;
}

static void sum_range(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  for (int64_t outer = begin / job->count; outer * job->count < end; outer++) {
    int64_t pixel = max_i64(begin - outer * job->count, 0), last = min_i64(end - outer * job->count, job->count);
    if (job->inner <= LANES) pixel = sum_pixels(job, outer, pixel, last);
    for (; pixel < last; pixel++) sum_runs(job, outer, pixel);
  }
}

bool sum_taps_kernel(Call *call) {
  Tensor *images = call->in[0], *out = call->out[0];
  int axis = ATTR(call, axis).i;
  int64_t inner = dims_product(out->shape, axis + 1, 4), length = images->shape[axis];
  if (inner <= LANES) images = converted_to(call->frame, images, TF_FLOAT);
  // A copy, which no outsider can change once it is checked.
  int64_t *places = frame_array(call->frame, call->in[1]->size, sizeof *places);
  if (!images || !places) return false;
  for (int64_t i = 0; i < call->in[1]->size; i++) {
    if ((uint64_t)(places[i] = ((const int64_t *)call->in[1]->data)[i]) < (uint64_t)length) continue;
    return fail_because(call->status, PT_CAUSE_INDEX, "place %" PRId64 " is out of range for axis %d of %s", places[i],
                        axis, SHAPE_OF(images));
  }
  Job job = {images->data,
             (float *)out->data,
             places,
             (const float *)call->in[2]->data,
             .outer = dims_product(out->shape, 0, axis),
             length,
             out->shape[axis],
             inner,
             call->in[1]->shape[1]};
  conversion_init(&job.conversion, images->dtype, TF_FLOAT, TF_FLOAT);
  parallel_for(job.outer * job.count, divide_up(GRAIN_TERMS, inner * max_i64(job.taps, 1)), sum_range, &job);
  return true;
}

// The gradient with an axis for the taps.
static Tensor *for_each_tap(Frame *frame, Tensor *grad, int64_t axis) {
  return op_ExpandDims(frame, grad, frame_int(frame, axis + 1));
}

Tensor *spread_over_taps(Frame *frame, Tensor *grad, Tensor *images, Tensor *places, Tensor *weights, int64_t axis) {
  weights = reshaped(frame, weights, 5 - axis, (int64_t[]){places->shape[0], places->shape[1], 1, 1});
  Tensor *terms = op_MulNoNan(frame, for_each_tap(frame, grad, axis), weights);
  Tensor *zeros = zeros_view(frame, TF_FLOAT, 4, images->shape);
  return op_IndexScatter(frame, zeros, &places, 1, terms, axis, 0, false, "strict", true);
}

Tensor *slopes_of_weights(Frame *frame, Tensor *grad, Tensor *images, Tensor *places, int64_t axis) {
  Tensor *taps = converted_to(frame, op_GatherV2(frame, images, places, frame_int(frame, axis), 0), TF_FLOAT);
  Tensor *terms = op_Mul(frame, for_each_tap(frame, grad, axis), taps);
  return op_ReduceSum(frame, terms, INTS(0, axis == 1 ? 3 : 1, 4), false, false, TF_FLOAT);
}
