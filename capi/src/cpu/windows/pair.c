#include "cpu/windows/pair.h"

#include <string.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/interruptible.h"
#include "cpu/windows/depthwise.h"
#include "cpu/windows/patches.h"
#include "cpu/windows/winograd.h"

enum {
  HELD_BYTES = 384 << 10,  // of the first result, by each thread
  FEWEST_BYTES = 128 << 10,
  // Two threads both make the rows that their windows share. That may add this many terms to the average sum.
  MOST_REPEATED_TERMS = 16,
};

typedef struct {
  Contraction contraction;
  const Convolution *second;
  int64_t rows, shares;  // of the second's output
  atomic_bool failed;
} Job;

static int64_t row_bytes(const Window *second) {
  return second->axes[WIDTH_AXIS].input * second->in_channels * sizeof(float);
}

// The most rows of output whose input fits.
static int64_t band_rows(const Window *second) {
  const WindowAxis *height = &second->axes[HEIGHT_AXIS];
  return min_i64(BAND_ROWS, (HELD_BYTES / row_bytes(second) - height->taps + height->stride) / height->stride);
}

bool pairing_pays(const Window *first, const Window *second) {
  if (is_depthwise(first) || suits_winograd(first) || !is_depthwise(second) || second->rank != 4) return false;
  const WindowAxis *height = &second->axes[HEIGHT_AXIS];
  // Then the windows of a band cover one range of rows, with no gap.
  bool is_plain = second->out_channels == second->in_channels && height->dilation == 1 &&
                  height->stride <= height->taps && height->before < height->taps &&
                  (height->output - 1) * height->stride - height->before < height->input;
  int64_t threads = parallel_threads(), rows = second->batch * height->input;
  if (!is_plain || rows * row_bytes(second) < FEWEST_BYTES || band_rows(second) < 2) return false;
  double repeated = (double)(threads - 1) * (height->taps - height->stride) / rows;
  return second->batch * second->output_pixels >= FEWEST_SHARED_ROWS * threads &&
         repeated * first->taps * first->in_channels / first->groups <= MOST_REPEATED_TERMS;
}

// Rows are counted through the whole batch. Both kernels are given the address that row 0 would have.
static bool convolve_rows(const Job *job, int64_t row, int64_t end, char *memory) {
  Convolution second = *job->second;
  Contraction first = job->contraction;
  Epilogue epilogue = *first.epilogue;
  first.epilogue = &epilogue;
  const WindowAxis *height = &second.window->axes[HEIGHT_AXIS], *width = &second.window->axes[WIDTH_AXIS];
  int64_t bytes = row_bytes(second.window), held = 0, held_end = 0;
  for (int64_t count; row < end; row += count) {
    int64_t y = row % height->output, image = row / height->output * height->input;
    int64_t left = min_i64(end - row, height->output - y);
    count = divide_up(left, divide_up(left, band_rows(second.window)));
    int64_t top = y * height->stride - height->before, from = image + max_i64(top, 0);
    int64_t to = image + min_i64(top + (count - 1) * height->stride + height->taps, height->input);
    int64_t kept = max_i64(held_end - from, 0);
    if (kept > 0) memmove(memory, memory + (from - held) * bytes, kept * bytes);
    held = from, held_end = to;
    second.input = first.c = (char *)((uintptr_t)memory - from * bytes);
    epilogue.result = (float *)first.c;
    BandPlace place = {row, row + count, 0, width->output, 0, second.window->out_channels};
    if (!contract_rows(&first, (from + kept) * width->input, to * width->input) || !depthwise_band(&second, place))
      return false;
  }
  return true;
}

static void convolve_shares(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  char *memory = scratch_alloc(HELD_BYTES);
  if (!memory || !convolve_rows(job, job->rows * begin / job->shares, job->rows * end / job->shares, memory))
    job->failed = true;
  scratch_free(memory);
}

typedef struct {
  const Convolution *first, *second;
} Pair;

static bool run_pair(Call *call) {
  Pair pair = *CALL_PLAN(call, Pair);
  Job job = {.second = pair.second, pair.second->window->batch * pair.second->window->axes[HEIGHT_AXIS].output};
  if (!forward_contraction(call->frame, pair.first, call->in[0], &job.contraction)) return false;
  job.shares = min_i64(parallel_threads(), job.rows);
  parallel_for(job.shares, 1, convolve_shares, &job);
  return !job.failed || convolution_out_of_memory(call->status);
}

bool convolve_pair(Call *call, const Convolution *first, const Convolution *second) {
  *CALL_PLAN(call, Pair) = (Pair){first, second};
  return run_interruptibly(call, run_pair);
}
