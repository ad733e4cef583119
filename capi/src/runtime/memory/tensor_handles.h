// What a tensor handle names, which may be of any form: a value, an alias, a variable or a sparse tensor.
#pragma once

#include "runtime/memory/storage.h"

// A new handle, which takes over the reference to `tensor`, even on failure. NULL gives NULL.
TFE_TensorHandle *tensor_handle_new(Tensor *tensor, Status *status);
// `hook`, unless it is NULL, is told of each.
void set_tensor_hook(void (*hook)(TFE_TensorHandle *));
// A reference to what the handle names, in any form.
Tensor *handle_tensor(const TFE_TensorHandle *handle, Status *status);

// The current value of a handle's tensor, whatever its form.
Tensor *tensor_value(Tensor *tensor, Status *status);
Tensor *handle_value(const TFE_TensorHandle *handle, Status *status);
// The same, or that of the variable whose resource it is.
Tensor *handle_differentiable_value(const TFE_TensorHandle *handle, Status *status);
// The same, computed and in host memory: for whatever reads the elements.
Tensor *handle_readable(const TFE_TensorHandle *handle, Status *status);

// The handle's tensor, made an alias if it was a plain value. A variable's handle gives that variable.
Tensor *handle_alias(const TFE_TensorHandle *handle, Status *status);
// Another handle for the same tensor, which sees its writes.
TFE_TensorHandle *handle_share(const TFE_TensorHandle *handle, Status *status);

// The handle's value, with one exposure added to its buffer. The caller takes that off when the outsider is
// done.
Tensor *handle_expose(const TFE_TensorHandle *handle, Parting parting, Status *status);
