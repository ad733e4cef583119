// A sparse tensor: some rows of a table that is otherwise zero, as the gradient of a gather is.
//
// It has the dtype and shape of the whole table, and stands for it: reading it makes a dense value, and viewing it or
// writing to it makes it dense for good. Only the backward pass and the optimizers look inside.
//
// Its rows come in any order and may repeat, so that no shape depends on which they are. A row's values add up.
#pragma once

#include "runtime/calls/frame.h"

// Checks their dtypes and shapes.
bool check_sparse_parts(const Tensor *rows, const Tensor *values, Status *status);
// The frame owns it. `rows` is an integer vector, whose range the caller has checked.
Tensor *sparse_new(Frame *frame, Tensor *rows, Tensor *values, int64_t height);
// The gradient of `table`, from the `grad` of a gather along its first axis. Negative indices count from the end.
Tensor *sparse_gather_gradient(Frame *frame, const Tensor *table, Tensor *indices, Tensor *grad);

// The current contents of a tensor of any form, which the frame owns: int64 `rows` and their values, or NULL `rows`
// and the whole.
Tensor *sparse_parts(Frame *frame, Tensor *tensor, Tensor **rows);
// Makes `*rows` ascending and without repeats, and gives their values. How many there are depends on the elements.
Tensor *merge_repeated_rows(Frame *frame, Tensor **rows, Tensor *values);
// The current contents of a tensor of any form, as a dense value.
Tensor *sparse_to_dense(Frame *frame, Tensor *tensor);
// The current contents of a tensor of any form, sparse if it is, and safe from later writes.
Tensor *sparse_or_value(Frame *frame, Tensor *tensor);
// A recorded copy on a device, of a tensor that is sparse or a value. It stays sparse where the device allows that.
Tensor *sparse_to_device(Frame *frame, Tensor *tensor, const Device *device);
// The sum of two tensors that are each sparse or a value. It is sparse if both are.
Tensor *sparse_add(Frame *frame, Tensor *a, Tensor *b);

// These take TENSOR_SPARSE, and give the caller a reference.
Tensor *sparse_read(const Tensor *tensor, Status *status);
Tensor *sparse_make_dense(const Tensor *tensor, Status *status);  // an alias
// The alias that holds its values, and its rows, which are NULL once it is dense.
Tensor *sparse_contents(const Tensor *tensor, Tensor **rows);

// Merges the repeated rows of a TENSOR_SPARSE, for good.
bool sparse_merge(const Tensor *tensor, Status *status);
