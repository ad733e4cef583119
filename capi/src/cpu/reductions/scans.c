#include "ops/math/scans.h"

#include "base/threads/parallel.h"
#include "cpu/simd/reductions/scan_loops.h"
#include "cpu/simd/widen.h"
#include "ops.h"

enum { SCAN_GRAIN = 32768, NARROWEST_SHARED_TILE = 64 };

// The tensors are dense, and seen as [outer][length][inner].
typedef struct {
  ScanLoop loop;
  char *out;
  const char *x, *terms;
  int64_t length, inner, tile_columns, tiles_across;
  int item_bytes;
  bool exclusive, reverse;
} ScanJob;

static void scan_range(void *arg, int64_t begin, int64_t end) {
  const ScanJob *job = arg;
  ScanTile tile = {.length = job->length, .step = job->reverse ? -job->inner : job->inner, .exclusive = job->exclusive};
  int64_t outer = begin / job->tiles_across, column = begin % job->tiles_across * job->tile_columns;
  tile.repeats = job->tiles_across == 1 ? end - begin : 1;
  for (int64_t i = begin; i < end; i += tile.repeats) {
    int64_t row = outer * job->length + (job->reverse ? job->length - 1 : 0);
    int64_t offset = (row * job->inner + column) * job->item_bytes;
    tile.out = job->out + offset;
    tile.x = job->x + offset;
    tile.terms = job->terms + offset;
    tile.columns = min_i64(job->tile_columns, job->inner - column);
    job->loop(&tile);
    if ((column += tile.columns) == job->inner) column = 0, outer++;
  }
}

static void scan_tensor(Call *call, Scan scan, Tensor *out, const Tensor *x, const Tensor *terms) {
  int axis = CALL_PLAN(call, AxisPlan)->axis;
  int64_t outer = dims_product(x->shape, 0, axis);
  ScanJob job = {
      .loop = scan_loops()->by_dtype[x->dtype][scan],
      .out = out->data,
      .x = x->data,
      .terms = terms->data,
      .length = x->shape[axis],
      .inner = dims_product(x->shape, axis + 1, x->rank),
      .item_bytes = dtype_size(x->dtype),
      .exclusive = scan == SCAN_RECURRENCE || ATTR(call, exclusive).i,
      .reverse = ATTR(call, reverse).i,
  };
  // Each column is summed in order whatever its tile, so the tiles may depend on the threads.
  int64_t share = divide_up(job.inner, divide_up(parallel_threads(), outer) * NARROWEST_SHARED_TILE);
  job.tile_columns = min_i64(job.inner, min_i64(SCAN_TILE, share * NARROWEST_SHARED_TILE));
  job.tiles_across = divide_up(job.inner, job.tile_columns);
  parallel_for(outer * job.tiles_across, divide_up(SCAN_GRAIN, job.length * job.tile_columns), scan_range, &job);
}

static bool run_scan(Call *call, Scan scan) {
  Tensor *out = call->out[0], *x = call->in[0], *terms = call->in[call->input_count - 2];
  if (dtype_size(x->dtype) >= 4) {
    scan_tensor(call, scan, out, x, terms);
    return true;
  }
  Frame *frame = call->frame;
  DType wide = dtype_wide(x->dtype);
  Tensor *wide_x = frame_readable(frame, op_Cast(frame, x, wide, false));
  Tensor *wide_terms = terms == x ? wide_x : frame_readable(frame, op_Cast(frame, terms, wide, false));
  if (!wide_x || !wide_terms) return false;
  Tensor *totals = frame_own(frame, tensor_new(call->device, wide, x->rank, x->shape, call->status));
  if (!totals) return false;
  scan_tensor(call, scan, totals, wide_x, wide_terms);
  widen_table()->narrow[out->dtype](out->data, totals->data, out->size);
  return true;
}

bool cumsum_kernel(Call *call) { return run_scan(call, SCAN_SUM); }
bool cumprod_kernel(Call *call) { return run_scan(call, SCAN_PROD); }
bool recurrence_kernel(Call *call) { return run_scan(call, SCAN_RECURRENCE); }
