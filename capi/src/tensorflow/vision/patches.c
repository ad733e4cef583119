// Windows over images that are kept whole, or located.
#include <math.h>

#include "tensorflow/ops/helpers.h"

static bool expect_planar(Call *call, const char *name, Ints values) {
  bool ok = values.count == 4 && values.values[0] == 1 && values.values[3] == 1;
  for (int i = 1; ok && i < 3; i++) ok = values.values[i] > 0 && values.values[i] <= INT32_MAX;
  return ok || invalid(call->status, "%s must be [1, rows, columns, 1], each positive and below 2^31", name);
}

static Tensor *multiples(Frame *frame, int64_t count, int64_t step) {
  return op_Mul(frame, count_up(frame, count), frame_int(frame, step));
}

// Replaces the axis with two: the windows, and the taps of each.
static Tensor *unfolded(Call *call, Tensor *x, int axis) {
  Frame *frame = call->frame;
  if (!x) return NULL;
  int64_t taps = ATTR(call, ksizes).ints[axis], stride = ATTR(call, strides).ints[axis];
  int64_t rate = ATTR(call, rates).ints[axis], span = (taps - 1) * rate + 1, length = x->shape[axis];
  bool pads = ATTR(call, padding).text[0] == 'S';
  int64_t windows = max_i64(length - (pads ? 1 : span) + stride, 0) / stride;
  int64_t padding = pads ? max_i64((windows - 1) * stride + span - length, 0) : 0, sides[MAX_RANK][2] = {0};
  sides[axis][0] = padding / 2, sides[axis][1] = padding - padding / 2;
  if (padding)
    x = op_Pad(frame, x, reshaped(frame, frame_ints(frame, *sides, 2 * x->rank), 2, (int64_t[]){x->rank, 2}));
  Tensor *starts = op_ExpandDims(frame, multiples(frame, windows, stride), frame_int(frame, 1));
  return op_GatherV2(frame, x, op_AddV2(frame, starts, multiples(frame, taps, rate)), frame_int(frame, axis), 0);
}

bool image_patches_compose(Call *call) {
  Frame *frame = call->frame;
  if (!expect_rank(call, 0, 4) || !expect_planar(call, "ksizes", ATTR_INTS(call, ksizes)) ||
      !expect_planar(call, "strides", ATTR_INTS(call, strides)) ||
      !expect_planar(call, "rates", ATTR_INTS(call, rates))) {
    return false;
  }
  Tensor *x = unfolded(call, unfolded(call, call->in[0], 2), 1);
  if (!(x = op_Transpose(frame, x, frame_ints(frame, (int64_t[]){0, 1, 3, 2, 4, 5}, 6)))) return false;
  int64_t shape[] = {x->shape[0], x->shape[1], x->shape[2], x->shape[3] * x->shape[4] * x->shape[5]};
  return call_return(call, 0, reshaped(frame, x, 4, shape));
}

// A dilation by zeros locates each window's maximum. NaN is passed over, as by MaxPool.
bool max_pool_with_argmax_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0], *dilated[3];
  Ints size = ATTR_INTS(call, ksize), strides = ATTR_INTS(call, strides);
  if (!expect_rank(call, 0, 4) || !expect_planar(call, "ksize", size) || !expect_planar(call, "strides", strides))
    return false;
  if (dtype_is_float(x->dtype)) x = op_SelectV2(frame, op_IsNan(frame, x), frame_scalar_like(frame, x, -INFINITY), x);
  if (!x) return false;
  Tensor *filter = frame_zeros(frame, x->dtype, 3, (int64_t[]){size.values[1], size.values[2], x->shape[3]});
  const char *padding = ATTR(call, padding).text;
  if (!op_Dilate(frame, x, filter, (Ints){strides.values + 1, 2}, (Ints){0}, padding, (Ints){0}, dilated)) return false;
  Tensor *places = dilated[1];
  if (!ATTR(call, include_batch_in_index).i && x->size)
    places = op_FloorMod(frame, places, frame_int(frame, x->size / x->shape[0]));
  return call_return(call, 0, dilated[0]) && call_return(call, 1, converted_to(frame, places, ATTR(call, Targmax).i));
}
