// Traits: all that eager code could tell about a parameter without reading its elements. A recording or a plan holds
// for the calls whose parameters have the traits that it was made with.
#pragma once

#include "runtime/calls/frame.h"

typedef enum {
  IS_VARIABLE = 1 << 0,
  IS_RESOURCE = 1 << 1,  // the other traits are those of its variable
  IS_SPARSE = 1 << 2,
  IS_ELSEWHERE = 1 << 3,  // not on CPU:0
  IS_EXPOSED = 1 << 4,
  IS_TRACKED = 1 << 5,
  HAS_HISTORY = 1 << 6,       // it is tracked, and no leaf
  SHARES_WITH_LEAF = 1 << 7,  // a write to it would change what gradients follow
  HAS_HOOKS = 1 << 8,
  HAS_GRADIENT = 1 << 9,
  HAS_SPECIAL_GRADIENT = 1 << 10,  // sparse, exposed, or with a history
  IS_TAPE_GRADIENT = 1 << 11,      // or it depends on one
} TraitFlag;

// These cost more to find, and are looked for only where they matter.
enum {
  GRADIENT_TRAITS = HAS_GRADIENT | HAS_SPECIAL_GRADIENT,
  OPTIONAL_TRAITS = GRADIENT_TRAITS | HAS_HOOKS | SHARES_WITH_LEAF
};

typedef struct {
  Tensor *layout;  // NULL for a variable that has no value
  size_t buffer_bytes;
  unsigned flags;
} Traits;

// `wanted` says which of the optional ones to find. Here `layout` is a reference to the value itself, identity and all.
bool find_traits(const TFE_TensorHandle *handle, unsigned wanted, Traits *traits, Status *status);
bool find_tensor_traits(Tensor *tensor, unsigned wanted, Traits *traits, Status *status);
// Makes them fit to keep.
bool traits_drop_elements(Traits *traits, Status *status);
bool same_traits(const Traits *a, const Traits *b);
// For an array in scratch memory, or NULL.
void traits_free(Traits *traits, int count);
