// The payload behind TensorLists and TensorArrays. An op edits a copy that nothing else sees yet, which costs O(1).
//
// A list has no gradient of its own. An item that gradients follow keeps its history in the list, and has it again when
// it is taken out, so gradients of any order pass through. An op whose results might have other shapes for another list
// of the same layout says so to the planner (last_shapes_may_vary).
#pragma once

#include "core/variant.h"
#include "runtime/calls/call.h"
#include "tensorflow/lists/item_tree.h"

typedef struct {
  Payload payload;
  ItemTree items;  // each dense
  DType dtype;
  Shape element_shape;  // partial
  int64_t length, most;
  struct {
    bool is_one, grows, fixes_shape, accumulates;
    Tensor *gradients, *next_gradient;  // resources: its first gradient, and the next of the array whose gradient it is
  } array;
} TensorList;

// The frame owns what these give. Each accepts NULL for a list, and gives NULL or false after any failure.
TensorList *tensor_list_new(Frame *frame, DType dtype, const Shape *element_shape, int64_t length);
TensorList *tensor_list_copy(Frame *frame, const TensorList *list);
Tensor *tensor_list_variant(Frame *frame, TensorList *list);
// Borrowed. It is an error if the op has an attribute for the dtype of the items, and it is another.
const TensorList *tensor_list_of(const Call *call, const Tensor *variant);

// From now on, its items may differ in shape.
bool tensor_list_mix(TensorList *list, Status *status);
bool tensor_list_resize(Frame *frame, TensorList *list, int64_t length);
bool tensor_list_set(Frame *frame, TensorList *list, int64_t index, Tensor *item, bool grows);
// Sets the rows of `x` at `indices`, or for NULL in order.
bool tensor_list_scatter(Frame *frame, TensorList *list, Tensor *x, Tensor *indices, bool grows);
bool tensor_list_split(Frame *frame, TensorList *list, Tensor *x, Tensor *lengths, bool grows);

// In these, `hint` is what the op knows of the shape of an item that is not set.
Tensor *tensor_list_get(Frame *frame, const TensorList *list, int64_t index, const Shape *hint);
// The items at `indices`, or for NULL all.
Tensor *tensor_list_stack(Frame *frame, const TensorList *list, Tensor *indices, const Shape *hint);
// Returns the call's two outputs. `heights` may be NULL.
bool tensor_list_concat(Call *call, const TensorList *list, const Shape *hint, Tensor *heights);
// Returns the call's one output.
bool tensor_list_length(Call *call, const TensorList *list);

bool read_shape_attr(const Attr *attr, Shape *shape, Status *status);
