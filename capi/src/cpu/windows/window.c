// Integers wrap around.
#pragma GCC optimize("wrapv", "no-tree-vectorize")

#include "cpu/windows/window.h"

#include <float.h>
#include <string.h>

#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "ops.h"

// Loops of one lane serve integers, and the channels left over after whole vectors.
#define LANES 1

#define T float
#define LOWEST (-FLT_MAX)
#define NAME(name) name##_f32
#include "cpu/simd/windows/window_template.h"

#define T double
#define LOWEST (-DBL_MAX)
#define NAME(name) name##_f64
#include "cpu/simd/windows/window_template.h"

#define T int64_t
#define LOWEST INT64_MIN
#define NAME(name) name##_i64
#include "cpu/simd/windows/window_template.h"

#define T uint64_t
#define LOWEST 0
#define NAME(name) name##_u64
#include "cpu/simd/windows/window_template.h"

enum {
  GRAIN_TERMS = 1 << 16,  // taps times channels
  BAND_TO_SEAM = 6,       // the least ratio of their lengths, which also keeps seams from overlapping
  MAX_SLICES = 32,
  MAX_SLICE_BYTES = 4 << 20,  // of all partial sums together
};

static const WindowKernels *one_lane_kernels(DType dtype) {
  if (dtype == TF_UINT64) return &kernels_u64;
  return dtype == TF_FLOAT ? &kernels_f32 : dtype == TF_DOUBLE ? &kernels_f64 : &kernels_i64;
}

static const WindowKernels *kernels_among(const WindowLoops *loops, DType dtype) {
  return dtype == TF_FLOAT ? loops->f32 : dtype == TF_DOUBLE ? loops->f64 : one_lane_kernels(dtype);
}

static const WindowKernels *window_kernels(DType dtype) { return kernels_among(window_loops(), dtype); }

void slide_over(const Window *window, DType dtype, WindowLoop loop, const WindowData *data, int64_t begin,
                int64_t end) {
  // Each takes the channels that the wider ones leave.
  const WindowKernels *widths[] = {window_kernels(dtype), kernels_among(SIMD_PICK_NARROW(window_loops), dtype),
                                   kernels_among(&window_loops_baseline, dtype), one_lane_kernels(dtype)};
  // When no filter tells the channels apart, adjacent windows are like one window over more channels.
  bool merges = (loop == LOOP_MAX || loop == LOOP_MEAN) && window->axes[WIDTH_AXIS].stride == 1;
  // A costly row is cut so that it can be interrupted, into whole pieces, which keeps the order of the sums.
  int64_t longest = PIECE_PIXELS * (1 + INTERRUPT_POLL_COST / PIECE_PIXELS / window->taps / data->channels);
  SpanWalk walk;
  for (span_seek(&walk, window, begin, end); span_next(&walk, window);) {
    int64_t count = walk.span.count = min_i64(walk.span.count, longest);
    if (should_stop(count * data->channels * window->taps)) return;
    int64_t channels = merges ? count * data->channels : data->channels;
    if (merges) walk.span.count = 1;
    for (int64_t i = 0, done = 0, whole; done < channels; done = whole, i++) {
      if ((whole = channels & -widths[i]->lanes) > done) widths[i]->over_span[loop](&walk.span, data, done, whole);
    }
    walk.span.count = count;
  }
}

typedef struct {
  const Window *window;
  DType dtype;
  WindowLoop loop;
  WindowData data;
} Slide;

static void slide_pixels(void *arg, int64_t begin, int64_t end) {
  const Slide *slide = arg;
  slide_over(slide->window, slide->dtype, slide->loop, &slide->data, begin, end);
}

static int64_t grain_pixels(const Window *window, const WindowData *data) {
  return 1 + GRAIN_TERMS / window->taps / data->channels;
}

void slide_forward(const Window *window, DType dtype, WindowLoop loop, WindowData data) {
  Slide slide = {window, dtype, loop, data};
  int64_t read_bytes =
      data.channels * dtype_size(dtype) * divide_up(window->input_pixels, max_i64(window->output_pixels, 1));
  parallel_pass(window->batch * window->output_pixels, grain_pixels(window, &data), read_bytes, slide_pixels, &slide);
}

// Windows overlap, so a backward pass cuts each image into bands, along its first axis. A band clears the inputs from
// its first window to the next band's, and adds the windows that lie within them. Those on the seams come afterwards.
typedef struct {
  Slide slide;
  const WindowAxis *axis;
  int64_t bands, band_length, seam_length;  // in an image; along that axis of the output
  int64_t input_step, output_step;          // pixels from one position along it to the next
  bool does_seams;
} Bands;

static void slide_bands(void *arg, int64_t begin, int64_t end) {
  Bands *job = arg;
  const WindowAxis *axis = job->axis;
  size_t bytes = job->input_step * job->slide.data.channels * dtype_size(job->slide.dtype);
  for (int64_t i = begin; i < end && !should_stop(0); i++) {
    int64_t image = i / job->bands, first = i % job->bands * job->band_length, next = first + job->band_length;
    bool is_last = i % job->bands == job->bands - 1;
    if (is_last) next = axis->output;
    int64_t seam = is_last ? next : next - job->seam_length;
    if (!job->does_seams) {
      int64_t from = min_i64(max_i64(first * axis->stride - axis->before, 0), axis->input);
      int64_t to = is_last ? axis->input : min_i64(max_i64(next * axis->stride - axis->before, 0), axis->input);
      memset((char *)job->slide.data.grad + (image * axis->input + from) * bytes, 0, (to - from) * bytes);
    }
    int64_t start = (image * axis->output + (job->does_seams ? seam : first)) * job->output_step;
    int64_t stop = (image * axis->output + (job->does_seams ? next : seam)) * job->output_step;
    if (start < stop) slide_pixels(&job->slide, start, stop);
  }
}

void slide_backward(const Window *window, DType dtype, WindowLoop loop, WindowData data) {
  const WindowAxis *axis = &window->axes[WINDOW_AXES + 2 - window->rank];
  Bands job = {{window, dtype, loop, data}, axis, .seam_length = (axis->taps - 1) * axis->dilation / axis->stride};
  job.input_step = window->input_pixels / axis->input;
  job.output_step = window->output_pixels / max_i64(axis->output, 1);
  int64_t grain = divide_up(grain_pixels(window, &data), max_i64(job.output_step, 1));
  job.band_length = max_i64(grain, BAND_TO_SEAM * job.seam_length);
  job.bands = max_i64(axis->output / job.band_length, 1);
  grain = divide_up(grain, max_i64(axis->output / job.bands, 1));
  parallel_for(window->batch * job.bands, grain, slide_bands, &job);
  job.does_seams = true;
  if (job.bands > 1 && job.seam_length > 0) parallel_for(window->batch * job.bands, grain, slide_bands, &job);
}

typedef struct {
  const Window *window;
  DType dtype;
  const char *rows;
  char *images;
} WindowRows;

static void add_rows(void *arg, int64_t begin, int64_t end) {
  const WindowRows *job = arg;
  const WindowAxis *width = &job->window->axes[WIDTH_AXIS];
  const WindowKernels *kernels = window_kernels(job->dtype);
  int64_t channels = job->window->in_channels, bytes = channels * dtype_size(job->dtype);
  // Overlapping windows take turns, since a load waits long for a store that it partly covers.
  int64_t turns = min_i64(divide_up(width->taps, width->stride), width->output);
  for (int64_t row = begin; row < end && !should_stop(width->output * width->taps * channels); row++) {
    char *to = memset(job->images + row * width->input * bytes, 0, width->input * bytes);
    for (int64_t turn = 0; turn < turns; turn++) {
      for (int64_t x = turn; x < width->output; x += turns) {
        int64_t start = x * width->stride - width->before;
        int64_t first = max_i64(start, 0), last = min_i64(start + width->taps, width->input);
        const char *from = job->rows + (row * width->output + x) * width->taps * bytes;
        if (first < last)
          kernels->add_arrays(to + first * bytes, from + (first - start) * bytes, 1, (last - first) * channels);
      }
    }
  }
}

void add_window_rows(const Window *window, DType dtype, const char *rows, char *images) {
  const WindowAxis *width = &window->axes[WIDTH_AXIS];
  int64_t grain = 1 + GRAIN_TERMS / 4 / (width->output * width->taps * window->in_channels);
  parallel_for(window->batch * (window->input_pixels / width->input), grain, add_rows,
               &(WindowRows){window, dtype, rows, images});
}

typedef struct {
  PartialSum task;
  void *arg;
  int64_t count, length;
  size_t bytes;
  char *first, *others;
} Slices;

static void sum_slices(void *arg, int64_t begin, int64_t end) {
  const Slices *slices = arg;
  for (int64_t i = begin; i < end; i++) {
    char *sums = i == 0 ? slices->first : slices->others + (i - 1) * slices->bytes;
    memset(sums, 0, slices->bytes);
    int64_t start = i * slices->length, stop = min_i64(start + slices->length, slices->count);
    if (start < stop) slices->task(slices->arg, sums, start, stop);
  }
}

// The pool is taken, so a task should not cut up its work for other threads.
static void sum_slices_alone(void *slices, int64_t begin, int64_t end) {
  int limit = parallel_limit_this_thread(1);
  sum_slices(slices, begin, end);
  parallel_limit_this_thread(limit);
}

bool sum_in_slices(Call *call, int64_t count, int64_t grain, PartialSum task, void *arg) {
  Tensor *total = call->out[0];
  size_t bytes = tensor_bytes(total);
  int64_t grains = divide_up(count, grain), affordable = min_i64(MAX_SLICES, MAX_SLICE_BYTES / bytes);
  int64_t parts = affordable < 4 || grains < 2 ? 1 : min_i64(grains < 4 ? 2 : grains & -4, affordable & -4);
  Slices slices = {task, arg, count, divide_up(count, parts), bytes, total->data, NULL};
  if (parts > 1 && !(slices.others = frame_array(call->frame, parts - 1, bytes))) return false;
  parallel_for(parts, 1, parts > 1 ? sum_slices_alone : sum_slices, &slices);
  window_kernels(total->dtype)->add_arrays(total->data, slices.others, parts - 1, total->size);
  return true;
}
