// A task takes a block of tiles and some slabs of output channels. It transforms the tiles once, and each
// slab of the filter as it comes to it, so that nothing transformed has to travel beyond the caches.
#include "cpu/windows/winograd.h"

#include <stdatomic.h>

#include "base/blocking.h"
#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/windows/contraction.h"

enum {
  DEPTH = 64,         // input channels in one product
  WIDTH_BYTES = 256,  // and its output channels, in whole panels
  TAPS = 9,
  POINTS_AHEAD = 2,
  LONG_FILTER_BYTES = 256 << 10,  // from here on, even one task takes long
  MAX_TILES = 48,
  BLOCK_BYTES = 448 << 10,  // of transformed tiles, which share the L2 cache with a slab and the sums
  FEW_TILES = 24,           // in a block, however large that makes it
  MIN_TILES = 8,
  MIN_CHANNELS = 16,
};

typedef struct {
  const Window *window;
  const Convolution *data;
  const ContractionKernels *kernels;
  const WinogradKernels *transforms;
  int64_t tiles_down, tiles_across, tiles;
  int64_t panel, width, block_tiles, task_columns, tasks_across;
  int64_t tile_step, filter_step, sum_step;  // from one point to the next
  int64_t tile_rows[MAX_TILES], tile_terms[DEPTH], sum_rows[MAX_TILES];
  const char *transformed;  // the filter, or NULL
  atomic_bool failed;
} Job;

typedef struct {
  int64_t first, count;
  char *tiles, *filter, *sums;                   // transformed
  int64_t outputs[MAX_TILES][WINOGRAD_OUTPUTS];  // offsets, or -1
} Block;

static char *tile_points(const Job *job, const Block *block, int64_t channel, int point) {
  return block->tiles + (channel / DEPTH * WINOGRAD_POINTS + point) * job->tile_step * job->kernels->size;
}

typedef struct {
  int64_t image, top, left;  // of a tile, in the output
} Corner;

// The offsets of a square of pixels in images whose sides are given, or -1 for those outside.
ALWAYS_INLINE void list_square(int64_t *offsets, int side, Corner at, int64_t height, int64_t width, int64_t channels) {
  int64_t first = ((at.image * height + at.top) * width + at.left) * channels;
#pragma GCC unroll 16
  for (int p = 0; p < side * side; p++) offsets[p] = first + (p / side * width + p % side) * channels;
  if (at.top >= 0 && at.left >= 0 && at.top + side <= height && at.left + side <= width) return;
  for (int p = 0; p < side * side; p++) {
    int64_t y = at.top + p / side, x = at.left + p % side;
    if (y < 0 || y >= height || x < 0 || x >= width) offsets[p] = -1;
  }
}

static void transform_tiles(const Job *job, Block *block) {
  const WindowAxis height = job->window->axes[HEIGHT_AXIS], width = job->window->axes[WIDTH_AXIS];
  int64_t size = job->kernels->size, inputs = job->window->in_channels, line = block->first / job->tiles_across;
  Corner at = {line / job->tiles_down, line % job->tiles_down * 2, block->first % job->tiles_across * 2};
  int64_t pixels[MAX_TILES][WINOGRAD_POINTS];
  for (int64_t i = 0; i < block->count; i++) {
    Corner padded = {at.image, at.top - height.before, at.left - width.before};
    list_square(pixels[i], 4, padded, height.input, width.input, inputs);
    list_square(block->outputs[i], 2, at, height.output, width.output, job->window->out_channels);
    if ((at.left += 2) >= width.output) at.left = 0, at.top += 2;
    if (at.top >= height.output) at.top = 0, at.image++;
  }
  for (int64_t c = 0; c < inputs; c += DEPTH) {
    WinogradPoints points = {tile_points(job, block, c, 0), job->tile_step, job->tile_rows, block->count};
    job->transforms->tiles(&points, job->data->input + c * size, pixels, min_i64(DEPTH, inputs - c));
  }
}

// A transformed filter has the points of each slab of DEPTH inputs in turn, for each slab of outputs.
static int64_t slab_offset(const Job *job, int64_t channel, int64_t column) {
  int64_t slab = column / job->width * divide_up(job->window->in_channels, DEPTH) + channel / DEPTH;
  return slab * WINOGRAD_POINTS * job->filter_step * job->kernels->size;
}

static void transform_slab(const Job *job, const char *filter, int64_t channel, int64_t column, char *points) {
  int64_t inputs = job->window->in_channels, outputs = job->window->out_channels;
  job->transforms->filter(points, job->filter_step, job->panel,
                          filter + (channel * outputs + column) * job->kernels->size, inputs * outputs, outputs,
                          min_i64(DEPTH, inputs - channel), min_i64(job->width, outputs - column));
}

// The rows of the next slab of the filter lie too far apart for the processor to foresee. The product at each point
// asks for a line of each, in one row of taps.
static Foresight next_taps(const Job *job, int64_t channel, int64_t column, int point) {
  enum { LINES = WIDTH_BYTES / LINE_BYTES };
  int64_t size = job->kernels->size, inputs = job->window->in_channels, outputs = job->window->out_channels;
  if ((channel += DEPTH) >= inputs) channel = 0, column += job->width;
  int64_t row = point / LINES, line = point % LINES * LINE_BYTES;
  if (row >= 3 || column * size + line >= outputs * size) return (Foresight){0};
  const char *first = job->data->filter + ((3 * row * inputs + channel) * outputs + column) * size + line;
  return (Foresight){first, outputs * size, inputs * outputs * size, 3};
}

static bool convolve_slab(const Job *job, const Block *block, int64_t column) {
  int64_t size = job->kernels->size, inputs = job->window->in_channels, outputs = job->window->out_channels;
  int64_t columns = min_i64(job->width, outputs - column), point_bytes = job->filter_step * size;
  TableProduct product = {.m = block->count,
                          .n = divide_up(columns, job->kernels->lanes) * job->kernels->lanes,
                          .b_row_step = job->panel,
                          .a_rows = job->tile_rows,
                          .a_terms = job->tile_terms,
                          .c_rows = job->sum_rows};
  for (int64_t c = 0; c < inputs; c += DEPTH, product.accumulate = true) {
    product.k = min_i64(DEPTH, inputs - c);
    product.b_panel_step = product.k * product.b_row_step;
    if (should_stop(WINOGRAD_POINTS * product.m * product.n * product.k)) return false;
    const char *points = job->transformed ? job->transformed + slab_offset(job, c, column) : block->filter;
    if (!job->transformed) transform_slab(job, job->data->filter, c, column, block->filter);
    for (int point = 0; point < WINOGRAD_POINTS; point++, points += point_bytes) {
      product.a = tile_points(job, block, c, point);
      product.b = points;
      product.c = block->sums + point * job->sum_step * size;
      product.next = job->transformed ? run_foresight(points + POINTS_AHEAD * point_bytes, point_bytes, product.k)
                                      : next_taps(job, c, column, point);
      job->kernels->multiply(&product);
    }
  }
  Finish finish = finish_from(job->data->finish, column, column, size);
  WinogradPoints sums = {block->sums, job->sum_step, job->sum_rows, block->count};
  return job->transforms->outputs(job->data->output + column * size, block->outputs, &sums, &finish, columns);
}

// Runs the rest of the epilogue along the two rows of pixels in each line of tiles.
static bool end_block(const Job *job, const Block *block, int64_t column, int64_t columns) {
  const Convolution *data = job->data;
  for (int64_t i = 0, count; data->epilogue && i < block->count; i += count) {
    int64_t left = (block->first + i) % job->tiles_across;
    count = min_i64(block->count - i, job->tiles_across - left);
    int64_t pixels = min_i64(2 * count, job->window->axes[WIDTH_AXIS].output - 2 * left);
    for (int p = 0; p < WINOGRAD_OUTPUTS && block->outputs[i][p] >= 0; p += 2) {
      char *tile = data->output + (block->outputs[i][p] + column) * job->kernels->size;
      if (!run_rest_of_epilogue(data->epilogue, tile, pixels, columns, job->window->out_channels)) return false;
    }
  }
  return true;
}

static void run_tasks(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int64_t size = job->kernels->size, inputs = job->window->in_channels;
  int64_t tiles = divide_up(inputs, DEPTH) * WINOGRAD_POINTS * job->tile_step * size;
  int64_t filter = !job->transformed * WINOGRAD_POINTS * job->filter_step * size,
          sums = WINOGRAD_POINTS * job->sum_step * size;
  char *memory = scratch_alloc(tiles + filter + sums);
  if (!memory) {
    job->failed = true;
    return;
  }
  Block block = {-1, .tiles = memory, memory + tiles, memory + tiles + filter};
  for (int64_t task = begin; task < end && !job->failed; task++) {
    int64_t first = task / job->tasks_across * job->block_tiles, column = task % job->tasks_across * job->task_columns;
    if (first != block.first) {
      block.first = first;
      block.count = min_i64(job->block_tiles, job->tiles - first);
      transform_tiles(job, &block);
    }
    int64_t columns = min_i64(job->task_columns, job->window->out_channels - column);
    bool ok = true;
    for (int64_t done = 0; ok && done < columns; done += job->width) ok = convolve_slab(job, &block, column + done);
    if (!ok || !end_block(job, &block, column, columns)) job->failed = true;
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
  job->tile_step = divide_up(job->block_tiles, STRIP_ROWS) * STRIP_ROWS * depth + spare;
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
  return is_plain_3x3(window) && count_tiles(window) >= MIN_TILES && window->in_channels >= MIN_CHANNELS;
}

// The part of a job that the filter decides.
static Job new_job(const Window *window, DType dtype) {
  Job job = {.window = window,
             .kernels = contraction_kernels(dtype),
             .transforms = dtype == TF_FLOAT ? contraction_loops()->winograd_f32 : contraction_loops()->winograd_f64};
  job.panel = min_i64(job.kernels->panel, divide_up(window->out_channels, job.kernels->lanes) * job.kernels->lanes);
  job.width = min_i64(WIDTH_BYTES / job.kernels->size, divide_up(window->out_channels, job.panel) * job.panel);
  job.filter_step = min_i64(DEPTH, window->in_channels) * job.width + LINE_BYTES / job.kernels->size;
  return job;
}

int64_t winograd_filter_bytes(const Window *window, DType dtype) {
  if (!suits_winograd(window)) return 0;
  Job job = new_job(window, dtype);
  return slab_offset(&job, 0, window->out_channels + job.width - 1);
}

void winograd_filter(const Window *window, DType dtype, const char *filter, char *transformed) {
  Job job = new_job(window, dtype);
  for (int64_t column = 0; column < window->out_channels; column += job.width) {
    for (int64_t c = 0; c < window->in_channels; c += DEPTH)
      transform_slab(&job, filter, c, column, transformed + slab_offset(&job, c, column));
  }
}

bool try_winograd(const Convolution *data, const void *transformed) {
  const Window *window = data->window;
  if (data->dtype == TF_INT64 || !suits_winograd(window)) return false;
  Job job = new_job(window, data->dtype);
  job.data = data;
  job.transformed = transformed;
  job.tiles_down = divide_up(window->axes[HEIGHT_AXIS].output, 2);
  job.tiles_across = divide_up(window->axes[WIDTH_AXIS].output, 2);
  job.tiles = count_tiles(window);
  int64_t threads = parallel_threads(), slabs = divide_up(window->out_channels, job.width);
  int64_t fitting = BLOCK_BYTES / (WINOGRAD_POINTS * window->in_channels * job.kernels->size);
  int64_t blocks = divide_up(job.tiles, min_i64(MAX_TILES, max_i64(FEW_TILES, fitting)));
  if (blocks > threads) blocks = divide_up(blocks, threads) * threads;
  job.block_tiles = divide_up(job.tiles, blocks);
  blocks = divide_up(job.tiles, job.block_tiles);
  job.task_columns = divide_up(slabs, divide_up(threads, blocks)) * job.width;
  job.tasks_across = divide_up(window->out_channels, job.task_columns);
  lay_out(&job);
  if (TAPS * window->in_channels * window->out_channels * job.kernels->size > LONG_FILTER_BYTES) before_blocking();
  parallel_for(blocks * job.tasks_across, 1, run_tasks, &job);
  return !job.failed;
}
