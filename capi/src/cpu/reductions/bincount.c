#include <inttypes.h>

#include "cpu/conversion.h"
#include "cpu/copy.h"
#include "ops.h"

enum { TILE = 512 };

// Bins are int64, float64 or complex128 until the end, so that a large count does not stop growing.
typedef enum { ADD_ONE, SET_ONE, ADD_INTEGER, ADD_REAL, ADD_COMPLEX } Tally;

// Returns how many numbers came before a negative one.
ALWAYS_INLINE int64_t tally_as(Tally how, void *bins, int64_t size, const int64_t *numbers, const void *weights,
                               int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    int64_t bin = numbers[i];
    if (UNLIKELY((uint64_t)bin >= (uint64_t)size)) {
      if (bin > 0) continue;
      return i;
    }
    if (how == ADD_ONE) ((uint64_t *)bins)[bin]++;
    if (how == SET_ONE) ((uint64_t *)bins)[bin] = 1;
    if (how == ADD_INTEGER) ((uint64_t *)bins)[bin] += ((const uint64_t *)weights)[i];
    if (how == ADD_REAL) ((double *)bins)[bin] += ((const double *)weights)[i];
    if (how == ADD_COMPLEX) ((double _Complex *)bins)[bin] += ((const double _Complex *)weights)[i];
  }
  return count;
}

static int64_t tally(Tally how, void *bins, int64_t size, const int64_t *numbers, const void *weights, int64_t count) {
  switch (how) {
    case ADD_ONE: return tally_as(ADD_ONE, bins, size, numbers, weights, count);
    case SET_ONE: return tally_as(SET_ONE, bins, size, numbers, weights, count);
    case ADD_INTEGER: return tally_as(ADD_INTEGER, bins, size, numbers, weights, count);
    case ADD_REAL: return tally_as(ADD_REAL, bins, size, numbers, weights, count);
    default: return tally_as(ADD_COMPLEX, bins, size, numbers, weights, count);
  }
}

static bool fill_bins(Call *call, Tensor *bins, Tally how) {
  Conversion of_numbers, of_weights;
  conversion_init(&of_numbers, call->in[0]->dtype, call_input_dtype(call, 0), TF_INT64);
  conversion_init(&of_weights, call->in[2]->dtype, call_input_dtype(call, 2), bins->dtype);
  int64_t size = bins->shape[bins->rank - 1], rows = bins->size / size, length = call->in[0]->size / rows;
  for (int64_t at = 0, count; at < call->in[0]->size; at += count) {
    count = min_i64(TILE, length - at % length);
    int64_t number_room[TILE], weight_room[2 * TILE];
    const int64_t *numbers = converted_tile(&of_numbers, number_room, call->in[0]->data, at, count);
    const void *weights =
        how < ADD_INTEGER ? NULL : converted_tile(&of_weights, weight_room, call->in[2]->data, at, count);
    int64_t done = tally(how, bins->data + at / length * size * dtype_size(bins->dtype), size, numbers, weights, count);
    if (done < count) {
      return invalid(call->status, "%s must not be negative, but has %" PRId64, call_input_name(call, 0),
                     numbers[done]);
    }
  }
  return true;
}

bool bincount_kernel(Call *call) {
  Tensor *out = call->out[0];
  Tally how = ATTR(call, binary_output).i    ? SET_ONE
              : call->in[2]->size == 0       ? ADD_ONE
              : dtype_is_integer(out->dtype) ? ADD_INTEGER
              : dtype_is_float(out->dtype)   ? ADD_REAL
                                             : ADD_COMPLEX;
  DType wide = how == ADD_COMPLEX ? TF_COMPLEX128 : how == ADD_REAL ? TF_DOUBLE : TF_INT64;
  Tensor *bins = frame_own(call->frame, tensor_zeros(call->device, wide, out->rank, out->shape, call->status));
  if (!bins || !fill_bins(call, bins, how)) return false;
  bins = op_Cast(call->frame, bins, out->dtype, false);
  return bins && copy_tensor(out, bins, call->status);
}
