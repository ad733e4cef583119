#include "tensorflow/lists/item_tree.h"

enum { BITS = 3, WIDTH = 1 << BITS };

typedef struct Branch {
  Object object;
  void *children[WIDTH];  // branches, or at a height of one tensors
} Branch;

static int64_t capacity(int height) { return height ? (int64_t)1 << BITS * height : 0; }
static int slot(int64_t index, int height) { return index >> BITS * (height - 1) & (WIDTH - 1); }

static void destroy_branch(Object *object) {
  for (int i = 0; i < WIDTH; i++) release(((Branch *)object)->children[i]);
}

// Leaves a branch in `place` that is free to change.
static Branch *own_branch(void **place, Status *status) {
  Branch *old = *place;
  if (old && is_unique(old)) return old;
  Branch *copy = object_new_zeroed(sizeof *copy, destroy_branch, status);
  if (!copy) return NULL;
  for (int i = 0; old && i < WIDTH; i++) copy->children[i] = retain(old->children[i]);
  release(old);
  return *place = copy;
}

Tensor *item_tree_get(ItemTree tree, int64_t index) {
  void *at = index < capacity(tree.height) ? tree.root : NULL;
  for (int height = tree.height; at && height > 0; height--) at = ((Branch *)at)->children[slot(index, height)];
  return at;
}

bool item_tree_set(ItemTree *tree, int64_t index, Tensor *item, Status *status) {
  for (; index >= capacity(tree->height); tree->height++) {
    Branch *top = object_new_zeroed(sizeof *top, destroy_branch, status);
    if (!top) return false;
    top->children[0] = tree->root;
    tree->root = top;
  }
  void **place = &tree->root;
  for (int height = tree->height; height > 0; height--) {
    Branch *branch = own_branch(place, status);
    if (!branch) return false;
    place = &branch->children[slot(index, height)];
  }
  release(*place);
  *place = retain(item);
  return true;
}

bool item_tree_cut(ItemTree *tree, int64_t length, Status *status) {
  void **place = &tree->root;
  for (int height = length < capacity(tree->height) ? tree->height : 0; *place && height > 0; height--) {
    Branch *branch = own_branch(place, status);
    if (!branch) return false;
    for (int i = slot(length, height) + (height > 1); i < WIDTH; i++) {
      release(branch->children[i]);
      branch->children[i] = NULL;
    }
    place = &branch->children[slot(length, height)];
  }
  return true;
}
