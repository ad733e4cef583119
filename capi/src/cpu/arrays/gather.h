// Moving the elements of a selection.
#pragma once

#include "ops/arrays/selection.h"

// Writes or adds `updates` to the selected elements of `target`, which may have any strides and overlaps
// neither them nor the indices. Every index is checked before the first write. 16-bit floats cannot be added.
bool scatter_into(Tensor *target, const Selection *selection, Tensor *const *indices, const Tensor *updates,
                  bool accumulate, Status *status);
