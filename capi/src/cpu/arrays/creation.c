// Kernels that make tensors from a few numbers.
#include <math.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/simd/progression_loops.h"
#include "ops.h"

static const char zero_item[MAX_ITEM_BYTES];

bool fill_kernel(Call *call) {
  Tensor *out = call->out[0];
  if (out->dtype == TF_STRING) return copy_tensor(out, call->in[1], call->status);
  fill_tensor(out, call->in[1]->data);
  return true;
}

bool zeros_kernel(Call *call) {
  if (call->out[0]->dtype != TF_STRING) fill_tensor(call->out[0], zero_item);
  return true;
}

// Other bytes than 0 and 1 are not booleans, and string cells start empty.
bool uninitialized_kernel(Call *call) { return call->out[0]->dtype != TF_BOOL || zeros_kernel(call); }

static void store_one(DType dtype, char item[MAX_ITEM_BYTES]) {
  dtype_is_inexact(dtype) ? store_double(dtype, item, 1) : store_int(dtype, item, 1);
}

bool ones_kernel(Call *call) {
  _Alignas(MAX_ITEM_BYTES) char one[MAX_ITEM_BYTES];
  store_one(call->out[0]->dtype, one);
  fill_tensor(call->out[0], one);
  return true;
}

bool eye_kernel(Call *call) {
  Tensor *out = call->out[0];
  int64_t offset = *CALL_PLAN(call, int64_t), rows = out->shape[0], columns = out->shape[1];
  fill_tensor(out, zero_item);
  if (offset <= -rows || offset >= columns) return true;
  _Alignas(MAX_ITEM_BYTES) char one[MAX_ITEM_BYTES];
  store_one(out->dtype, one);
  int bytes = dtype_size(out->dtype);
  int64_t row = max_i64(-offset, 0), column = max_i64(offset, 0);
  copy_block(out->data + (row * columns + column) * bytes, (Steps){0, (columns + 1) * bytes}, one, (Steps){0, 0}, 1,
             min_i64(rows - row, columns - column), bytes);
  return true;
}

static void progress(void *arg, int64_t begin, int64_t end) {
  Call *call = arg;
  DType dtype = call->out[0]->dtype;
  for (int64_t first = begin; first < end; first += INT32_MAX) {
    progression_loops()->by_dtype[dtype](call->out[0]->data + first * dtype_size(dtype), CALL_PLAN(call, Progression),
                                         first, (int)min_i64(end - first, INT32_MAX));
  }
}

bool progression_kernel(Call *call) {
  parallel_for(call->out[0]->size, COPY_GRAIN_BYTES / dtype_size(call->out[0]->dtype), progress, call);
  return true;
}

bool lin_space_kernel(Call *call) {
  Tensor *out = call->out[0];
  int bytes = dtype_size(out->dtype);
  progression_kernel(call);
  // The bounds are too far apart for their difference to fit, but not that of their halves.
  if (out->dtype == TF_DOUBLE && isinf(CALL_PLAN(call, Progression)->step)) {
    double first = *(double *)call->in[0]->data / 2,
           step = (*(double *)call->in[1]->data / 2 - first) / (double)(out->size - 1);
    for (int64_t i = 0; i < out->size; i++) ((double *)out->data)[i] = 2 * (first + (double)i * step);
  }
  memcpy(out->data, call->in[0]->data, bytes);
  if (out->size > 1) memcpy(out->data + (out->size - 1) * bytes, call->in[1]->data, bytes);
  return true;
}

bool one_hot_kernel(Call *call) {
  Tensor *out = call->out[0];
  const Tensor *indices = call->in[0];
  if (!copy_tensor(out, call->in[3], call->status)) return false;
  int axis = *CALL_PLAN(call, int);
  int64_t depth = out->shape[axis], inner = dims_product(out->shape, axis + 1, out->rank);
  for (int64_t i = 0; i < indices->size; i++) {
    int64_t index = load_int(indices->dtype, indices->data + i * dtype_size(indices->dtype));
    if (index < 0 || index >= depth) continue;
    int64_t position = inner == 1 ? i * depth + index : (i / inner * depth + index) * inner + i % inner;
    if (!copy_elements(out->dtype, out->data + position * dtype_size(out->dtype), call->in[2]->data, 1)) {
      return fail(call->status, TF_RESOURCE_EXHAUSTED, "out of memory for a string");
    }
  }
  return true;
}
