// Kernels that copy whole tensors into parts of another.
#include "ops/arrays/copies.h"

#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/elementwise.h"
#include "cpu/simd/move.h"
#include "ops.h"
#include "ops/arrays/slices.h"

// Output that stays in the first-level cache while each input adds its columns.
enum { JOIN_BLOCK_BYTES = 16 * 1024 };

bool reshape_copy_kernel(Call *call) {
  const Tensor *x = call->in[0];
  Tensor *target = frame_view(call->frame, call->out[0], 0, x->rank, x->shape, NULL);
  return target && copy_tensor(target, x, call->status);
}

bool overwrite_kernel(Call *call) { return copy_tensor(call->out[0], call->in[1], call->status); }

bool region_update_kernel(Call *call) {
  Tensor *target = region_view(call->frame, call->out[0], CALL_PLAN(call, Region));
  return target && copy_unless_same(call->out[0], call->in[0], call->status) &&
         copy_converted(call->frame, target, call->in[2]);
}

typedef struct {
  Iterator it;  // over the target and the mask
  const Tensor *value;
} MaskFillJob;

static void fill_masked_range(void *arg, int64_t begin, int64_t end) {
  const MaskFillJob *job = arg;
  const int64_t *to_steps = job->it.strides[0], *mask_steps = job->it.strides[1];
  MaskedFillLoop *loop = move_loops()->fill_masked[__builtin_ctz(dtype_size(job->value->dtype))];
  Panel panel;
  for (panel_seek(&panel, &job->it, begin, end); panel_next(&panel, &job->it, INT64_MAX);) {
    for (int64_t row = 0; row < panel.rows; row++) {
      loop(panel.at[0] + row * to_steps[1], to_steps[0], panel.at[1] + row * mask_steps[1], mask_steps[0],
           panel.columns, job->value->data);
    }
  }
}

bool mask_fill_kernel(Call *call) {
  Tensor *out = call->out[0];
  if (!copy_unless_same(out, call->in[0], call->status)) return false;
  MaskFillJob job;
  job.value = call->in[2];
  iterator_init(&job.it, out->rank, out->shape);
  iterator_add(&job.it, out);
  iterator_add(&job.it, call->in[1]);
  iterator_merge(&job.it);
  parallel_for(out->size, COPY_GRAIN_BYTES / dtype_size(out->dtype), fill_masked_range, &job);
  return true;
}

// One input, as a matrix whose rows are those of the output.
typedef struct {
  const char *data;
  int64_t end;  // the output column after its last
  Steps steps;
} Part;

typedef struct {
  char *out;
  const Part *parts;
  int count, item_bytes;
  int64_t width;
} JoinJob;

// The one step, in elements, that walks the axes [begin, end) of `x`. False when there is none.
static bool merged_stride(const Tensor *x, int begin, int end, int64_t *stride) {
  int64_t run = 1;
  *stride = 1;
  for (int i = end - 1; i >= begin; run *= x->shape[i--]) {
    if (run == 1) *stride = x->strides[i];
    if (x->shape[i] != 1 && x->strides[i] != *stride * run) return false;
  }
  return true;
}

static int part_holding(const JoinJob *job, int64_t column) {
  int low = 0, high = job->count - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (job->parts[middle].end > column) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

static void join_block(const JoinJob *job, int64_t row, int64_t rows, int64_t column, int64_t end) {
  Steps out_steps = {job->width * job->item_bytes, job->item_bytes};
  for (int i = part_holding(job, column); column < end; i++) {
    const Part *part = &job->parts[i];
    int64_t skipped = column - (i > 0 ? part[-1].end : 0), columns = min_i64(part->end, end) - column;
    const char *from = part->data + row * part->steps.row + skipped * part->steps.column;
    char *to = job->out + row * out_steps.row + column * out_steps.column;
    copy_block(to, out_steps, from, part->steps, rows, columns, job->item_bytes);
    column += columns;
  }
}

static void join_range(void *arg, int64_t begin, int64_t end) {
  const JoinJob *job = arg;
  int64_t block_rows = max_i64(JOIN_BLOCK_BYTES / (job->width * job->item_bytes), 16);
  while (begin < end) {
    int64_t row = begin / job->width, column = begin % job->width;
    int64_t columns = min_i64(job->width - column, end - begin);
    int64_t rows = columns == job->width ? min_i64((end - begin) / columns, block_rows) : 1;
    join_block(job, row, rows, column, column + columns);
    begin += rows * columns;
  }
}

// For strings, mixed dtypes, and layouts that are not matrices.
static bool join_one_by_one(Call *call, const JoinPlan *plan) {
  Tensor *out = call->out[0];
  bool stacking = call->in[0]->rank < out->rank;
  int64_t strides[MAX_RANK], start = 0;
  for (int i = 0; i < call->in[0]->rank; i++) strides[i] = out->strides[i + (stacking && i >= plan->axis)];
  for (int i = 0; i < plan->count; i++) {
    const Tensor *x = call->in[i];
    Tensor *target = frame_view(call->frame, out, start * out->strides[plan->axis], x->rank, x->shape, strides);
    if (!target || !copy_converted(call->frame, target, call->in[i])) return false;
    start += stacking ? 1 : x->shape[plan->axis];
  }
  return true;
}

bool join_kernel(Call *call) {
  const JoinPlan *plan = CALL_PLAN(call, JoinPlan);
  Tensor *out = call->out[0];
  if (out->dtype == TF_STRING) return join_one_by_one(call, plan);
  Part few[8], *parts = plan->count <= COUNT_OF(few) ? few : frame_array(call->frame, plan->count, sizeof *parts);
  if (!parts) return false;
  JoinJob job = {out->data, parts, plan->count, dtype_size(out->dtype), 0};
  for (int i = 0; i < plan->count; i++) {
    const Tensor *x = call->in[i];
    int64_t row, column;
    if (x->dtype != out->dtype || !merged_stride(x, 0, plan->axis, &row) ||
        !merged_stride(x, plan->axis, x->rank, &column)) {
      return join_one_by_one(call, plan);
    }
    job.width += dims_product(x->shape, plan->axis, x->rank);
    parts[i] = (Part){x->data, job.width, {row * job.item_bytes, column * job.item_bytes}};
  }
  parallel_pass(out->size, COPY_GRAIN_BYTES / job.item_bytes, job.item_bytes, join_range, &job);
  return true;
}

static void band_rows(void *arg, int64_t begin, int64_t end) {
  Call *call = arg;
  const BandPlan *plan = CALL_PLAN(call, BandPlan);
  const Tensor *x = call->in[0];
  int64_t rows = x->shape[x->rank - 2], columns = x->shape[x->rank - 1], item = dtype_size(x->dtype);
  for (int64_t i = begin; i < end; i++) {
    int64_t start = min_i64(max_i64(i % rows + plan->first, 0), columns);
    int64_t stop = min_i64(max_i64(i % rows + plan->last + 1, start), columns);
    char *to = call->out[0]->data + i * columns * item;
    memset(to, 0, start * item);
    memcpy(to + start * item, x->data + (i * columns + start) * item, (stop - start) * item);
    memset(to + stop * item, 0, (columns - stop) * item);
  }
}

bool band_kernel(Call *call) {
  const Tensor *x = call->in[0];
  int64_t columns = x->shape[x->rank - 1];
  parallel_for(x->size / columns, divide_up(COPY_GRAIN_BYTES, columns * dtype_size(x->dtype)), band_rows, call);
  return true;
}
