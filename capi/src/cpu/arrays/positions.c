// Kernels that read masks and counts, so that the sizes of their results depend on the elements.
#include <inttypes.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "ops.h"
#include "ops/arrays/selection.h"
#include "ops/arrays/views.h"

enum { MASK_BLOCK = 32 * 1024, SCAN_STEP = 512 };

typedef struct {
  const Tensor *mask;
  int64_t *starts;  // for each block, first its count of true elements and then the output row of the first
  char *out;
  int64_t block_length, blocks;
  const char *rows;  // that the mask picks from
  int64_t row_bytes;
} WhereJob;

static void count_blocks(void *arg, int64_t begin, int64_t end) {
  const WhereJob *job = arg;
  for (int64_t block = begin; block < end; block++) {
    const char *mask = job->mask->data + block * job->block_length;
    int64_t length = min_i64(job->block_length, job->mask->size - block * job->block_length);
    uint32_t count = 0;
    for (int64_t i = 0; i < length; i++) count += mask[i] != 0;
    job->starts[block] = count;
  }
}

// Lists the true positions without a branch on each, and steps over eight false ones at a time.
static int scan(const char *mask, int length, int found[SCAN_STEP + 1]) {
  int count = 0, i = 0;
  for (; i + 8 <= length; i += 8) {
    uint64_t eight;
    memcpy(&eight, mask + i, sizeof eight);
    if (eight == 0) continue;
    for (int j = i; j < i + 8; j++) {
      found[count] = j;
      count += mask[j] != 0;
    }
  }
  for (; i < length; i++) {
    found[count] = i;
    count += mask[i] != 0;
  }
  return count;
}

// Carries the last coordinate, which has passed the end of its axis, into those before it.
static void carry(int64_t *coordinates, const Tensor *mask) {
  for (int i = mask->rank - 1; i > 0 && coordinates[i] >= mask->shape[i]; i--) {
    coordinates[i - 1] += coordinates[i] / mask->shape[i];
    coordinates[i] %= mask->shape[i];
  }
}

static void list_block(const WhereJob *job, int64_t block) {
  const Tensor *mask = job->mask;
  const int last = mask->rank - 1;
  const int64_t end = min_i64((block + 1) * job->block_length, mask->size), width = mask->shape[last];
  int64_t *out = (int64_t *)job->out + job->starts[block] * mask->rank,
          room = job->starts[block + 1] - job->starts[block];
  int64_t coordinates[MAX_RANK] = {0}, row_start = 0;
  for (int64_t start = block * job->block_length; start < end; start += SCAN_STEP) {
    int found[SCAN_STEP + 1];
    int64_t count = min_i64(scan(mask->data + start, (int)min_i64(SCAN_STEP, end - start), found), room);
    room -= count;
    for (int i = 0; i < count; i++, out += last + 1) {
      int64_t position = start + found[i];
      if (position - row_start >= width) {
        coordinates[last] = position - row_start;
        carry(coordinates, mask);
        row_start = position - coordinates[last];
      }
      for (int axis = 0; axis < last; axis++) out[axis] = coordinates[axis];
      out[last] = position - row_start;
    }
  }
  // Room is left only if an outsider changed the mask since it was counted.
  memset(out, 0, room * mask->rank * sizeof *out);
}

static void list_blocks(void *job, int64_t begin, int64_t end) {
  for (int64_t block = begin; block < end; block++) list_block(job, block);
}

// The number of true elements, or -1 on failure.
static int64_t count_true(Frame *frame, WhereJob *job) {
  job->blocks = divide_up(job->mask->size, job->block_length);
  if (!(job->starts = frame_array(frame, job->blocks + 1, sizeof *job->starts))) return -1;
  parallel_for(job->blocks, 8 * MASK_BLOCK / job->block_length, count_blocks, job);
  int64_t total = 0;
  for (int64_t block = 0; block < job->blocks; block++) {
    int64_t count = job->starts[block];
    job->starts[block] = total;
    total += count;
  }
  return job->starts[job->blocks] = total;
}

bool where_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *mask = call->in[0];
  if (mask->dtype != TF_BOOL) mask = frame_readable(frame, op_NotEqual(frame, mask, zero_scalar(frame, mask), true));
  WhereJob job = {.mask = mask, .block_length = MASK_BLOCK};
  if (!mask || !call_output(call, 0, 2, (int64_t[]){count_true(frame, &job), mask->rank})) return false;
  job.out = call->out[0]->data;
  if (call->out[0]->size > 0) parallel_for(job.blocks, 1, list_blocks, &job);
  return true;
}

ALWAYS_INLINE void pick_block(const WhereJob *job, int64_t block, int64_t bytes) {
  const int64_t end = min_i64((block + 1) * job->block_length, job->mask->size);
  char *out = job->out + job->starts[block] * bytes;
  int64_t room = job->starts[block + 1] - job->starts[block];
  for (int64_t start = block * job->block_length; start < end && room > 0; start += SCAN_STEP) {
    int found[SCAN_STEP + 1];
    int64_t count = min_i64(scan(job->mask->data + start, (int)min_i64(SCAN_STEP, end - start), found), room);
    const char *rows = job->rows + start * bytes;
    for (int i = 0; i < count; i++, out += bytes) copy_bytes(out, rows + found[i] * bytes, bytes);
    room -= count;
  }
  memset(out, 0, room * bytes);
}

static void pick_blocks(void *arg, int64_t begin, int64_t end) {
  const WhereJob *job = arg;
  for (int64_t block = begin; block < end; block++) {
    switch (job->row_bytes) {
      case 1: pick_block(job, block, 1); break;
      case 2: pick_block(job, block, 2); break;
      case 4: pick_block(job, block, 4); break;
      case 8: pick_block(job, block, 8); break;
      default: pick_block(job, block, job->row_bytes);
    }
  }
}

bool mask_gather_kernel(Call *call) {
  const Tensor *x = call->in[0], *mask = call->in[1];
  if (!expect_leading_mask(call)) return false;
  WhereJob job = {.mask = mask, .rows = x->data};
  job.row_bytes = dims_product(x->shape, mask->rank, x->rank) * dtype_size(x->dtype);
  job.block_length = min_i64(MASK_BLOCK, divide_up(COPY_GRAIN_BYTES, max_i64(job.row_bytes, 1)));
  int64_t shape[MAX_RANK + 1];
  shape[0] = count_true(call->frame, &job);
  for (int i = mask->rank; i < x->rank; i++) shape[i - mask->rank + 1] = x->shape[i];
  if (!call_output(call, 0, x->rank - mask->rank + 1, shape)) return false;
  job.out = call->out[0]->data;
  if (call->out[0]->size > 0) parallel_for(job.blocks, 1, pick_blocks, &job);
  return true;
}

bool repeat_indices_kernel(Call *call) {
  const int64_t *repeats = expect_rank(call, 0, 1) ? frame_int_values(call->frame, call->in[0]) : NULL;
  if (!repeats) return false;
  int64_t total = 0;
  for (int64_t i = 0; i < call->in[0]->size; i++) {
    if (repeats[i] < 0 || __builtin_add_overflow(total, repeats[i], &total)) {
      return invalid(call->status, "repeats[%" PRId64 "] is %" PRId64 ", which is %s", i, repeats[i],
                     repeats[i] < 0 ? "negative" : "too large");
    }
  }
  if (!call_output(call, 0, 1, &total)) return false;
  int64_t *out = (int64_t *)call->out[0]->data;
  for (int64_t i = 0; i < call->in[0]->size; i++) {
    for (int64_t j = 0; j < repeats[i]; j++) *out++ = i;
  }
  return true;
}
