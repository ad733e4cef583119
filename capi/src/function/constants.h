// Telling constants apart.
#pragma once

#include "core/tensor.h"

bool same_layout(const Tensor *a, const Tensor *b);
uint64_t hash_layout(const Tensor *tensor);

// Whether they have the same layout and bits. Strided ones count as the same only if they are the same memory.
bool same_constant(const Tensor *a, const Tensor *b);
// Equal for small constants that are the same, and for large ones in the same memory.
uint64_t hash_constant(const Tensor *tensor);

// A header with the tensor's dtype, shape and strides, and nothing else.
Tensor *tensor_layout(const Tensor *tensor, Status *status);
// The same, with dense strides.
Tensor *dense_layout(const Tensor *tensor, Status *status);
