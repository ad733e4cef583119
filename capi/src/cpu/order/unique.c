// Finding equal slices: anywhere, with a hash table of each distinct one's first position, or side by side.
#include <inttypes.h>
#include <string.h>

#include "core/strings.h"
#include "ops.h"
#include "ops/arrays/slices.h"

// A dense tensor, seen as [outer][length][inner] numbers or strings. A complex element is two numbers.
typedef struct {
  const char *data;
  DType dtype;
  int64_t outer, length, inner;
} Slices;

static const void *cell_of(const Slices *slices, int64_t outer, int64_t slice, int64_t inner) {
  return slices->data + ((outer * slices->length + slice) * slices->inner + inner) * dtype_size(slices->dtype);
}

static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001b3;
  return hash;
}

static uint64_t hash_slice(const Slices *slices, int64_t slice) {
  uint64_t hash = 0;
  for (int64_t i = 0; i < slices->outer; i++) {
    for (int64_t j = 0; j < slices->inner; j++) {
      const void *cell = cell_of(slices, i, slice, j);
      if (slices->dtype == TF_STRING) {
        hash = hash_bytes(hash + string_size(cell), string_data(cell), string_size(cell));
        continue;
      }
      double value = dtype_is_float(slices->dtype) ? load_double(slices->dtype, cell) : 1;
      // The two zeros are equal, and NaNs, which are all distinct, must not pile up in one place.
      if (value != 0) hash = hash_bytes(hash, cell, dtype_size(slices->dtype));
      hash = (hash + (value == value ? 1 : (uint64_t)slice)) * 0x9e3779b97f4a7c15;
    }
  }
  return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
}

static bool cells_equal(DType dtype, const void *a, const void *b) {
  if (dtype_is_float(dtype)) return load_double(dtype, a) == load_double(dtype, b);
  if (dtype != TF_STRING) return memcmp(a, b, dtype_size(dtype)) == 0;
  return string_size(a) == string_size(b) && memcmp(string_data(a), string_data(b), string_size(a)) == 0;
}

static bool slices_equal(const Slices *slices, int64_t a, int64_t b) {
  for (int64_t i = 0; i < slices->outer; i++) {
    for (int64_t j = 0; j < slices->inner; j++) {
      if (!cells_equal(slices->dtype, cell_of(slices, i, a, j), cell_of(slices, i, b, j))) return false;
    }
  }
  return true;
}

static bool read_unique_axis(Call *call, int *axis) {
  *axis = 0;
  if (!expect_rank(call, 1, 1)) return false;
  return call->in[1]->size == 0 ? expect_rank(call, 0, 1) : read_axis(call, 1, call->in[0]->rank, axis);
}

bool unique_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  int axis;
  if (!read_unique_axis(call, &axis) || !call_output(call, 1, 1, &x->shape[axis])) return false;
  Slices slices = {x->data, dtype_real(x->dtype), dims_product(x->shape, 0, axis), x->shape[axis],
                   dims_product(x->shape, axis + 1, x->rank) << dtype_is_complex(x->dtype)};
  Tensor *ids = call->out[1];
  if (!int_fits(ids->dtype, slices.length - 1)) {
    return invalid(call->status, "%s cannot number %" PRId64 " slices", dtype_name(ids->dtype), slices.length);
  }

  int shift = __builtin_clzll(slices.length | 1) - 1;
  int64_t capacity = (int64_t)1 << (64 - shift), count = 0;
  int64_t *table = frame_array(frame, capacity, sizeof *table),
          *firsts = frame_array(frame, slices.length, sizeof *firsts);
  if (!table || !firsts) return false;
  memset(table, -1, capacity * sizeof *table);
  for (int64_t slice = 0; slice < slices.length; slice++) {
    int64_t slot = (int64_t)(hash_slice(&slices, slice) >> shift);
    while (table[slot] >= 0 && !slices_equal(&slices, firsts[table[slot]], slice)) slot = (slot + 1) & (capacity - 1);
    if (table[slot] < 0) firsts[table[slot] = count++] = slice;
    store_int(ids->dtype, ids->data + slice * dtype_size(ids->dtype), table[slot]);
  }
  Tensor *picks = frame_own(frame, tensor_new(call->device, TF_INT64, 1, &count, call->status));
  if (!picks) return false;
  memcpy(picks->data, firsts, count * sizeof *firsts);
  return call_return(call, 0, op_IndexGather(frame, x, &picks, 1, axis, 0, false, "strict"));
}

// The positions after which the next slice differs.
static Tensor *find_changes(Frame *frame, Tensor *x) {
  Tensor *later = slice_axis(frame, x, 0, (IndexItem){1, INT64_MAX, 1});
  Tensor *changes = op_NotEqual(frame, later, slice_axis(frame, x, 0, (IndexItem){0, -1, 1}), true);
  int64_t axes[MAX_RANK];
  for (int i = 1; i < x->rank; i++) axes[i - 1] = i;
  if (x->rank > 1) changes = op_ReduceAny(frame, changes, (Ints){axes, x->rank - 1}, false, false);
  return frame_readable(frame, op_Where(frame, changes));
}

bool runs_kernel(Call *call) {
  const Tensor *changes = expect_min_rank(call, 0, 1) ? find_changes(call->frame, call->in[0]) : NULL;
  if (!changes) return false;
  int64_t length = call->in[0]->shape[0], count = changes->size + (length > 0);
  if (!call_output(call, 0, 1, &count) || !call_output(call, 1, 1, &count)) return false;
  int64_t *starts = (int64_t *)call->out[0]->data, *lengths = (int64_t *)call->out[1]->data;
  for (int64_t i = 0, start = 0; i < count; start += lengths[i++]) {
    starts[i] = start;
    lengths[i] = (i < changes->size ? ((const int64_t *)changes->data)[i] + 1 : length) - start;
  }
  return true;
}
