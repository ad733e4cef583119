#include "cpu/arrays/offsets.h"

#include <inttypes.h>

#include "base/blocking.h"
#include "base/threads/parallel.h"
#include "cpu/iterator.h"

enum { OFFSETS_GRAIN = 32 * 1024 };

// Adds the part of each offset that one index tensor gives.
typedef struct {
  Iterator it;
  int64_t *offsets;
  IndexedAxis axis;
  DType dtype;
  Bounds bounds;
  bool first;
  atomic_bool failed;
  int64_t bad_index;
} OffsetsJob;

ALWAYS_INLINE int64_t load_index(DType dtype, const char *at) {
  return dtype == TF_INT64 ? *(const int64_t *)at : dtype == TF_INT32 ? *(const int32_t *)at : load_int(dtype, at);
}

static __attribute__((cold)) void skip_or_fail(OffsetsJob *job, int64_t index) {
  bool skipped = job->bounds == BOUNDS_SKIP || (job->bounds == BOUNDS_SKIP_NEGATIVE && index < 0);
  if (!skipped && !atomic_exchange(&job->failed, true)) job->bad_index = index;
}

ALWAYS_INLINE void resolve_row(OffsetsJob *job, int64_t *offsets, const char *indices, int64_t count, DType dtype,
                               bool first) {
  const int64_t step = job->it.strides[0][0];
  const IndexedAxis axis = job->axis;
  for (int64_t i = 0; i < count; i++) {
    int64_t index = load_index(dtype, indices + i * step), position = wrap_index(&axis, index);
    int64_t so_far = first ? 0 : offsets[i];
    if (LIKELY(is_within(&axis, position))) {
      offsets[i] = so_far == SKIPPED_OFFSET ? so_far : so_far + position * axis.stride;
    } else {
      offsets[i] = SKIPPED_OFFSET;
      skip_or_fail(job, index);
    }
  }
}

static void resolve_range(void *arg, int64_t begin, int64_t end) {
  OffsetsJob *job = arg;
  Panel panel;
  for (panel_seek(&panel, &job->it, begin, end); panel_next(&panel, &job->it, INT64_MAX);) {
    for (int64_t row = 0; row < panel.rows; row++) {
      int64_t *offsets = job->offsets + panel.position + row * panel.columns;
      const char *indices = panel.at[0] + row * job->it.strides[0][1];
      if (job->first && job->dtype == TF_INT64) {
        resolve_row(job, offsets, indices, panel.columns, TF_INT64, true);
      } else if (job->first && job->dtype == TF_INT32) {
        resolve_row(job, offsets, indices, panel.columns, TF_INT32, true);
      } else if (job->dtype == TF_INT64) {
        resolve_row(job, offsets, indices, panel.columns, TF_INT64, false);
      } else if (job->dtype == TF_INT32) {
        resolve_row(job, offsets, indices, panel.columns, TF_INT32, false);
      } else {
        resolve_row(job, offsets, indices, panel.columns, job->dtype, job->first);
      }
    }
  }
}

// Subtracting and keeping the sign bits vectorises on any instruction set.
bool are_all_within(const IndexedAxis *axis, const Tensor *indices) {
  if (indices->size > OFFSETS_GRAIN) before_blocking();
  const uint64_t *values = (const uint64_t *)indices->data, wrap = axis->wrap, last = axis->length - 1;
  uint64_t signs = 0;
  for (int64_t i = 0; i < indices->size; i++) signs |= (values[i] + wrap) | (last - values[i]);
  return signs >> 63 == 0;
}

bool resolve_offsets(int64_t *offsets, const Selection *selection, const Tensor *x, Tensor *const *indices,
                     Status *status) {
  OffsetsJob job;
  job.offsets = offsets;
  job.bounds = selection->bounds;
  atomic_init(&job.failed, false);
  for (int i = 0; i < selection->depth; i++) {
    int axis = selection->axis + i;
    job.axis = indexed_axis(selection, x, i);
    job.dtype = indices[i]->dtype;
    job.first = i == 0;
    iterator_init(&job.it, selection->picks.rank, selection->picks.dims);
    iterator_add(&job.it, indices[i]);
    iterator_merge(&job.it);
    parallel_for(job.it.size, OFFSETS_GRAIN, resolve_range, &job);
    if (atomic_load(&job.failed)) {
      return fail_because(status, PT_CAUSE_INDEX, "index %" PRId64 " is out of range for axis %d of %s", job.bad_index,
                          axis, SHAPE_OF(x));
    }
  }
  return true;
}
