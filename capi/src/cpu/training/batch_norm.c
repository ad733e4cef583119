// The data is taken in lines of several pixels, with the coefficients repeated to match, so that the loops
// are long however few the channels.
#include <math.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/simd/training/channel_loops.h"
#include "ops.h"

enum { LINE_ELEMENTS = 256, GRAIN_ELEMENTS = 1 << 15, MIN_SLICE_LINES = 32, MAX_INPUTS = 6 };

typedef struct {
  const ChannelKernels *kernels;
  ScaleLoop *scale;
  int size;
  int64_t elements, line, lines, slice_lines;
  const char *in[MAX_INPUTS];
  char *out;
} Job;

static void cut_into_lines(Job *job, const Tensor *x) {
  int64_t channels = x->shape[x->rank - 1], line = divide_up(LINE_ELEMENTS, channels) * channels;
  *job = (Job){.kernels = x->dtype == TF_FLOAT ? &channel_loops()->f32 : &channel_loops()->f64,
               .size = dtype_size(x->dtype),
               .elements = x->size,
               .line = line,
               .lines = divide_up(x->size, line),
               .slice_lines = max_i64(MIN_SLICE_LINES, GRAIN_ELEMENTS / line),
               .in = {x->data}};
}

// A value for each element of a line, from a vector with one for each channel.
static const char *along_line(Frame *frame, const Job *job, const Tensor *vector) {
  int64_t repeats = job->line / vector->size;
  size_t bytes = tensor_bytes(vector);
  if (repeats == 1) return vector->data;
  char *repeated = frame_array(frame, repeats, bytes);
  for (int64_t r = 0; repeated && r < repeats; r++) memcpy(repeated + r * bytes, vector->data, bytes);
  return repeated;
}

static bool plan_job(Job *job, Frame *frame, Tensor *const *inputs, int count) {
  cut_into_lines(job, inputs[0]);
  for (int i = 0; i < count; i++)
    job->in[i] = inputs[i]->rank > 1 ? inputs[i]->data : along_line(frame, job, inputs[i]);
  return status_ok(frame->status);
}

static int64_t line_length(const Job *job, int64_t line) {
  return min_i64(job->line, job->elements - line * job->line);
}

static void scale_lines(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  const char *const *in = job->in;
  for (int64_t line = begin; line < end; line++) {
    int64_t at = line * job->line * job->size;
    job->scale(job->out + at, in[0] + at, in[1], in[2], in[3], in[4], in[5] ? in[5] + at : NULL,
               line_length(job, line));
  }
}

static bool scale_channels(Call *call, Tensor *const *inputs, int count, bool weighs) {
  Job job;
  if (!plan_job(&job, call->frame, inputs, count)) return false;
  job.scale = weighs ? job.kernels->weigh : job.kernels->scale;
  job.out = call->out[0]->data;
  parallel_for(job.lines, divide_up(GRAIN_ELEMENTS, job.line), scale_lines, &job);
  return true;
}

bool scale_channels_kernel(Call *call) { return scale_channels(call, call->in, call->input_count, false); }
bool weigh_channels_kernel(Call *call) { return scale_channels(call, call->in, call->input_count, true); }

static void sum_slices(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  const char *const *in = job->in;
  size_t bytes = job->line * job->size;
  memset(job->out + begin * bytes, 0, (end - begin) * bytes);
  for (int64_t line = begin * job->slice_lines; line < min_i64(end * job->slice_lines, job->lines); line++) {
    job->kernels->add_products(job->out + line / job->slice_lines * bytes, in[0] + line * bytes, in[1],
                               in[2] + line * bytes, in[3], line_length(job, line));
  }
}

// Each slice of lines gives a line of partial sums, and Sum adds those.
bool sum_channel_products_kernel(Call *call) {
  Job job;
  if (!plan_job(&job, call->frame, call->in, call->input_count)) return false;
  Frame *frame = call->frame;
  Tensor *result = call->out[0];
  int64_t slices = divide_up(job.lines, job.slice_lines), shape[] = {slices * job.line / result->size, result->size};
  Tensor *partial = frame_own(frame, tensor_new(call->device, result->dtype, 2, shape, call->status));
  if (!partial) return false;
  job.out = partial->data;
  parallel_for(slices, 1, sum_slices, &job);
  Tensor *sums = op_Sum(frame, partial, frame_int(frame, 0), false);
  return sums && copy_tensor(result, sums, call->status);
}

// Each slice gives a line of sums and a line of squares, in float64.
static void moment_slices(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  const double *unit = (const double *)job->in[1], *center = (const double *)job->in[2];
  for (int64_t slice = begin; slice < end; slice++) {
    double *sums = (double *)job->out + 2 * slice * job->line, *squares = sums + job->line;
    memset(sums, 0, 2 * job->line * sizeof *sums);
    int64_t first = slice * job->slice_lines * job->line;
    int64_t count = min_i64(job->slice_lines * job->line, job->elements - first), rest = count % job->line;
    const char *x = job->in[0] + first * job->size;
    job->kernels->add_moments(sums, squares, x, unit, center, job->line, count / job->line);
    job->kernels->add_moments(sums, squares, x + (count - rest) * job->size, unit, center, rest, 1);
  }
}

// For each channel, the sum of `x * unit - center`; and after those, the sums of its squares.
static const double *sum_moments(Call *call, Tensor *unit, Tensor *center) {
  Frame *frame = call->frame;
  Job job;
  if (!plan_job(&job, frame, (Tensor *[]){call->in[0], unit, center}, 3)) return NULL;
  int64_t shape[] = {divide_up(job.lines, job.slice_lines), 2, job.line / unit->size, unit->size};
  Tensor *partial = frame_own(frame, tensor_new(call->device, TF_DOUBLE, 4, shape, call->status));
  if (!partial) return NULL;
  job.out = partial->data;
  parallel_for(shape[0], 1, moment_slices, &job);
  Tensor *sums = frame_readable(frame, op_Sum(frame, partial, frame_ints(frame, (int64_t[]){0, 2}, 2), false));
  return sums ? (const double *)sums->data : NULL;
}

// The power of two that brings the squares of a float64 channel into range.
static double unit_for(double squares, double element) {
  return !isfinite(squares) ? 0x1p-600 : squares < 0x1p-900 && fabs(element) < 0x1p-300 ? 0x1p600 : 1;
}

static void store_at(const Tensor *vector, int64_t index, double value) {
  store_double(vector->dtype, vector->data + index * dtype_size(vector->dtype), value);
}

// Deviations are taken from a channel's first element, so a constant one has none. That is accurate enough for
// float32. Float64 gets another pass, from the mean that the first gives.
static bool measure_channels(Call *call) {
  const Tensor *x = call->in[0];
  int64_t channels = call->out[1]->size;
  Tensor *units = frame_zeros(call->frame, TF_DOUBLE, 1, &channels);
  Tensor *centers = frame_zeros(call->frame, TF_DOUBLE, 1, &channels);
  if (!centers) return false;
  double *unit = (double *)units->data, *center = (double *)centers->data, count = (double)(x->size / channels);
  for (int64_t c = 0; c < channels; c++) {
    unit[c] = 1;
    if (x->size) center[c] = load_double(x->dtype, x->data + c * dtype_size(x->dtype));
  }
  const double *sums = sum_moments(call, units, centers);
  if (sums && x->dtype == TF_DOUBLE) {
    bool rescaled = false;
    for (int64_t c = 0; c < channels; c++) {
      center[c] *= unit[c] = unit_for(sums[channels + c], center[c]);
      rescaled |= unit[c] != 1;
    }
    if (rescaled && !(sums = sum_moments(call, units, centers))) return false;
    for (int64_t c = 0; c < channels; c++) center[c] += sums[c] / count;
    sums = sum_moments(call, units, centers);
  }
  double epsilon = ATTR(call, epsilon).f;
  for (int64_t c = 0; sums && c < channels; c++) {
    double shift = sums[c] / count, spread = fdim(sums[channels + c] / count, shift * shift);
    store_at(call->out[1], c, (center[c] + shift) / unit[c]);
    store_at(call->out[2], c, spread / unit[c] / unit[c]);
    store_at(call->out[3], c,
             1 / (unit[c] == 1 ? sqrt(spread + epsilon) : hypot(sqrt(spread) / unit[c], sqrt(epsilon))));
  }
  return sums != NULL;
}

bool standardize_batch_kernel(Call *call) {
  Tensor *slope = measure_channels(call) ? op_Mul(call->frame, call->in[1], call->out[3]) : NULL;
  return slope && scale_channels(call, (Tensor *[]){call->in[0], call->out[1], slope, call->in[2]}, 4, false);
}
