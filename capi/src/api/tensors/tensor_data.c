// Moving elements between the caller's memory and tensor handles.
#include <string.h>

#include "api/tensors/host_tensor.h"
#include "base/blocking.h"
#include "base/handle.h"
#include "base/memory.h"
#include "core/readable.h"
#include "ops.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

TFE_TensorHandle *TFE_NewTensorHandle(const TF_Tensor *tensor, TF_Status *status) {
  API_BEGIN(status);
  return tensor_handle_new(host_tensor_value(tensor, status), status);
}

TF_Tensor *TFE_TensorHandleResolve(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  bool can_share = value && value->dense && !value->buffer->read_only;
  if (!(value = make_readable(value, status))) return NULL;
  Tensor *copy = can_share ? NULL : tensor_copy(value, status);
  release(value);
  if (copy) copy->buffer->exposures++;
  return host_tensor_adopt(can_share ? handle_expose(handle, PART_FROM_SNAPSHOTS, status) : copy, status);
}

// Dense elements at the caller's address, with no buffer: only for a device's copy to read or write.
static Tensor *caller_memory(const Tensor *like, const void *data, Status *status) {
  Tensor *outside = tensor_clone_as(like, TENSOR_META, NULL, status);
  if (!outside) return NULL;
  outside->data = (char *)data;
  outside->device = &host_device;
  outside->dense = true;
  for (int64_t i = like->rank - 1, stride = 1; i >= 0; stride *= like->shape[i--]) outside->strides[i] = stride;
  return outside;
}

static Tensor *copy_in(Frame *frame, DType dtype, const int64_t *dims, int rank, const void *data) {
  const Device *device = device_for_elements(frame->device);
  if (frame->context && data && rank == 0 && TF_DataTypeSize(dtype)) {
    Tensor *cached = frame_own(frame, context_scalar(frame->context, device, dtype, data, frame->status));
    return cached ? tensor_detach(cached, frame->status) : NULL;
  }
  if (!data) return tensor_zeros(device, dtype, rank, dims, frame->status);
  Tensor *tensor = frame_own(frame, tensor_new(device, dtype, rank, dims, frame->status));
  Tensor *source = tensor ? frame_own(frame, caller_memory(tensor, data, frame->status)) : NULL;
  return source && device->interface->copy(tensor, source, frame->status) ? retain(tensor) : NULL;
}

static bool check_length(size_t given, size_t needed, Status *status) {
  return given == needed || invalid(status, "the elements take %zu bytes, not %zu", needed, given);
}

TFE_TensorHandle *PT_NewTensorHandle(const PT_Mode *mode, TF_DataType dtype, const int64_t *dims, int num_dims,
                                     const void *data, size_t bytes, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  size_t needed;
  if (!mode) frame_open(&frame, NULL, NULL, NULL, status);
  bool ok = (!mode || frame_open_in_mode(&frame, mode, status)) &&
            check_new_tensor(dtype, dims, num_dims, &needed, status) && (!data || check_length(bytes, needed, status));
  Tensor *tensor = ok ? copy_in(&frame, dtype, dims, num_dims, data) : NULL;
  if (tensor && frame.device && device_is_custom(frame.device))
    tensor = retain(op_DeviceCopy(&frame, frame_own(&frame, tensor)));
  frame_close(&frame);
  return tensor_handle_new(tensor, status);
}

static bool check_borrowable(DType dtype, const void *data, size_t bytes, Status *status) {
  if (!TF_DataTypeSize(dtype))
    return fail_because(status, PT_CAUSE_DTYPE, "cannot borrow %s elements", dtype_name(dtype));
  if (bytes && !data) return invalid(status, "the data is NULL");
  if (!bytes || (uintptr_t)data % dtype_size(dtype_real(dtype)) == 0) return true;
  return invalid(status, "cannot borrow memory that is not aligned for %s", dtype_name(dtype));
}

typedef struct {
  Deallocator deallocate;
  void *data, *arg;
} Loan;

// The buffer may start before the address that its lender gave.
static void return_loan(void *start, size_t bytes, void *arg) {
  (void)start;
  Loan loan = *(Loan *)arg;
  scratch_free(arg);
  if (loan.deallocate) loan.deallocate(loan.data, bytes, loan.arg);
}

TFE_TensorHandle *PT_BorrowTensorHandle(TF_DataType dtype, const int64_t *dims, const int64_t *strides, int num_dims,
                                        void *data, bool read_only, Deallocator deallocator, void *arg,
                                        TF_Status *status) {
  API_BEGIN(status);
  static _Alignas(MEMORY_ALIGNMENT) char no_elements[1];
  size_t bytes = 0;
  bool ok = check_new_tensor(dtype, dims, num_dims, &bytes, status) && check_borrowable(dtype, data, bytes, status);
  int64_t before = 0, after = bytes;
  ok = ok && (!strides || !bytes || measure_span(dtype_size(dtype), num_dims, dims, strides, &before, &after, status));
  Loan *loan = ok ? scratch_array(1, sizeof *loan, status) : NULL;
  if (loan) *loan = (Loan){deallocator, data, arg};
  char *start = ok && bytes ? (char *)data - before : no_elements;
  Buffer *buffer = loan ? buffer_borrow(&host_device, start, (size_t)before + after, return_loan, loan, status) : NULL;
  if (!buffer) {
    scratch_free(loan);
    before_blocking();
    if (deallocator) deallocator(data, bytes, arg);
    return NULL;
  }
  buffer->read_only = read_only;
  Tensor *tensor = tensor_over(buffer, data, dtype, num_dims, dims, strides, status);
  if (tensor) tensor->read_only = tensor_repeats_elements(tensor);
  release(buffer);
  return tensor_handle_new(tensor, status);
}

static bool check_readable(const Tensor *value, Status *status) {
  if (!dtype_is_opaque(value->dtype)) return true;
  return fail_because(status, PT_CAUSE_DTYPE, "a %s tensor has no elements to read", dtype_name(value->dtype));
}

TFE_TensorHandle *PT_TensorHandleSnapshot(TFE_TensorHandle *handle, const void **data, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = data || invalid(status, "data is NULL") ? handle_readable(handle, status) : NULL, *snapshot = NULL;
  if (value && check_readable(value, status)) {
    Tensor *stable = value->dense ? tensor_snapshot(value, status) : tensor_copy(value, status);
    snapshot = stable ? tensor_detach(stable, status) : NULL;
    release(stable);
  }
  release(value);
  if (snapshot) {
    snapshot->read_only = true;
    *data = snapshot->data;
  }
  return tensor_handle_new(snapshot, status);
}

void PT_TensorHandleRead(TFE_TensorHandle *handle, void *data, size_t bytes, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_readable(handle, status);
  if (value && value->dtype == TF_STRING) {
    fail_because(status, PT_CAUSE_DTYPE, "strings cannot be copied out as bytes: take a snapshot");
  } else if (value && check_readable(value, status) && check_length(data ? bytes : 0, tensor_bytes(value), status)) {
    Tensor *target = caller_memory(value, data, status);
    if (target) value->device->interface->copy(target, value, status);
    release(target);
  }
  release(value);
}
