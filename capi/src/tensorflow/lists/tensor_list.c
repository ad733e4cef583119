#include "tensorflow/lists/tensor_list.h"

#include <inttypes.h>
#include <string.h>

#include "function/constants.h"
#include "function/plans/plan.h"
#include "ops/arrays/slices.h"
#include "ops/arrays/views.h"
#include "tensorflow/lists/payloads.h"
#include "tensorflow/ops/helpers.h"
#include "tensorflow/ops/partial_shape.h"

static void destroy_list(Object *object) {
  TensorList *list = (TensorList *)object;
  release(list->payload.item_layout);
  release(list->items.root);
  release(list->array.gradients);
  release(list->array.next_gradient);
}

TensorList *tensor_list_copy(Frame *frame, const TensorList *list) {
  TensorList *copy = list ? object_new(sizeof *copy, destroy_list, frame->status) : NULL;
  if (!copy) return NULL;
  memcpy((Object *)copy + 1, (const Object *)list + 1, sizeof *copy - sizeof(Object));
  retain(copy->payload.item_layout);
  retain(copy->items.root);
  retain(copy->array.gradients);
  retain(copy->array.next_gradient);
  return frame_own(frame, copy);
}

TensorList *tensor_list_new(Frame *frame, DType dtype, const Shape *element_shape, int64_t length) {
  TensorList *list = tensor_list_copy(frame, &(TensorList){.payload.stop_gradient = op_TensorListStopGradient,
                                                           .dtype = dtype,
                                                           .element_shape = *element_shape,
                                                           .most = INT32_MAX});
  return tensor_list_resize(frame, list, length) ? list : NULL;
}

Tensor *tensor_list_variant(Frame *frame, TensorList *list) { return variant_new(frame, (Payload *)list); }

const TensorList *tensor_list_of(const Call *call, const Tensor *variant) {
  if (!variant) return NULL;
  const TensorList *list = (const TensorList *)payload_of(variant);
  DType dtype = ATTR(call, element_dtype).i | ATTR(call, dtype).i | ATTR(call, T).i;
  if (!list || list->payload.object.destroy != destroy_list) {
    invalid(call->status, "%s holds no list of tensors", call_input_name(call, 0));
  } else if (dtype && dtype != list->dtype) {
    fail_because(call->status, PT_CAUSE_DTYPE, "the items are %s, not %s", dtype_name(list->dtype), dtype_name(dtype));
  }
  return status_ok(call->status) ? list : NULL;
}

bool read_shape_attr(const Attr *attr, Shape *shape, Status *status) {
  if (attr->count > MAX_RANK) return invalid(status, "a shape cannot have %d dimensions", attr->count);
  shape_set(shape, attr->count, attr->ints);
  return true;
}

static bool refuse_index(Frame *frame, const TensorList *list, int64_t index) {
  return fail_because(frame->status, PT_CAUSE_INDEX, "there is no index %" PRId64 " in a list of %" PRId64 " items",
                      index, list->length);
}

bool tensor_list_resize(Frame *frame, TensorList *list, int64_t length) {
  if (!list) return false;
  if (length < 0 || length > list->most) {
    return invalid(frame->status, "the list can have from 0 to %" PRId64 " items, not %" PRId64, list->most, length);
  }
  bool shrinks = length < list->length;
  list->length = length;
  return !shrinks || item_tree_cut(&list->items, length, frame->status);
}

// No item is a variant, so that layout stands for items that differ.
bool tensor_list_mix(TensorList *list, Status *status) {
  release(list->payload.item_layout);
  return (list->payload.item_layout = tensor_new(&host_device, TF_VARIANT, 0, NULL, status));
}

static const Tensor *common_layout(const TensorList *list) {
  const Tensor *layout = list->payload.item_layout;
  return layout && layout->dtype != TF_VARIANT ? layout : NULL;
}

// The new layout depends only on the old one and on the item's, or a plan could not foresee it.
static bool note_layout(TensorList *list, const Tensor *item, Status *status) {
  Tensor **layout = &list->payload.item_layout;
  if (list->array.fixes_shape) shape_set(&list->element_shape, item->rank, item->shape);
  if (!*layout) return (*layout = tensor_layout(item, status));
  return !common_layout(list) || same_shape(*layout, item) || tensor_list_mix(list, status);
}

// `item` is dense, and safe from later writes.
static bool put(Frame *frame, TensorList *list, int64_t index, Tensor *item, bool grows) {
  const Shape *declared = &list->element_shape;
  if (!item) return false;
  if (index < 0 || (index >= list->length && !grows)) return refuse_index(frame, list, index);
  if (!fits_partial_shape(item, declared->rank, declared->dims)) {
    return invalid(frame->status, "an item of shape %s does not fit the list's %s", SHAPE_OF(item),
                   dims_text(declared->rank, declared->dims).text);
  }
  Tensor *earlier = list->array.is_one ? item_tree_get(list->items, index) : NULL;
  if (earlier && !(list->array.accumulates && same_shape(earlier, item))) {
    return invalid(frame->status, "item %" PRId64 " has been written already, with shape %s", index, SHAPE_OF(earlier));
  }
  if (earlier && !(item = frame_readable(frame, op_AddV2(frame, earlier, item)))) return false;
  Tensor *own = frame_own(frame, payload_keep(frame, &list->payload, item));
  return own && (index < list->length || tensor_list_resize(frame, list, index + 1)) &&
         note_layout(list, item, frame->status) && item_tree_set(&list->items, index, own, frame->status);
}

static Tensor *storable(Frame *frame, Tensor *x) {
  x = frame_readable(frame, x);
  return x ? frame_own(frame, tensor_snapshot(x, frame->status)) : NULL;
}

bool tensor_list_set(Frame *frame, TensorList *list, int64_t index, Tensor *item, bool grows) {
  return list && put(frame, list, index, storable(frame, item), grows);
}

static bool put_part(Frame *outer, TensorList *list, int64_t index, Tensor *x, IndexItem part, bool grows) {
  Frame frame;
  frame_open_within(&frame, outer);
  bool ok = put(&frame, list, index, frame_readable(&frame, slice_axis(&frame, x, 0, part)), grows);
  frame_close(&frame);
  return ok;
}

static const int64_t *read_vector(Frame *frame, Tensor *vector, const char *name) {
  if (vector->rank == 1) return frame_int_values(frame, vector);
  invalid(frame->status, "%s must be a vector, but have shape %s", name, SHAPE_OF(vector));
  return NULL;
}

bool tensor_list_scatter(Frame *frame, TensorList *list, Tensor *x, Tensor *indices, bool grows) {
  const int64_t *at = list && indices ? read_vector(frame, indices, "indices") : NULL;
  if (!list || !(x = storable(frame, x)) || !status_ok(frame->status)) return false;
  if (x->rank == 0 || (indices && indices->size != x->shape[0])) {
    return invalid(frame->status, "a tensor of shape %s does not have a row for each item", SHAPE_OF(x));
  }
  bool ok = x->shape[0] <= PT_MAX_LIST_LENGTH ||
            invalid(frame->status, "a tensor of shape %s has too many rows", SHAPE_OF(x));
  for (int64_t i = 0; ok && i < x->shape[0]; i++)
    ok = put_part(frame, list, at ? at[i] : i, x, (IndexItem){i, ITEM_INTEGER, 0}, grows);
  return ok;
}

bool tensor_list_split(Frame *frame, TensorList *list, Tensor *x, Tensor *lengths, bool grows) {
  const int64_t *heights = list ? read_vector(frame, lengths, "lengths") : NULL;
  if (!heights || !(x = storable(frame, x))) return false;
  last_shapes_may_vary = true;
  int64_t start = 0, i = 0;
  for (; x->rank > 0 && i < lengths->size && heights[i] >= 0 && heights[i] <= x->shape[0] - start;
       start += heights[i++]) {
    if (!put_part(frame, list, i, x, (IndexItem){start, start + heights[i], 1}, grows)) return false;
  }
  return (x->rank > 0 && i == lengths->size && start == x->shape[0]) ||
         invalid(frame->status, "lengths do not add up to the rows of a tensor of shape %s", SHAPE_OF(x));
}

// Fills in what `shape` leaves unknown. False if the two disagree.
static bool merge_shape(Shape *shape, int rank, const int64_t *dims) {
  if (shape->rank < 0) shape_set(shape, rank, dims);
  bool agree = rank < 0 || rank == shape->rank;
  for (int i = 0; agree && i < rank; i++) {
    if (shape->dims[i] < 0) shape->dims[i] = dims[i];
    agree = dims[i] < 0 || dims[i] == shape->dims[i];
  }
  return agree;
}

// The shape of an item that is not set: as declared and hinted, or else that of `example`, which may be NULL.
static bool find_shape(Frame *frame, const TensorList *list, const Shape *hint, const Tensor *example, Shape *shape) {
  *shape = list->element_shape;
  bool agree = merge_shape(shape, hint->rank, hint->dims);
  if (agree && example && !is_whole_shape(shape->rank, shape->dims))
    agree = merge_shape(shape, example->rank, example->shape);
  if (!agree)
    return invalid(frame->status, "element_shape %s does not fit the list", dims_text(hint->rank, hint->dims).text);
  return is_whole_shape(shape->rank, shape->dims) ||
         invalid(frame->status, "the shape of an item that is not set is unknown");
}

// It may be a broadcast.
static Tensor *item_or_zeros(Frame *frame, const TensorList *list, int64_t index, const Shape *hint) {
  if (index < 0 || index >= list->length) return refuse_index(frame, list, index), NULL;
  Tensor *item = item_tree_get(list->items, index);
  Shape shape;
  if (item || !find_shape(frame, list, hint, common_layout(list), &shape)) return item;
  return zeros_view(frame, list->dtype, shape.rank, shape.dims);
}

Tensor *tensor_list_get(Frame *frame, const TensorList *list, int64_t index, const Shape *hint) {
  if (!list) return NULL;
  const Tensor *layout = common_layout(list);
  last_shapes_may_vary |= !layout || !fits_partial_shape(layout, hint->rank, hint->dims);
  return op_Identity(frame, frame_readable(frame, item_or_zeros(frame, list, index, hint)));
}

static Tensor **room_for_items(Frame *frame, int64_t count) {
  last_shapes_may_vary = true;
  if (count < PT_MAX_LIST_LENGTH) return frame_array(frame, count + 1, sizeof(Tensor *));
  invalid(frame->status, "%" PRId64 " items are too many to join", count);
  return NULL;
}

Tensor *tensor_list_stack(Frame *frame, const TensorList *list, Tensor *indices, const Shape *hint) {
  const int64_t *at = list && indices ? read_vector(frame, indices, "indices") : NULL;
  if (!list || !status_ok(frame->status)) return NULL;
  int64_t count = indices ? indices->size : list->length;
  Tensor **items = room_for_items(frame, count);
  for (int64_t i = 0; i < count && status_ok(frame->status); i++)
    items[i] = item_or_zeros(frame, list, at ? at[i] : i, hint);
  if (!items || count > 0) return items ? op_Pack(frame, items, count, 0) : NULL;
  Shape shape;
  int64_t dims[MAX_RANK + 1] = {0};
  if (!find_shape(frame, list, hint, common_layout(list), &shape)) return NULL;
  memcpy(dims + 1, shape.dims, shape.rank * sizeof *dims);
  return frame_zeros(frame, list->dtype, shape.rank + 1, dims);
}

bool tensor_list_concat(Call *call, const TensorList *list, const Shape *hint, Tensor *heights) {
  Frame *frame = call->frame;
  Tensor **items = list ? room_for_items(frame, list->length) : NULL;
  const int64_t *given = items && heights ? read_vector(frame, heights, "leading_dims") : NULL;
  int64_t *lengths = status_ok(call->status) ? frame_array(frame, list->length + 1, sizeof *lengths) : NULL;
  if (!lengths) return false;
  // All but the first dimension can be told from any item.
  Shape shape = list->element_shape;
  merge_shape(&shape, hint->rank, hint->dims);
  int64_t declared_height = shape.rank > 0 ? shape.dims[0] : -1;
  for (int64_t i = 0; i < list->length; i++) {
    const Tensor *item = item_tree_get(list->items, i);
    if (item) merge_shape(&shape, item->rank, item->shape);
    shape.dims[0] = -1;
  }
  for (int64_t i = 0; i < list->length; i++) {
    shape.dims[0] = given && i < heights->size && declared_height < 0 ? given[i] : declared_height;
    if (!(items[i] = item_or_zeros(frame, list, i, &shape))) return false;
    if (items[i]->rank == 0) return invalid(call->status, "scalars cannot be concatenated");
    lengths[i] = items[i]->shape[0];
  }
  shape.dims[0] = 0;
  if (shape.rank == 0 || (list->length == 0 && !is_whole_shape(shape.rank, shape.dims))) {
    return invalid(call->status, "the shape of a row of the items is unknown");
  }
  Tensor *joined = list->length > 1 ? op_ConcatV2(frame, items, list->length, frame_int(frame, 0))
                   : list->length   ? op_Identity(frame, items[0])
                                    : frame_zeros(frame, list->dtype, shape.rank, shape.dims);
  return call_return(call, 0, joined) && call_return(call, 1, frame_ints(frame, lengths, list->length));
}

bool tensor_list_length(Call *call, const TensorList *list) {
  return list && call_return(call, 0, frame_scalar(call->frame, TF_INT32, list->length));
}
