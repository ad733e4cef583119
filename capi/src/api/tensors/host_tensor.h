// What a TF_Tensor names.
#pragma once

#include "core/tensor.h"

// A dense tensor that the caller can write to. It holds one of its buffer's exposures.
typedef struct {
  Object object;
  Tensor *tensor;
  size_t bytes;  // may be more than the elements take
} HostTensor;

// Takes over a reference to `tensor` and an exposure of its buffer, even on failure. NULL gives NULL.
TF_Tensor *host_tensor_adopt(Tensor *tensor, Status *status);
// A new one with a copy of the elements. NULL gives NULL.
TF_Tensor *host_tensor_copy(const Tensor *tensor, Status *status);
// Points the ticket at the memory of `tensor`, which is dense, and which nothing else uses.
void host_tensor_replace(TF_Tensor *handle, const Tensor *tensor, Status *status);
// The same elements as a new value.
Tensor *host_tensor_value(const TF_Tensor *handle, Status *status);

// Checks what a caller says of a new tensor, and gives the size of its elements.
bool check_new_tensor(TF_DataType dtype, const int64_t *dims, int rank, size_t *bytes, Status *status);
