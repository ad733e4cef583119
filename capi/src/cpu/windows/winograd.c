// A task takes a block of tiles and some slabs of output channels. It transforms the tiles once, and each
// slab of the filter as it comes to it, so that nothing transformed has to travel beyond the caches.
#include "cpu/windows/winograd.h"

#include <stdatomic.h>
#include <string.h>

#include "base/blocking.h"
#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/windows/contraction.h"

enum {
  DEPTH = 64,         // input channels in one product
  WIDTH_BYTES = 256,  // and its output channels, in whole panels
  TAPS = 9,
  CACHED_FILTER_BYTES = 256 << 10,
  MAX_TILES = 66,
  MIN_TILES = 8,
  MIN_CHANNELS = 16,
};

typedef struct {
  const Window *window;
  const WindowData *data;
  const ContractionKernels *kernels;
  const WinogradKernels *transforms;
  int64_t tiles_down, tiles_across, tiles;
  int64_t width, block_tiles, task_columns, tasks_across;
  int64_t tile_step, filter_step, sum_step;  // from one point to the next
  int64_t tile_rows[MAX_TILES], tile_terms[DEPTH], sum_rows[MAX_TILES];
  bool cold_filter;
  atomic_bool failed;
} Job;

typedef struct {
  int64_t first, count;
  char *tiles, *filter, *sums;  // transformed
  char *zeros;                  // a pixel of padding
  char *outputs[MAX_TILES][WINOGRAD_OUTPUTS];
} Block;

static char *tile_points(const Job *job, const Block *block, int64_t channel, int point) {
  return block->tiles + (channel / DEPTH * WINOGRAD_POINTS + point) * job->tile_step * job->kernels->size;
}

static void transform_tiles(const Job *job, Block *block) {
  const WindowAxis *height = &job->window->axes[HEIGHT_AXIS], *width = &job->window->axes[WIDTH_AXIS];
  int64_t size = job->kernels->size, inputs = job->window->in_channels, outputs = job->window->out_channels;
  for (int64_t i = 0; i < block->count; i++) {
    int64_t line = (block->first + i) / job->tiles_across, image = line / job->tiles_down;
    int64_t top = line % job->tiles_down * 2, left = (block->first + i) % job->tiles_across * 2;
    const void *pixels[WINOGRAD_POINTS];
    for (int p = 0; p < WINOGRAD_POINTS; p++) {
      int64_t y = top + p / 4 - height->before, x = left + p % 4 - width->before;
      int64_t offset = ((image * height->input + y) * width->input + x) * inputs * size;
      bool inside = y >= 0 && y < height->input && x >= 0 && x < width->input;
      pixels[p] = inside ? (const char *)job->data->input + offset : block->zeros;
    }
    for (int p = 0; p < WINOGRAD_OUTPUTS; p++) {
      int64_t y = top + p / 2, x = left + p % 2;
      int64_t offset = ((image * height->output + y) * width->output + x) * outputs * size;
      block->outputs[i][p] = y < height->output && x < width->output ? (char *)job->data->output + offset : NULL;
    }
    for (int64_t c = 0; c < inputs; c += DEPTH) {
      char *points = tile_points(job, block, c, 0) + job->tile_rows[i] * size;
      job->transforms->tile(points, job->tile_step, pixels, c, min_i64(c + DEPTH, inputs));
    }
  }
}

// A slab's rows lie too far apart for the processor to foresee. This asks for one tap's.
static void prefetch_filter(const Job *job, int tap, int64_t channel, int64_t column) {
  int64_t size = job->kernels->size, inputs = job->window->in_channels, outputs = job->window->out_channels;
  const char *row = (const char *)job->data->filter + ((tap * inputs + channel) * outputs + column) * size;
  for (int64_t c = channel; c < min_i64(channel + DEPTH, inputs); c++, row += outputs * size) {
    for (int byte = 0; byte < WIDTH_BYTES; byte += LINE_BYTES) __builtin_prefetch(row + byte, 0, 2);
  }
}

static bool convolve_slab(const Job *job, const Block *block, int64_t column) {
  int64_t size = job->kernels->size, inputs = job->window->in_channels, outputs = job->window->out_channels;
  TableProduct product = {.m = block->count,
                          .n = min_i64(job->width, outputs - column),
                          .a_rows = job->tile_rows,
                          .a_terms = job->tile_terms,
                          .c_rows = job->sum_rows};
  int64_t columns = product.n;
  product.n = divide_up(columns, job->kernels->lanes) * job->kernels->lanes;
  for (int64_t c = 0; c < inputs; c += DEPTH, product.accumulate = true) {
    product.k = min_i64(DEPTH, inputs - c);
    if (should_stop(WINOGRAD_POINTS * product.m * product.n * product.k)) return false;
    const char *taps = (const char *)job->data->filter + (c * outputs + column) * size;
    job->transforms->filter(block->filter, job->filter_step, taps, inputs * outputs, outputs, product.k, columns);
    for (int point = 0; point < WINOGRAD_POINTS; point++) {
      product.a = tile_points(job, block, c, point);
      product.panels = block->filter + point * job->filter_step * size;
      product.c = block->sums + point * job->sum_step * size;
      job->kernels->multiply(&product);
      bool last = c + DEPTH >= inputs;
      if (point < TAPS && job->cold_filter)
        prefetch_filter(job, point, last ? 0 : c + DEPTH, last ? column + columns : column);
    }
  }
  const char *bias = job->data->bias ? (const char *)job->data->bias + column * size : NULL;
  for (int64_t i = 0; i < block->count; i++) {
    void *pixels[WINOGRAD_OUTPUTS];
    for (int p = 0; p < WINOGRAD_OUTPUTS; p++)
      pixels[p] = block->outputs[i][p] ? block->outputs[i][p] + column * size : NULL;
    if (!job->transforms->output(pixels, block->sums + job->sum_rows[i] * size, job->sum_step, bias, columns))
      return false;
  }
  return true;
}

static void run_tasks(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int64_t size = job->kernels->size, inputs = job->window->in_channels;
  int64_t tiles = divide_up(inputs, DEPTH) * WINOGRAD_POINTS * job->tile_step * size;
  int64_t filter = WINOGRAD_POINTS * job->filter_step * size, sums = WINOGRAD_POINTS * job->sum_step * size;
  char *memory = scratch_alloc(tiles + filter + sums + inputs * size);
  if (!memory) {
    job->failed = true;
    return;
  }
  Block block = {-1, .tiles = memory, memory + tiles, memory + tiles + filter, memory + tiles + filter + sums};
  memset(block.zeros, 0, inputs * size);
  for (int64_t task = begin; task < end && !job->failed; task++) {
    int64_t first = task / job->tasks_across * job->block_tiles, column = task % job->tasks_across * job->task_columns;
    if (first != block.first) {
      block.first = first;
      block.count = min_i64(job->block_tiles, job->tiles - first);
      transform_tiles(job, &block);
    }
    for (int64_t last = min_i64(column + job->task_columns, job->window->out_channels); column < last && !job->failed;
         column += job->width) {
      if (!convolve_slab(job, &block, column)) job->failed = true;
    }
  }
  scratch_free(memory);
}

static bool is_plain_3x3(const Window *window) {
  for (int i = HEIGHT_AXIS; i <= WIDTH_AXIS; i++) {
    const WindowAxis *axis = &window->axes[i];
    if (axis->taps != 3 || axis->stride != 1 || axis->dilation != 1 || axis->output < 2) return false;
  }
  return window->rank == 4 && window->groups == 1;
}

// The tiles of a strip are interleaved, a vector of channels at a time, so that a product reads one stream. A
// spare line between the points keeps them out of each other's cache sets.
static void lay_out(Job *job) {
  int64_t lanes = job->kernels->lanes, spare = LINE_BYTES / job->kernels->size;
  int64_t depth = divide_up(min_i64(DEPTH, job->window->in_channels), lanes) * lanes;
  job->tile_step = job->block_tiles * depth + spare;
  job->filter_step = depth * job->width + spare;
  job->sum_step = job->block_tiles * job->width + spare;
  for (int64_t c = 0; c < depth; c += lanes) {
    for (int64_t lane = 0; lane < lanes; lane++) job->tile_terms[c + lane] = c * STRIP_ROWS + lane;
  }
  for (int64_t i = 0; i < job->block_tiles; i++) {
    job->tile_rows[i] = i / STRIP_ROWS * STRIP_ROWS * depth + i % STRIP_ROWS * lanes;
    job->sum_rows[i] = i * job->width;
  }
}

static int64_t count_tiles(const Window *window) {
  return window->batch * divide_up(window->axes[HEIGHT_AXIS].output, 2) * divide_up(window->axes[WIDTH_AXIS].output, 2);
}

bool suits_winograd(const Window *window) {
  return is_plain_3x3(window) && count_tiles(window) >= MIN_TILES &&
         min_i64(window->in_channels, window->out_channels) >= MIN_CHANNELS;
}

bool try_winograd(const Window *window, DType dtype, const WindowData *data) {
  if (dtype == TF_INT64 || !suits_winograd(window)) return false;
  Job job = {.window = window,
             .data = data,
             .kernels = contraction_kernels(dtype),
             .transforms = dtype == TF_FLOAT ? contraction_loops()->winograd_f32 : contraction_loops()->winograd_f64,
             .tiles_down = divide_up(window->axes[HEIGHT_AXIS].output, 2),
             .tiles_across = divide_up(window->axes[WIDTH_AXIS].output, 2),
             .tiles = count_tiles(window)};

  job.width = min_i64(WIDTH_BYTES / job.kernels->size,
                      divide_up(window->out_channels, job.kernels->panel) * job.kernels->panel);
  int64_t threads = parallel_threads(), slabs = divide_up(window->out_channels, job.width);
  int64_t blocks = divide_up(job.tiles, MAX_TILES);
  if (blocks > threads) blocks = divide_up(blocks, threads) * threads;
  job.block_tiles = divide_up(job.tiles, blocks * STRIP_ROWS) * STRIP_ROWS;
  blocks = divide_up(job.tiles, job.block_tiles);
  job.task_columns = divide_up(slabs, divide_up(threads, blocks)) * job.width;
  job.tasks_across = divide_up(window->out_channels, job.task_columns);
  job.cold_filter = TAPS * window->in_channels * window->out_channels * job.kernels->size > CACHED_FILTER_BYTES;
  lay_out(&job);
  if (job.cold_filter) before_blocking();
  parallel_for(blocks * job.tasks_across, 1, run_tasks, &job);
  return !job.failed;
}
