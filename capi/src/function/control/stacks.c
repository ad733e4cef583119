#include "function/control/stacks.h"

bool select_row(Tensor **row, const Tensor *stack, int64_t index, Status *status) {
  if (!*row || !is_unique(*row) || (*row)->buffer != stack->buffer) {
    release(*row);
    *row = tensor_over(stack->buffer, stack->data, stack->dtype, stack->rank - 1, stack->shape + 1, NULL, status);
  }
  if (*row) (*row)->data = stack->data + index * tensor_bytes(*row);
  return *row != NULL;
}

Tensor *first_rows(const Tensor *stack, int64_t count, Status *status) {
  Shape shape = {.rank = stack->rank};
  for (int i = 0; i < stack->rank; i++) shape.dims[i] = i ? stack->shape[i] : count;
  return tensor_over(stack->buffer, stack->data, stack->dtype, shape.rank, shape.dims, NULL, status);
}

Tensor *stack_new(const Tensor *row, int64_t count, Status *status) {
  if (dtype_is_opaque(row->dtype) || row->rank == MAX_RANK) {
    invalid(status, "%s tensors of shape %s cannot be stacked", dtype_name(row->dtype), SHAPE_OF(row));
    return NULL;
  }
  Shape shape = {.rank = row->rank + 1, .dims = {count}};
  for (int i = 0; i < row->rank; i++) shape.dims[i + 1] = row->shape[i];
  return tensor_new(&host_device, row->dtype, shape.rank, shape.dims, status);
}
