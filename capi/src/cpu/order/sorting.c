// The kernels that sort and search. Any axis is sorted as the last one of a transposed copy.
#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/order/sort_row.h"
#include "cpu/simd/order/sort_keys.h"
#include "ops.h"
#include "ops/math/scans.h"

enum { SORT_BATCH = 1024, SORT_GRAIN = 4096, SEARCH_GRAIN = 1024, LONG_ROW = 65536 };

typedef struct {
  RowOrder order;
  const char *x;
  char *values;      // NULL when they are not wanted,
  int64_t *indices;  // and likewise
  int64_t kept;      // of each row
  int64_t batch;     // how many rows are sorted in one go
  size_t scratch_bytes;
  atomic_bool failed;
} SortJob;

static void keep_first(const SortJob *job, int64_t first_row, int64_t rows, const int64_t *indices) {
  int item_bytes = dtype_size(job->order.dtype);
  int64_t length = job->order.length, kept = job->kept, *kept_indices = job->indices + first_row * kept;
  const char *x = job->x + first_row * length * item_bytes;
  char *values = job->values + first_row * kept * item_bytes;
  for (; rows > 0; rows--, indices += length, x += length * item_bytes) {
    for (int64_t i = 0; i < kept; i++, values += item_bytes) {
      *kept_indices++ = indices[i];
      copy_bytes(values, x + indices[i] * item_bytes, item_bytes);
    }
  }
}

static void sort_range(void *arg, int64_t begin, int64_t end) {
  SortJob *job = arg;
  void *scratch = job->scratch_bytes ? scratch_alloc(job->scratch_bytes) : NULL;
  if (job->scratch_bytes && !scratch) {
    job->failed = true;
    return;
  }
  int64_t length = job->order.length, row_bytes = length * dtype_size(job->order.dtype);
  for (int64_t row = begin; row < end; row += job->batch) {
    const char *x = job->x + row * row_bytes;
    int64_t rows = min_i64(job->batch, end - row);
    if (!job->indices) {
      char *sorted = job->values + row * row_bytes;
      sort_rows(&job->order, sorted, x, scratch ? scratch : sorted, rows);
    } else if (!job->values) {
      arg_sort_rows(&job->order, job->indices + row * length, x, rows, length);
    } else {
      arg_sort_rows(&job->order, scratch, x, rows, job->kept);
      keep_first(job, row, rows, scratch);
    }
  }
  scratch_free(scratch);
}

// A view in which `axis` has changed places with the last one.
static Tensor *axis_last(Frame *frame, Tensor *tensor, int axis) {
  int last = tensor->rank - 1;
  if (axis == last) return tensor;
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (int i = 0; i <= last; i++) {
    int source = i == axis ? last : i == last ? axis : i;
    shape[i] = tensor->shape[source];
    strides[i] = tensor->strides[source];
  }
  return frame_view(frame, tensor, 0, tensor->rank, shape, strides);
}

static bool run_sort(Call *call, bool gives_values, bool gives_indices) {
  Frame *frame = call->frame;
  int axis = CALL_PLAN(call, AxisPlan)->axis;
  Tensor *x = frame_readable(frame, axis_last(frame, call->in[0], axis)), *targets[2], *results[2];
  if (!x) return false;
  for (int i = 0; i < call->output_count; i++) {
    Tensor *target = results[i] = targets[i] = axis_last(frame, call->out[i], axis);
    if (target && !target->dense) {
      results[i] = frame_own(frame, tensor_new(call->device, target->dtype, target->rank, target->shape, call->status));
    }
    if (!results[i]) return false;
  }
  int64_t length = x->shape[x->rank - 1], rows = x->size / length;
  SortJob job = {
      .order = {x->dtype, length, ATTR(call, descending).i},
      .x = x->data,
      .values = gives_values ? results[0]->data : NULL,
      .indices = gives_indices ? (int64_t *)results[gives_values]->data : NULL,
      .kept = call->out[0]->shape[axis],
      .batch = min_i64(rows, divide_up(SORT_BATCH, length)),
  };
  if (gives_values && (gives_indices || dtype_size(x->dtype) < 4))
    job.scratch_bytes = job.batch * length * (gives_indices ? 8 : 4);
  bool threads_share_rows = job.kept >= LONG_ROW && rows < 4 * parallel_threads();
  parallel_for(rows, threads_share_rows ? rows : job.batch * divide_up(SORT_GRAIN, job.batch * length), sort_range,
               &job);
  if (job.failed) return fail_no_memory(call->status, job.scratch_bytes);
  for (int i = 0; i < call->output_count; i++) {
    if (results[i] != targets[i] && !copy_tensor(targets[i], results[i], call->status)) return false;
  }
  return true;
}

bool sort_kernel(Call *call) { return run_sort(call, true, false); }
bool arg_sort_kernel(Call *call) { return run_sort(call, false, true); }
bool partial_sort_kernel(Call *call) { return run_sort(call, true, true); }

static void search_range(void *arg, int64_t begin, int64_t end) {
  const Call *call = arg;
  const Tensor *sorted = call->in[0], *values = call->in[1];
  int64_t length = sorted->shape[sorted->rank - 1], item_bytes = dtype_size(sorted->dtype);
  int64_t row_values = sorted->rank == 1 ? values->size : values->shape[values->rank - 1];
  bool right = ATTR(call, side).text[0] == 'r';
  for (int64_t row = begin / row_values, count; begin < end; begin += count, row++) {
    count = min_i64(end, (row + 1) * row_values) - begin;
    sort_keys()->by_dtype[sorted->dtype].search((int64_t *)call->out[0]->data + begin,
                                                sorted->data + row * length * item_bytes, length,
                                                values->data + begin * item_bytes, count, right);
  }
}

bool search_sorted_kernel(Call *call) {
  parallel_for(call->in[1]->size, SEARCH_GRAIN, search_range, call);
  return true;
}
