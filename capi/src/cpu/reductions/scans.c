#include "ops/math/scans.h"

#include "base/threads/parallel.h"
#include "cpu/conversion.h"
#include "cpu/copy.h"
#include "cpu/simd/reductions/scan_loops.h"
#include "ops.h"

enum { SCAN_GRAIN = 32768, NARROWEST_SHARED_TILE = 64, STAGE_BYTES = 8192 };

enum { OUT, X, TERMS, OPERAND_COUNT };

// The tensors are dense, and seen as [outer][length][inner].
typedef struct {
  Scan scan;
  ScanLoop loop;
  char *data[OPERAND_COUNT];
  // Between the tensors' dtypes and the loop's. If there is any to make, the tiles are staged.
  Conversion in, out;
  int64_t length, inner, tile_columns, tiles_across;
  bool exclusive, reverse;
} ScanJob;

// The memory that one thread stages tiles in.
typedef struct {
  _Alignas(64) char items[OPERAND_COUNT][STAGE_BYTES];
  _Alignas(64) char totals[SCAN_TILE * SCAN_TOTAL_BYTES];
} Stage;

static int loop_bytes(const ScanJob *job) { return job->in.to_bytes; }

// Runs the loop on operands whose rows are `width` elements apart, and which start `offset` bytes into `data`.
static void scan_at(const ScanJob *job, ScanTile tile, char *const *data, int64_t offset, int64_t width) {
  if (job->reverse) offset += (tile.length - 1) * width * loop_bytes(job);
  tile.step = job->reverse ? -width : width;
  tile.out = data[OUT] + offset;
  tile.x = data[X] + offset;
  tile.terms = data[TERMS] + offset;
  job->loop(&tile);
}

// Converts rows of an operand, from its element `first`, to the stage; or for OUT, from it.
static void transfer(const ScanJob *job, Stage *stage, int operand, int64_t first, int64_t rows, int64_t columns) {
  const Conversion *conversion = operand == OUT ? &job->out : &job->in;
  int bytes = operand == OUT ? conversion->to_bytes : conversion->from_bytes;
  if (columns == job->inner) columns *= rows, rows = 1;
  for (int64_t row = 0; row < rows; row++) {
    char *own = job->data[operand] + (first + row * job->inner) * bytes;
    char *staged = stage->items[operand] + row * job->tile_columns * loop_bytes(job);
    char *to = operand == OUT ? own : staged, *from = operand == OUT ? staged : own;
    conversion->step_count ? run_conversion(conversion, to, from, columns) : copy_bytes(to, from, columns * bytes);
  }
}

// Scans a tile that fits the stage. It starts at the element `from`, and its results at `to`.
static void scan_in_stage(const ScanJob *job, Stage *stage, ScanTile tile, int64_t from, int64_t to) {
  int64_t rows = tile.repeats * tile.length;
  transfer(job, stage, X, from, rows, tile.columns);
  if (job->scan == SCAN_RECURRENCE) transfer(job, stage, TERMS, from, rows, tile.columns);
  scan_at(job, tile, (char *[]){stage->items[OUT], stage->items[X], stage->items[TERMS]}, 0, job->tile_columns);
  transfer(job, stage, OUT, to, rows, tile.columns);
}

// Scans a long tile in parts, each of which goes on from the totals of the last, so that cutting changes no bit.
static void scan_in_parts(const ScanJob *job, Stage *stage, ScanTile part, int64_t first, int64_t most_rows) {
  int64_t length = job->length, shift = 0;
  if (part.exclusive) {
    // The identity, and then an inclusive scan that is written one row further on.
    length--;
    int64_t start = first + (job->reverse ? length * job->inner : 0);
    part.length = 1;
    scan_in_stage(job, stage, part, start, start);
    part.exclusive = false;
    shift = job->reverse ? -1 : 1;
  }
  part.totals = stage->totals;
  for (int64_t done = 0; done < length; done += part.length) {
    part.resumes = done > 0;
    part.length = part.resumes ? min_i64(most_rows - most_rows % SCAN_GROUP, length - done) : 1;
    int64_t row = job->reverse ? job->length - done - part.length : done;
    scan_in_stage(job, stage, part, first + row * job->inner, first + (row + shift) * job->inner);
  }
}

static __attribute__((noinline)) void scan_staged(const ScanJob *job, ScanTile tile, int64_t first) {
  Stage stage;
  int64_t most_rows = STAGE_BYTES / (job->tile_columns * loop_bytes(job));
  for (int64_t left = tile.repeats; left > 0; left -= tile.repeats, first += tile.repeats * job->length * job->inner) {
    tile.repeats = min_i64(left, max_i64(most_rows / job->length, 1));
    if (job->length <= most_rows) {
      scan_in_stage(job, &stage, tile, first, first);
    } else {
      scan_in_parts(job, &stage, tile, first, most_rows);
    }
  }
}

static bool is_staged(const ScanJob *job) { return job->in.step_count || job->out.step_count; }

static void scan_range(void *arg, int64_t begin, int64_t end) {
  const ScanJob *job = arg;
  ScanTile tile = {.length = job->length, .exclusive = job->exclusive};
  int64_t outer = begin / job->tiles_across, column = begin % job->tiles_across * job->tile_columns;
  tile.repeats = job->tiles_across == 1 ? end - begin : 1;
  for (int64_t i = begin; i < end; i += tile.repeats) {
    int64_t first = outer * job->length * job->inner + column;
    tile.columns = min_i64(job->tile_columns, job->inner - column);
    is_staged(job) ? scan_staged(job, tile, first) : scan_at(job, tile, job->data, first * loop_bytes(job), job->inner);
    if ((column += tile.columns) == job->inner) column = 0, outer++;
  }
}

static bool run_scan(Call *call, Scan scan) {
  const Tensor *out = call->out[0], *x = call->in[0], *terms = call->in[call->input_count - 2];
  DType dtype = out->dtype, computed = dtype_size(dtype) >= 4 ? dtype : dtype_is_half(dtype) ? TF_FLOAT : TF_UINT32;
  int axis = CALL_PLAN(call, AxisPlan)->axis;
  int64_t outer = dims_product(x->shape, 0, axis);
  ScanJob job;
  job.scan = scan;
  job.loop = scan_loops()->by_dtype[computed][scan];
  job.data[OUT] = out->data, job.data[X] = x->data, job.data[TERMS] = terms->data;
  conversion_init(&job.in, x->dtype, dtype, computed);
  conversion_init(&job.out, computed, dtype, dtype);
  job.length = x->shape[axis];
  job.inner = dims_product(x->shape, axis + 1, x->rank);
  job.exclusive = scan == SCAN_RECURRENCE || ATTR(call, exclusive).i;
  job.reverse = ATTR(call, reverse).i;
  // Each column is summed in order whatever its tile, so the tiles may depend on the threads.
  int64_t share = divide_up(job.inner, divide_up(parallel_threads(), outer) * NARROWEST_SHARED_TILE);
  int64_t widest = is_staged(&job) ? STAGE_BYTES / (SCAN_GROUP * loop_bytes(&job)) : SCAN_TILE;
  job.tile_columns = min_i64(job.inner, min_i64(widest, share * NARROWEST_SHARED_TILE));
  job.tiles_across = divide_up(job.inner, job.tile_columns);
  parallel_for(outer * job.tiles_across, divide_up(SCAN_GRAIN, job.length * job.tile_columns), scan_range, &job);
  return true;
}

bool cumsum_kernel(Call *call) { return run_scan(call, SCAN_SUM); }
bool cumprod_kernel(Call *call) { return run_scan(call, SCAN_PROD); }
bool recurrence_kernel(Call *call) { return run_scan(call, SCAN_RECURRENCE); }
