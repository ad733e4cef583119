#include <inttypes.h>

#include "cpu/copy.h"
#include "ops.h"

// Bins are int64, float64 or complex128 until the end, so that a large count does not stop growing.
typedef enum { ADD_ONE, SET_ONE, ADD_INTEGER, ADD_REAL, ADD_COMPLEX } Tally;

ALWAYS_INLINE bool tally_as(Tally how, DType index_dtype, Call *call, Tensor *bins, const void *weights) {
  const void *numbers = call->in[0]->data;
  int64_t size = bins->shape[bins->rank - 1], rows = bins->size / size, length = call->in[0]->size / rows;
  for (int64_t row = 0; row < rows; row++) {
    void *totals = bins->data + row * size * dtype_size(bins->dtype);
    for (int64_t i = row * length; i < (row + 1) * length; i++) {
      int64_t bin = index_dtype == TF_INT32 ? ((const int32_t *)numbers)[i] : ((const int64_t *)numbers)[i];
      if (UNLIKELY((uint64_t)bin >= (uint64_t)size)) {
        if (bin > 0) continue;
        return invalid(call->status, "%s must not be negative, but has %" PRId64, call_input_name(call, 0), bin);
      }
      if (how == ADD_ONE) ((uint64_t *)totals)[bin]++;
      if (how == SET_ONE) ((uint64_t *)totals)[bin] = 1;
      if (how == ADD_INTEGER) ((uint64_t *)totals)[bin] += ((const uint64_t *)weights)[i];
      if (how == ADD_REAL) ((double *)totals)[bin] += ((const double *)weights)[i];
      if (how == ADD_COMPLEX) ((double _Complex *)totals)[bin] += ((const double _Complex *)weights)[i];
    }
  }
  return true;
}

ALWAYS_INLINE bool tally(Tally how, Call *call, Tensor *bins, const void *weights) {
  return call->in[0]->dtype == TF_INT32 ? tally_as(how, TF_INT32, call, bins, weights)
                                        : tally_as(how, TF_INT64, call, bins, weights);
}

static bool fill_bins(Call *call, Tensor *bins, bool weighs) {
  if (!weighs) return ATTR(call, binary_output).i ? tally(SET_ONE, call, bins, NULL) : tally(ADD_ONE, call, bins, NULL);
  const Tensor *weights = frame_readable(call->frame, op_Cast(call->frame, call->in[2], bins->dtype, false));
  if (!weights) return false;
  if (bins->dtype == TF_INT64) return tally(ADD_INTEGER, call, bins, weights->data);
  if (bins->dtype == TF_DOUBLE) return tally(ADD_REAL, call, bins, weights->data);
  return tally(ADD_COMPLEX, call, bins, weights->data);
}

bool bincount_kernel(Call *call) {
  Tensor *out = call->out[0];
  bool weighs = call->in[2]->size > 0 && !ATTR(call, binary_output).i;
  DType wide = !weighs || dtype_is_integer(out->dtype) ? TF_INT64
               : dtype_is_float(out->dtype)            ? TF_DOUBLE
                                                       : TF_COMPLEX128;
  Tensor *bins = frame_own(call->frame, tensor_zeros(call->device, wide, out->rank, out->shape, call->status));
  if (!bins || !fill_bins(call, bins, weighs)) return false;
  bins = op_Cast(call->frame, bins, out->dtype, false);
  return bins && copy_tensor(out, bins, call->status);
}
