#include "runtime/memory/shared_history.h"

#include "op_functions.h"
#include "runtime/history/backward.h"
#include "runtime/history/node.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/storage.h"

static bool has_other_aliases(const Tensor *target) {
  return target->form == TENSOR_ALIAS && !is_unique(target->payload);
}

// With the storage's lock held: whether gradients are taken with respect to one of its aliases.
static bool has_leaf(const Recording *recording, const Storage *storage, DType dtype) {
  Tensor first = {.dtype = dtype, .id = storage->first_id};
  Tensor views = {.dtype = dtype, .id = storage_id(storage), .tracked = storage->accumulating > 0};
  return recorder_follows_any(recording, (Tensor *[]){&first, &views}, 2);
}

static bool has_followed_base(const Recording *recording, Storage *storage) {
  return storage->base && recorder_follows_any(recording, &storage->base, 1);
}

bool check_recorded_write(const Recording *recording, const Tensor *target, Status *status) {
  bool is_leaf = recorder_sees_leaf(recording, target), all_follow = true;
  if (!is_leaf && has_other_aliases(target)) {
    Storage *storage = (Storage *)target->payload;
    lock_acquire(&storage->lock);
    is_leaf = has_leaf(recording, storage, target->dtype);
    all_follow = has_followed_base(recording, storage) && !storage->has_unfollowed_views &&
                 recorder_follows_any(recording, (Tensor **)&target, 1);
    lock_release(&storage->lock);
  }
  if (is_leaf) {
    return fail_because(status, PT_CAUSE_TRACKED_WRITE,
                        "cannot write in place to a tensor that gradients are taken with respect to, or to a view of "
                        "one: write `x = x + y`, or write under no_grad()");
  }
  return all_follow || fail_because(status, PT_CAUSE_TRACKED_WRITE,
                                    "gradients cannot follow an in-place write to a tensor that has another live view, "
                                    "which they do not follow: write `x = x + y` or `x[i] = x[i] + y`, or write to a "
                                    "copy()");
}

bool check_unrecorded_write(const Recording *recording, const Tensor *target, Status *status) {
  if (!recording || !has_other_aliases(target)) return true;
  Storage *storage = (Storage *)target->payload;
  lock_acquire(&storage->lock);
  bool followed = has_leaf(recording, storage, target->dtype) || has_followed_base(recording, storage);
  lock_release(&storage->lock);
  return !followed || fail_because(status, PT_CAUSE_TRACKED_WRITE,
                                   "this tensor shares its memory with one that gradients follow, and they cannot "
                                   "follow a write through it: write to a copy(), or under no_grad()");
}

// The two steps below relate a whole buffer to a part of it, whose layout is their one attribute: its offset, then its
// strides. Neither is ever run, since the elements are in place.
static const AttrDef layout_def = {.name = "layout", .type = TF_ATTR_INT, .is_list = true};

static Attr layout_of(const Tensor *alias, int64_t layout[1 + MAX_RANK]) {
  layout[0] = alias->offset / dtype_size(alias->dtype);
  memcpy(layout + 1, alias->strides, alias->rank * sizeof *layout);
  return (Attr){.ints = layout, .count = 1 + alias->rank, .is_set = true};
}

// Where each element of `part` lies in the whole buffer.
static Tensor *positions(Backward *pass, const Tensor *part) {
  Frame *frame = pass->frame;
  const int64_t *layout = pass->attrs[0].ints;
  Tensor *places = frame_int(frame, layout[0]);
  for (int axis = 0; axis < part->rank; axis++) {
    Tensor *indices = op_Range(frame, frame_int(frame, 0), frame_int(frame, part->shape[axis]), frame_int(frame, 1));
    Tensor *steps = op_Mul(frame, indices, frame_int(frame, layout[1 + axis]));
    places = op_AddV2(frame, op_ExpandDims(frame, places, frame_int(frame, axis)), steps);
  }
  return places;
}

static bool view_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Tensor *whole = pass->in[0], *places = positions(pass, pass->out[0]);
  Tensor *sums = op_UnsortedSegmentSum(frame, pass->out_grad[0], places, frame_int(frame, whole->size));
  return (pass->in_grad[0] = op_Reshape(frame, sums, frame_shape(frame, whole)));
}

static bool write_gradient(Backward *pass) {
  Frame *frame = pass->frame;
  Tensor *whole = pass->in[0], *grad = pass->out_grad[0], *places = positions(pass, pass->in[1]);
  if (pass->wanted[0]) {
    Tensor *rest =
        op_IndexScatter(frame, grad, &places, 1, frame_scalar_like(frame, grad, 0), 0, 0, false, "strict", false);
    pass->in_grad[0] = op_Reshape(frame, rest, frame_shape(frame, whole));
  }
  if (pass->wanted[1]) pass->in_grad[1] = op_GatherV2(frame, grad, places, frame_int(frame, 0), 0);
  return status_ok(frame->status);
}

static const OpDef view_step = {.name = "View", .attr_count = 1, .attrs = &layout_def, .gradient = view_gradient};
static const OpDef write_step = {.name = "Write", .attr_count = 1, .attrs = &layout_def, .gradient = write_gradient};

// The storage's buffer as a vector with no history, which the frame owns.
static Tensor *whole_of(Frame *frame, Buffer *buffer, DType dtype) {
  int64_t size = buffer->bytes / dtype_size(dtype);
  Tensor *vector = tensor_over(buffer, buffer->data, dtype, 1, &size, NULL, frame->status);
  Tensor *whole = vector ? tensor_clone_as(vector, TENSOR_META, NULL, frame->status) : NULL;
  release(vector);
  return frame_own(frame, whole);
}

// Makes `after` the result of putting `value` in the place of `part` within `before`.
static bool record_write(Frame *frame, Tensor *before, const Tensor *part, Tensor *value, Tensor *after) {
  int64_t layout[1 + MAX_RANK];
  Attr attr = layout_of(part, layout);
  Call call = {.op = &write_step, .frame = frame, .status = frame->status, .attrs = &attr};
  call.in = (Tensor *[]){before, value}, call.input_count = 2;
  call.out = &after, call.output_count = 1;
  return before && after && record(frame->recording, &call);
}

Tensor *base_after_write(Frame *frame, const Tensor *alias, Tensor *value) {
  Storage *storage = (Storage *)alias->payload;
  if (!has_other_aliases(alias)) {
    Tensor *base = frame_own(frame, base_of(alias, frame->status));
    if (base) tensor_take_identity(base, value);
    return base;
  }
  lock_acquire(&storage->lock);
  Tensor *base = retain(storage->base);
  Buffer *buffer = retain(storage->buffer);
  lock_release(&storage->lock);
  Tensor *before = base, *after = whole_of(frame, buffer, alias->dtype);
  if (!base->dense || tensor_bytes(base) != buffer->bytes) {
    before = whole_of(frame, buffer, alias->dtype);
    record_write(frame, whole_of(frame, buffer, alias->dtype), base, base, before);
  }
  bool ok = status_ok(frame->status) && record_write(frame, before, alias, value, after);
  release(buffer);
  release(base);
  return ok ? after : NULL;
}

void storage_set_base(const Tensor *alias, Tensor *base) {
  Storage *storage = (Storage *)alias->payload;
  lock_acquire(&storage->lock);
  Tensor *previous = storage->base;
  storage->base = retain(base);
  storage->rewrites += has_other_aliases(alias);
  lock_release(&storage->lock);
  release(previous);
}

// A node that makes `view` from `base`, for all who followed that.
static Node *view_node(Tensor *base, const Tensor *view, Status *status) {
  int64_t layout[1 + MAX_RANK];
  Attr attr = layout_of(view, layout);
  Step *step = step_new(&view_step, &attr, 1, 1, status);
  if (!step || !(step->out[0] = tensor_clone_as(view, TENSOR_META, NULL, status))) {
    release(step);
    return NULL;
  }
  step->in[0] = retain(base);
  step->followed[0] = true;
  return node_new_like(base->node, step, view->id, base->tracked, status);
}

Tensor *alias_caught_up(const Tensor *alias, Status *status) {
  Storage *storage = (Storage *)alias->payload;
  Tensor *view = tensor_detach(alias, status);
  if (!view) return NULL;
  lock_acquire(&storage->lock);
  Tensor *base = retain(storage->base);
  view->rewrites = storage->rewrites;
  lock_release(&storage->lock);
  view->read_only = alias->read_only;
  Node *node = view_node(base, view, status);
  if (node) tensor_set_identity(view, view->id, node, base->tracked);
  release(node);
  release(base);
  if (node) return view;
  release(view);
  return NULL;
}
