// The rules and gradients of the gathers and scatters that have kernels.
#include "ops/arrays/selection.h"

#include <inttypes.h>
#include <string.h>

#include "ops.h"
#include "ops/arrays/views.h"
#include "runtime/dispatch/batched.h"
#include "runtime/memory/sparse.h"

static bool plan_along(Selection *selection, const Tensor *x, Status *status) {
  const Shape *picks = &selection->picks;
  bool fits = picks->rank == x->rank && selection->depth == 1 && selection->batch_dims == 0;
  selection->shape.rank = x->rank;
  for (int i = 0; fits && i < x->rank; i++) {
    bool from_indices = i == selection->axis || x->shape[i] == 1;
    selection->shape.dims[i] = from_indices ? picks->dims[i] : x->shape[i];
    fits = from_indices || picks->dims[i] == 1 || picks->dims[i] == x->shape[i];
  }
  return fits ||
         invalid(status, "one array of indices must broadcast with %s on every axis but %d, but got %d of shape %s",
                 SHAPE_OF(x), selection->axis, selection->depth, dims_text(picks->rank, picks->dims).text);
}

bool selection_plan(Selection *selection, const Tensor *x, Tensor *const *indices, int64_t axis, Status *status) {
  if (!normalize_axis(axis, x->rank, &selection->axis, status)) return false;
  int batch = selection->batch_dims, rest = selection->axis + selection->depth;
  if (rest > x->rank) {
    return fail_because(status, PT_CAUSE_INDEX, "%d indices are too many for shape %s", rest, SHAPE_OF(x));
  }
  Shape *picks = &selection->picks, *shape = &selection->shape;
  shape_set(picks, indices[0]->rank, indices[0]->shape);
  for (int i = 1; i < selection->depth; i++) {
    if (!shape_broadcast(picks, indices[i]->rank, indices[i]->shape, NULL)) {
      return fail_because(status, PT_CAUSE_INDEX, "indices of shapes %s and %s do not broadcast together",
                          SHAPE_OF(indices[0]), SHAPE_OF(indices[i]));
    }
  }
  if (selection->along) return plan_along(selection, x, status);

  if (batch < 0 || batch > selection->axis || batch > picks->rank || !dims_equal(batch, x->shape, batch, picks->dims)) {
    return invalid(status, "batch_dims must count dimensions before axis %d that %s shares with the indices' shape %s",
                   selection->axis, SHAPE_OF(x), dims_text(picks->rank, picks->dims).text);
  }
  if (x->rank - selection->depth + picks->rank - batch > MAX_RANK) {
    return fail_because(status, PT_CAUSE_INDEX, "the result would have more than %d dimensions", MAX_RANK);
  }
  shape_set(shape, selection->axis, x->shape);
  for (int i = batch; i < picks->rank; i++) shape->dims[shape->rank++] = picks->dims[i];
  for (int i = rest; i < x->rank; i++) shape->dims[shape->rank++] = x->shape[i];
  return true;
}

bool selection_accepts(const Selection *selection, const Tensor *updates, Status *status) {
  const Shape *shape = &selection->shape;
  int64_t size;
  if (!shape_size(shape->rank, shape->dims, &size, status)) return false;
  return broadcasts_to(updates, shape->rank, shape->dims) ||
         invalid(status, "updates have shape %s, which does not broadcast to the selected shape %s", SHAPE_OF(updates),
                 dims_text(shape->rank, shape->dims).text);
}

static Bounds bounds_named(const char *name) {
  static const char *const names[] = {"wrap", "strict", "skip_negative"};
  Bounds bounds = BOUNDS_WRAP;
  while (bounds < BOUNDS_SKIP && strcmp(name, names[bounds]) != 0) bounds++;
  return bounds;
}

// Keeps an attribute within an int, and out of range if it was.
static int clamp_dims(int64_t count) { return (int)min_i64(max_i64(count, -1), MAX_RANK + 1); }

static bool plan_from_attrs(Call *call, Selection *selection) {
  selection->depth = (int)ATTR(call, N).i;
  selection->batch_dims = clamp_dims(ATTR(call, batch_dims).i);
  selection->along = ATTR(call, along).i;
  selection->bounds = bounds_named(ATTR(call, bounds).text);
  return selection_plan(selection, call->in[0], call->in + 1, ATTR(call, axis).i, call->status);
}

bool index_gather_rule(Call *call) {
  Selection *selection = CALL_PLAN(call, Selection);
  return plan_from_attrs(call, selection) && call_output(call, 0, selection->shape.rank, selection->shape.dims);
}

bool index_scatter_rule(Call *call) {
  Selection *selection = CALL_PLAN(call, Selection);
  const Tensor *updates = call->in[call->input_count - 1];
  DTypeSet summable = SIGNED_DTYPES | UNSIGNED_DTYPES | FLOAT_DTYPES | COMPLEX_DTYPES | DTYPE_BIT(TF_BOOL);
  if (ATTR(call, accumulate).i && !dtype_in(updates->dtype, summable)) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "cannot accumulate %s updates", dtype_name(updates->dtype));
  }
  if (!plan_from_attrs(call, selection) || !selection_accepts(selection, updates, call->status)) return false;
  // No kernel runs for an empty result, so nothing else would notice that there is nowhere to write.
  const Shape *shape = &selection->shape;
  if (call->in[0]->size == 0 && selection->bounds < BOUNDS_SKIP_NEGATIVE && dims_product(shape->dims, 0, shape->rank)) {
    return fail_because(call->status, PT_CAUSE_INDEX, "every index is out of range for shape %s",
                        SHAPE_OF(call->in[0]));
  }
  return same_shape_rule(call);
}

static int batch_dims_from_end(int64_t batch_dims, const Tensor *indices) {
  return clamp_dims(batch_dims < 0 ? batch_dims + indices->rank : batch_dims);
}

bool gather_v2_rule(Call *call) {
  Selection *selection = CALL_PLAN(call, Selection);
  selection->depth = 1;
  selection->batch_dims = batch_dims_from_end(ATTR(call, batch_dims).i, call->in[1]);
  selection->along = false;
  selection->bounds = BOUNDS_STRICT;
  int64_t axis;
  return read_int(call, 2, &axis) && selection_plan(selection, call->in[0], call->in + 1, axis, call->status) &&
         call_output(call, 0, selection->shape.rank, selection->shape.dims);
}

Tensor *gather_gradient(Frame *frame, Tensor *params, Tensor *indices, int64_t axis, int64_t batch_dims, Tensor *grad) {
  Tensor *zeros = zeros_view(frame, grad->dtype, params->rank, params->shape);
  return op_IndexScatter(frame, zeros, &indices, 1, grad, axis, batch_dims_from_end(batch_dims, indices), false,
                         "strict", true);
}

// Gives a large table a sparse gradient for a gather along its first axis, if few rows are picked. False otherwise.
static bool give_selected_rows(Backward *pass, int64_t axis) {
  enum { LEAST_HEIGHT = 512 };
  Frame *frame = pass->frame;
  Tensor *table = pass->in[0], *indices = pass->in[1];
  int64_t height = table->shape[0];
  bool by_rows = (axis == 0 || axis == -table->rank) && ATTR(pass, batch_dims).i == 0;
  if (!by_rows || height < LEAST_HEIGHT || indices->size > height / 2) return false;
  if (frame->recording || !dtype_is_float(table->dtype)) return false;
  if (is_batched(indices) || is_batched(pass->out_grad[0])) return false;
  pass->in_grad[0] = sparse_gather_gradient(frame, table, indices, pass->out_grad[0]);
  return true;
}

bool gather_v2_gradient(Backward *pass) {
  const int64_t *axis = frame_int_values(pass->frame, pass->in[2]);
  if (!axis || give_selected_rows(pass, *axis)) return status_ok(pass->frame->status);
  pass->in_grad[0] =
      gather_gradient(pass->frame, pass->in[0], pass->in[1], *axis, ATTR(pass, batch_dims).i, pass->out_grad[0]);
  return pass->in_grad[0] != NULL;
}

// A gather and a scatter at the positions that the recorded op used.
static Tensor *gather_again(Backward *pass, Tensor *x) {
  return op_IndexGather(pass->frame, x, pass->in + 1, (int)ATTR(pass, N).i, ATTR(pass, axis).i,
                        ATTR(pass, batch_dims).i, ATTR(pass, along).i, ATTR(pass, bounds).text);
}

static Tensor *scatter_again(Backward *pass, Tensor *x, Tensor *updates, bool accumulate) {
  return op_IndexScatter(pass->frame, x, pass->in + 1, (int)ATTR(pass, N).i, updates, ATTR(pass, axis).i,
                         ATTR(pass, batch_dims).i, ATTR(pass, along).i, ATTR(pass, bounds).text, accumulate);
}

bool index_gather_gradient(Backward *pass) {
  bool is_plain = ATTR(pass, N).i == 1 && !ATTR(pass, along).i && !strstr(ATTR(pass, bounds).text, "skip");
  if (is_plain && give_selected_rows(pass, ATTR(pass, axis).i)) return status_ok(pass->frame->status);
  pass->in_grad[0] = scatter_again(pass, broadcast_zeros(pass->frame, pass->in[0]), pass->out_grad[0], true);
  return pass->in_grad[0] != NULL;
}

// Zeroes the gradient of each update that a later one overwrote: those do not find their own number in place.
static Tensor *keep_last_writers(Backward *pass, Tensor *grad) {
  Frame *frame = pass->frame;
  if (!grad) return NULL;
  Tensor *numbers = op_Range(frame, frame_int(frame, 0), frame_int(frame, grad->size), frame_int(frame, 1));
  numbers = reshaped(frame, numbers, grad->rank, grad->shape);
  Tensor *written =
      scatter_again(pass, zeros_view(frame, TF_INT64, pass->in[0]->rank, pass->in[0]->shape), numbers, false);
  return op_SelectV2(frame, op_Equal(frame, gather_again(pass, written), numbers, true), grad,
                     zero_scalar(frame, grad));
}

bool index_scatter_gradient(Backward *pass) {
  Tensor *grad = pass->out_grad[0];
  bool accumulate = ATTR(pass, accumulate).i;
  int updates = pass->input_count - 1;
  if (pass->wanted[0]) {
    pass->in_grad[0] = accumulate ? grad : scatter_again(pass, grad, zero_scalar(pass->frame, grad), false);
  }
  if (pass->wanted[updates]) {
    Tensor *gathered = gather_again(pass, grad);
    pass->in_grad[updates] = accumulate ? gathered : keep_last_writers(pass, gathered);
  }
  return status_ok(pass->frame->status);
}
