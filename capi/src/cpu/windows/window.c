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
  const WindowKernels *widths[] = {window_kernels(dtype), kernels_among(&window_loops_baseline, dtype),
                                   one_lane_kernels(dtype)};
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
  parallel_for(window->batch * window->output_pixels, grain_pixels(window, &data), slide_pixels, &slide);
}

static void slide_images(void *arg, int64_t begin, int64_t end) {
  const Slide *slide = arg;
  int64_t pixels = slide->window->output_pixels;
  size_t bytes = slide->window->input_pixels * slide->data.channels * dtype_size(slide->dtype);
  for (int64_t image = begin; image < end && !should_stop(0); image++) {
    memset((char *)slide->data.grad + image * bytes, 0, bytes);
    if (pixels > 0) slide_pixels(arg, image * pixels, (image + 1) * pixels);
  }
}

// Windows overlap within an image, so each image belongs to one thread.
void slide_backward(const Window *window, DType dtype, WindowLoop loop, WindowData data) {
  Slide slide = {window, dtype, loop, data};
  int64_t grain = divide_up(grain_pixels(window, &data), max_i64(window->output_pixels, 1));
  parallel_for(window->batch, grain, slide_images, &slide);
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
