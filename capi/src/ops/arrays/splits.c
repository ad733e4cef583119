// Cutting a tensor into views, and the gradients that undo cuts and joins.
#include <inttypes.h>

#include "ops.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"

// Returns x[..., start:start + length, ...] as the output `index`.
static bool return_part(Call *call, int index, Tensor *x, int axis, int64_t start, int64_t length) {
  return call_return(call, index, slice_axis(call->frame, x, axis, (IndexItem){start, start + length, 1}));
}

bool split_compose(Call *call) {
  Tensor *x = call->in[1];
  int axis, parts = call->output_count;
  if (!read_axis(call, 0, x->rank, &axis)) return false;
  if (x->shape[axis] % parts != 0) {
    return invalid(call->status, "cannot split axis %d of %s into %d equal parts", axis, SHAPE_OF(x), parts);
  }
  int64_t length = x->shape[axis] / parts;
  for (int i = 0; i < parts; i++) {
    if (!return_part(call, i, x, axis, i * length, length)) return false;
  }
  return true;
}

// Replaces the size given as -1, and checks that the sizes add up to `total`.
static bool complete_sizes(int64_t *sizes, int count, int64_t total, Status *status) {
  int64_t rest = total, *unknown = NULL;
  for (int i = 0; i < count && rest >= 0; i++) {
    if (sizes[i] == -1 && !unknown) {
      unknown = &sizes[i];
    } else if (sizes[i] < 0) {
      return invalid(status, "size_splits[%d] is %" PRId64 ", but only one size may be -1", i, sizes[i]);
    } else {
      rest -= sizes[i];
    }
  }
  if (rest < 0 || (rest > 0 && !unknown)) {
    return invalid(status, "size_splits %s does not add up to %" PRId64 ", the size of the axis",
                   dims_text(count, sizes).text, total);
  }
  if (unknown) *unknown = rest;
  return true;
}

bool split_sizes_compose(Call *call) {
  Tensor *x = call->in[0];
  int axis, parts = call->output_count;
  if (!read_axis(call, 2, x->rank, &axis) || !expect_shape(call, 1, 1, &(int64_t){parts})) return false;
  int64_t *sizes = frame_int_values(call->frame, call->in[1]);
  if (!sizes || !complete_sizes(sizes, parts, x->shape[axis], call->status)) return false;
  int64_t start = 0;
  for (int i = 0; i < parts; start += sizes[i++]) {
    if (!return_part(call, i, x, axis, start, sizes[i])) return false;
  }
  return true;
}

bool unpack_compose(Call *call) {
  Tensor *x = call->in[0];
  int axis;
  if (!normalize_axis(ATTR(call, axis).i, x->rank, &axis, call->status)) return false;
  if (x->shape[axis] != call->output_count) {
    return invalid(call->status, "num is %d, which is not the size of axis %d of %s", call->output_count, axis,
                   SHAPE_OF(x));
  }
  for (int i = 0; i < call->output_count; i++) {
    if (!call_return(call, i, slice_axis(call->frame, x, axis, (IndexItem){i, ITEM_INTEGER, 0}))) return false;
  }
  return true;
}

bool split_gradient(Backward *pass) {
  bool axis_first = pass->input_count == 2;  // Split, as opposed to SplitV
  Tensor *axis = pass->in[axis_first ? 0 : 2];
  Tensor *joined = pass->out_grad[0];
  if (pass->output_count > 1) joined = op_ConcatV2(pass->frame, pass->out_grad, pass->output_count, axis);
  pass->in_grad[axis_first] = joined;
  return joined != NULL;
}

bool unpack_gradient(Backward *pass) {
  pass->in_grad[0] = op_Pack(pass->frame, pass->out_grad, pass->output_count, ATTR(pass, axis).i);
  return pass->in_grad[0] != NULL;
}

bool pack_gradient(Backward *pass) {
  Tensor **parts = frame_array(pass->frame, pass->input_count, sizeof *parts);
  if (!parts || !op_Unpack(pass->frame, pass->out_grad[0], pass->input_count, ATTR(pass, axis).i, parts)) return false;
  for (int i = 0; i < pass->input_count; i++) {
    if (pass->wanted[i]) pass->in_grad[i] = parts[i];
  }
  return true;
}

bool concat_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  int axis, count = pass->input_count - 1;
  int64_t *given_axis = frame_int_values(frame, pass->in[count]);
  int64_t *sizes = frame_array(frame, count, sizeof *sizes);
  Tensor **parts = frame_array(frame, count, sizeof *parts);
  if (!given_axis || !sizes || !parts || !normalize_axis(*given_axis, pass->out[0]->rank, &axis, frame->status)) {
    return false;
  }
  for (int i = 0; i < count; i++) sizes[i] = pass->in[i]->rank ? pass->in[i]->shape[axis] : 1;
  if (!op_SplitV(frame, pass->out_grad[0], frame_ints(frame, sizes, count), frame_scalar(frame, TF_INT32, axis), count,
                 parts)) {
    return false;
  }
  for (int i = 0; i < count; i++) {
    if (pass->wanted[i]) pass->in_grad[i] = pass->in[i]->rank ? parts[i] : reshaped(frame, parts[i], 0, NULL);
  }
  return status_ok(frame->status);
}
