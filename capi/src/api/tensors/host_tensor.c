// The TF_Tensor calls.
#include "api/tensors/host_tensor.h"

#include <string.h>

#include "base/blocking.h"
#include "base/handle.h"
#include "base/memory.h"
#include "cpu/foreign_bools.h"

static void withdraw(Tensor *tensor) {
  tensor->buffer->exposures--;
  release(tensor);
}

static void destroy_host_tensor(Object *object) { withdraw(((HostTensor *)object)->tensor); }

static HostTensor *wrap(Tensor *tensor, size_t bytes, Status *status) {
  if (!tensor) return NULL;
  HostTensor *host = object_new(sizeof *host, destroy_host_tensor, status);
  if (host) {
    host->tensor = tensor;
    host->bytes = bytes;
  } else {
    withdraw(tensor);
  }
  return host;
}

TF_Tensor *host_tensor_adopt(Tensor *tensor, Status *status) {
  return handle_new(HANDLE_HOST_TENSOR, wrap(tensor, tensor ? tensor_bytes(tensor) : 0, status), status);
}

TF_Tensor *host_tensor_copy(const Tensor *tensor, Status *status) {
  Tensor *copy = tensor ? tensor_copy(tensor, status) : NULL;
  if (copy) copy->buffer->exposures++;
  return host_tensor_adopt(copy, status);
}

Tensor *host_tensor_value(const TF_Tensor *handle, Status *status) {
  HostTensor *host = handle_acquire(HANDLE_HOST_TENSOR, handle, status);
  if (!host) return NULL;
  // Once the host tensor is deleted, nothing would mark its bools as foreign.
  bool is_shared = host->tensor->dtype != TF_BOOL || bools_are_normal(host->tensor);
  Tensor *value = is_shared ? tensor_detach(host->tensor, status) : tensor_copy(host->tensor, status);
  release(host);
  return value;
}

bool check_new_tensor(TF_DataType dtype, const int64_t *dims, int rank, size_t *bytes, Status *status) {
  int64_t size;
  if (!dtype_is_valid(dtype)) return fail_because(status, PT_CAUSE_DTYPE, "dtype %d is not supported", dtype);
  if (rank > 0 && !dims) return invalid(status, "the dimensions are NULL");
  if (!shape_size(rank, dims, &size, status)) return false;
  *bytes = (size_t)size * dtype_size(dtype);
  return true;
}

static HostTensor *host_over(Buffer *buffer, char *data, size_t bytes, DType dtype, const int64_t *dims, int rank,
                             Status *status) {
  Tensor *tensor = buffer ? tensor_over(buffer, data, dtype, rank, dims, NULL, status) : NULL;
  if (tensor) buffer->exposures++;
  return wrap(tensor, bytes, status);
}

// Takes over `buffer`.
static TF_Tensor *new_handle_over(Buffer *buffer, DType dtype, const int64_t *dims, int rank) {
  HostTensor *host = buffer ? host_over(buffer, buffer->data, buffer->bytes, dtype, dims, rank, NULL) : NULL;
  release(buffer);
  return handle_new(HANDLE_HOST_TENSOR, host, NULL);
}

TF_Tensor *TF_AllocateTensor(TF_DataType dtype, const int64_t *dims, int num_dims, size_t length) {
  size_t bytes;
  if (!check_new_tensor(dtype, dims, num_dims, &bytes, NULL)) return NULL;
  // These have no TF_DataTypeSize, so callers cannot be held to a length.
  if (dtype == TF_STRING || dtype_is_opaque(dtype)) length = bytes;
  if (length < bytes) return NULL;
  return new_handle_over(buffer_new(&host_device, dtype, length, NULL), dtype, dims, num_dims);
}

TF_Tensor *TF_NewTensor(TF_DataType dtype, const int64_t *dims, int num_dims, void *data, size_t length,
                        Deallocator deallocator, void *deallocator_arg) {
  size_t bytes;
  TF_Tensor *copy = NULL;
  if (check_new_tensor(dtype, dims, num_dims, &bytes, NULL) && length >= bytes && (data || bytes == 0)) {
    if (data && (dtype == TF_STRING || (uintptr_t)data % MEMORY_ALIGNMENT == 0)) {
      Buffer *buffer = buffer_borrow(&host_device, data, length, deallocator, deallocator_arg, NULL);
      if (buffer) return new_handle_over(buffer, dtype, dims, num_dims);
    } else if ((copy = TF_AllocateTensor(dtype, dims, num_dims, length)) && data) {
      memcpy(TF_TensorData(copy), data, TF_TensorByteSize(copy));
    }
  }
  if (deallocator) {
    before_blocking();
    deallocator(data, length, deallocator_arg);
  }
  return copy;
}

void TF_DeleteTensor(TF_Tensor *tensor) { handle_delete(HANDLE_HOST_TENSOR, tensor); }

// The body of an accessor: `expression` of the leased `host`, or `sentinel` for a bad ticket.
#define RETURN_OF_HOST(Type, expression, sentinel)                     \
  HostTensor *host = handle_acquire(HANDLE_HOST_TENSOR, tensor, NULL); \
  Type result = host ? (expression) : (sentinel);                      \
  release(host);                                                       \
  return result

static bool is_sole_owner(const Tensor *tensor) {
  return is_unique(tensor) && is_unique(tensor->buffer) && !tensor->buffer->borrowed;
}

TF_Tensor *TF_TensorMaybeMove(TF_Tensor *tensor) {
  RETURN_OF_HOST(TF_Tensor *, is_sole_owner(host->tensor) ? tensor : NULL, NULL);
}

TF_DataType TF_TensorType(const TF_Tensor *tensor) { RETURN_OF_HOST(TF_DataType, host->tensor->dtype, 0); }

int TF_NumDims(const TF_Tensor *tensor) { RETURN_OF_HOST(int, host->tensor->rank, -1); }

int64_t TF_Dim(const TF_Tensor *tensor, int dim_index) {
  RETURN_OF_HOST(int64_t, dim_index >= 0 && dim_index < host->tensor->rank ? host->tensor->shape[dim_index] : -1, -1);
}

int64_t TF_TensorElementCount(const TF_Tensor *tensor) { RETURN_OF_HOST(int64_t, host->tensor->size, -1); }

size_t TF_TensorByteSize(const TF_Tensor *tensor) { RETURN_OF_HOST(size_t, host->bytes, 0); }

void *TF_TensorData(const TF_Tensor *tensor) { RETURN_OF_HOST(void *, host->tensor->data, NULL); }

size_t TF_TensorDefaultAlignment(void) { return MEMORY_ALIGNMENT; }

bool TF_TensorIsAligned(const TF_Tensor *tensor) {
  RETURN_OF_HOST(bool, (uintptr_t)host->tensor->data % MEMORY_ALIGNMENT == 0, false);
}

size_t TF_DataTypeSize(TF_DataType dtype) {
  return dtype_is_valid(dtype) && dtype != TF_STRING && !dtype_is_opaque(dtype) ? dtype_size(dtype) : 0;
}

// Points `to` at the memory of `from`.
static void reinterpret(const HostTensor *from, DType dtype, const int64_t *dims, int rank, TF_Tensor *to,
                        Status *status) {
  HostTensor *next = host_over(from->tensor->buffer, from->tensor->data, from->bytes, dtype, dims, rank, status);
  for (bool done = !next; !done;) {
    HostTensor *current = handle_acquire(HANDLE_HOST_TENSOR, to, status);
    done = !current || handle_replace(to, current, next);
    release(current);
  }
  release(next);
}

void host_tensor_replace(TF_Tensor *handle, const Tensor *tensor, Status *status) {
  HostTensor from = {.tensor = (Tensor *)tensor, .bytes = tensor_bytes(tensor)};
  reinterpret(&from, tensor->dtype, tensor->shape, tensor->rank, handle, status);
}

void TF_SetShape(TF_Tensor *tensor, const int64_t *dims, int num_dims) {
  HostTensor *host = handle_acquire(HANDLE_HOST_TENSOR, tensor, NULL);
  size_t bytes;
  if (host && check_new_tensor(host->tensor->dtype, dims, num_dims, &bytes, NULL) && bytes <= host->bytes) {
    reinterpret(host, host->tensor->dtype, dims, num_dims, tensor, NULL);
  }
  release(host);
}

static bool check_bitcast(const Tensor *from, DType dtype, size_t bytes, Status *status) {
  if (!TF_DataTypeSize(from->dtype) || !TF_DataTypeSize(dtype)) {
    return fail_because(status, PT_CAUSE_DTYPE, "cannot read %s as %s", dtype_name(from->dtype), dtype_name(dtype));
  }
  if ((uintptr_t)from->data % dtype_size(dtype_real(dtype))) {
    return invalid(status, "the memory is not aligned for %s", dtype_name(dtype));
  }
  return bytes == tensor_bytes(from) || invalid(status, "cannot read %zu bytes as %zu", tensor_bytes(from), bytes);
}

void TF_TensorBitcastFrom(const TF_Tensor *from, TF_DataType dtype, TF_Tensor *to, const int64_t *dims, int num_dims,
                          TF_Status *status) {
  API_BEGIN(status);
  HostTensor *host = handle_acquire(HANDLE_HOST_TENSOR, from, status);
  size_t bytes;
  if (host && check_new_tensor(dtype, dims, num_dims, &bytes, status) &&
      check_bitcast(host->tensor, dtype, bytes, status)) {
    reinterpret(host, dtype, dims, num_dims, to, status);
  }
  release(host);
}
