// A persistent array of tensors: a tree in which a change copies one path, and shares the rest with the older tree.
#pragma once

#include "core/tensor.h"

// It holds a reference to its root. All zeros is the tree with no item.
typedef struct {
  void *root;
  int height;
} ItemTree;

// Borrowed, or NULL if none is set there. Indices are below 2^31.
Tensor *item_tree_get(ItemTree tree, int64_t index);
// Retains `item`. What no other tree shares is changed in place.
bool item_tree_set(ItemTree *tree, int64_t index, Tensor *item, Status *status);
// Drops the items from `length` on.
bool item_tree_cut(ItemTree *tree, int64_t length, Status *status);
