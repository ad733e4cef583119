// Inside the library any tensor may be a strided view of any other. This is where results become what callers
// are promised.
#pragma once

#include "core/tensor.h"

typedef struct {
  bool shares;           // the results may go on sharing memory with other handles, as in TensorFlow
  const Tensor *viewed;  // if not NULL, results that lie in `buffer` become views of this result of handle_alias
  const Buffer *buffer;
} Delivery;

// A new handle, which takes over the reference to `result`, even on failure. NULL gives NULL.
TFE_TensorHandle *deliver(Tensor *result, const Delivery *delivery, Status *status);
// Replaces each tensor in `slots` with its handle, leaving NULL as it is. After a failure all are NULL.
bool deliver_all(TFE_TensorHandle **slots, int count, const Delivery *delivery, Status *status);
