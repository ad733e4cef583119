// An input channel that feeds several outputs is repeated for each, so that the loops pair channels one to
// one.
#include "cpu/windows/depthwise.h"

#include <stdatomic.h>

#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/windows/contraction.h"
#include "cpu/windows/turned_window.h"
#include "cpu/windows/window.h"
#include "ops.h"

enum { GRAIN_TERMS = 1 << 17, SHARED_TERMS = 1 << 16, LONGEST_SEGMENT = 256 };

static Tensor *repeated_input(Call *call, const Window *window) {
  Tensor *input = call->in[0];
  if (window->out_channels == window->in_channels) return input;
  int64_t shape[] = {input->size, window->out_channels / window->in_channels};
  return frame_readable(call->frame, frame_view(call->frame, input, 0, 2, shape, (int64_t[]){1, 0}));
}

bool depthwise_band(const Convolution *data, BandPlace place) {
  const Window *window = data->window;
  const WindowAxis *width = &window->axes[WIDTH_AXIS];
  const ContractionKernels *kernels = contraction_kernels(data->dtype);
  int64_t pixels = place.last_pixel - place.first_pixel, channels = place.last_channel - place.first_channel;
  if (should_stop((place.last_row - place.first_row) * pixels * channels * window->taps)) return false;
  Span rows[BAND_ROWS];
  DepthwiseBand band = {.channels = window->out_channels,
                        .begin = place.first_pixel,
                        .end = place.last_pixel,
                        .first_channel = place.first_channel,
                        .last_channel = place.last_channel,
                        .rows = rows,
                        .is_flat = window->axes[DEPTH_AXIS].taps == 1,
                        .width = width,
                        .input = data->input,
                        .filter = data->filter,
                        .output = data->output,
                        .finish = data->finish,
                        .taps = window->taps};
  Window of_rows = *window;
  of_rows.axes[WIDTH_AXIS] = (WindowAxis){1, 1, 1, 1, 1, 0};
  SpanWalk walk;
  for (span_seek(&walk, &of_rows, place.first_row, place.last_row); span_next(&walk, &of_rows);) {
    rows[band.count++] = walk.span;
    band.is_flat &= walk.span.taps[DEPTH_AXIS].count == 1;
  }
  // A residual is too rare here to be worth code in each loop, which then adds only the op's own bias.
  bool finishes = !data->finish.addend;
  if (!finishes) band.finish = (Finish){.bias = data->epilogue->finish.bias ? NULL : data->finish.bias};
  kernels->depthwise(&band);
  for (int64_t row = place.first_row; data->epilogue && row < place.last_row; row++) {
    float *tile =
        (float *)data->output + (row * width->output + place.first_pixel) * band.channels + place.first_channel;
    if (!(finishes ? run_rest_of_epilogue : run_epilogue)(data->epilogue, tile, pixels, channels, band.channels))
      return false;
  }
  return true;
}

// Threads share out bands of the output's rows, in the order in which a contraction shares out its pixels. Long or
// costly rows are cut into segments. With few pixels, they share out the channels instead, as a contraction does.
typedef struct {
  const Convolution *data;
  int64_t row_count, bands, segment_pixels, segments_across, share_channels;
  atomic_bool failed;
} Job;

static int64_t band_start(const Job *job, int64_t band) {
  return band * (job->row_count / job->bands) + band * (job->row_count % job->bands) / job->bands;
}

static void convolve_segments(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  const Window *window = job->data->window;
  for (int64_t index = begin; index < end && !job->failed; index++) {
    int64_t pixel = index % job->segments_across * job->segment_pixels, line = index / job->segments_across;
    int64_t band = line % job->bands, channel = line / job->bands * job->share_channels;
    BandPlace place = {band_start(job, band),
                       band_start(job, band + 1),
                       pixel,
                       min_i64(pixel + job->segment_pixels, window->axes[WIDTH_AXIS].output),
                       channel,
                       min_i64(channel + job->share_channels, window->out_channels)};
    if (!depthwise_band(job->data, place)) job->failed = true;
  }
}

static bool convolve_channels(const Convolution *data, Status *status) {
  const Window *window = data->window;
  int64_t width = window->axes[WIDTH_AXIS].output, pixel_terms = window->taps * window->out_channels;
  Job job = {data, window->batch * (window->output_pixels / width), .failed = false};
  int64_t longest = DEPTHWISE_PIXELS * (1 + INTERRUPT_POLL_COST / DEPTHWISE_PIXELS / pixel_terms);
  job.segment_pixels = min_i64(width, min_i64(longest, LONGEST_SEGMENT));
  job.segments_across = divide_up(width, job.segment_pixels);
  bool is_shared = job.row_count * width > SHARED_TERMS / pixel_terms;
  int64_t threads = is_shared ? parallel_threads() : 1;
  int64_t lanes = contraction_kernels(data->dtype)->lanes, vectors = divide_up(window->out_channels, lanes);
  int64_t down = job.row_count * width >= FEWEST_SHARED_ROWS * threads ? threads : 1;
  job.share_channels = divide_up(vectors, threads / down) * lanes;
  job.bands = min_i64(divide_up(job.row_count, BAND_ROWS * down) * down, job.row_count);
  int64_t segments = job.bands * job.segments_across * divide_up(window->out_channels, job.share_channels);
  int64_t terms = divide_up(job.row_count, job.bands) * job.segment_pixels * pixel_terms;
  parallel_for(segments, min_i64(divide_up(segments, threads), 1 + GRAIN_TERMS / terms), convolve_segments, &job);
  return !job.failed || convolution_out_of_memory(status);
}

bool depthwise(Call *call, Convolution data) {
  const Tensor *input = repeated_input(call, data.window);
  if (!input) return false;
  data.input = input->data;
  return convolve_channels(&data, call->status);
}

// Gathering is faster than scattering, but it takes a stride of 1.
static bool gather_input_grad(Call *call, const Window *window) {
  const Tensor *filter = turned_filter(call->frame, window, call->in[1]);
  if (!filter) return false;
  Window turned = turned_window(window);
  Convolution data = {&turned, filter->dtype, call->in[2]->data, filter->data, .output = call->out[0]->data};
  return convolve_channels(&data, call->status);
}

bool depthwise_input_grad(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  if (window->out_channels == window->in_channels && !has_strides(window)) return gather_input_grad(call, window);
  Frame *frame = call->frame;
  Tensor *result = call->out[0], *repeated = result;
  int64_t shape[] = {result->size, window->out_channels / window->in_channels};
  if (shape[1] > 1) repeated = frame_own(frame, tensor_new(call->device, result->dtype, 2, shape, call->status));
  if (!repeated) return false;
  WindowData data = {.channels = window->out_channels,
                     .filter = call->in[1]->data,
                     .output = call->in[2]->data,
                     .grad = repeated->data};
  slide_backward(window, result->dtype, LOOP_DEPTHWISE_INPUT_GRAD, data);
  if (repeated == result) return true;
  Tensor *sums = op_Reshape(frame, op_Sum(frame, repeated, frame_int(frame, 1), false), frame_shape(frame, result));
  return sums && copy_tensor(result, sums, call->status);
}

typedef struct {
  const Window *window;
  const Tensor *input, *grad;
} FilterGrad;

static void add_filter_terms(void *arg, void *sums, int64_t begin, int64_t end) {
  const FilterGrad *job = arg;
  WindowData data = {
      .channels = job->window->out_channels, .input = job->input->data, .output = job->grad->data, .grad = sums};
  slide_over(job->window, job->grad->dtype, LOOP_DEPTHWISE_FILTER_GRAD, &data, begin, end);
}

bool depthwise_filter_grad(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  FilterGrad job = {window, repeated_input(call, window), call->in[2]};
  int64_t grain = 16 + GRAIN_TERMS / call->out[0]->size;
  return job.input && sum_in_slices(call, window->batch * window->output_pixels, grain, add_filter_terms, &job);
}
