// Lending memory to other libraries, and borrowing theirs.
#include "tensorflow/c/eager/dlpack.h"

#include <stdlib.h>

#include "api/tensors/dlpack_abi.h"
#include "api/tensors/host_tensor.h"
#include "base/handle.h"
#include "base/memory.h"
#include "runtime/memory/tensor_handles.h"

static const struct {
  DTypeSet dtypes;
  uint8_t code;
} families[] = {
    {FLOAT_DTYPES & ~DTYPE_BIT(TF_BFLOAT16), DLPACK_FLOAT},
    {SIGNED_DTYPES, DLPACK_INT},
    {UNSIGNED_DTYPES, DLPACK_UINT},
    {DTYPE_BIT(TF_BOOL), DLPACK_BOOL},
    {DTYPE_BIT(TF_BFLOAT16), DLPACK_BFLOAT},
    {COMPLEX_DTYPES, DLPACK_COMPLEX},
};
enum { FAMILY_COUNT = sizeof families / sizeof *families };

static bool encode_dtype(DType dtype, DLDataType *encoded, Status *status) {
  for (int i = 0; i < FAMILY_COUNT; i++) {
    if (!dtype_in(dtype, families[i].dtypes)) continue;
    *encoded = (DLDataType){families[i].code, 8 * dtype_size(dtype), 1};
    return true;
  }
  return fail_because(status, PT_CAUSE_DTYPE, "DLPack has no type for %s elements", dtype_name(dtype));
}

static bool decode_dtype(DLDataType encoded, DType *dtype, Status *status) {
  for (int i = 0; i < FAMILY_COUNT && encoded.lanes == 1; i++) {
    for (DTypeSet rest = families[i].code == encoded.code ? families[i].dtypes : 0; rest; rest &= rest - 1) {
      *dtype = __builtin_ctz(rest);
      if (8 * dtype_size(*dtype) == encoded.bits) return true;
    }
  }
  return fail_because(status, PT_CAUSE_DTYPE, "no dtype matches DLPack's type code %d with %d bits and %d lanes",
                      encoded.code, encoded.bits, encoded.lanes);
}

typedef struct {
  union {
    DLManagedTensor plain;
    DLManagedTensorVersioned versioned;
  };
  Tensor *tensor;
  bool exposed;
  int64_t layout[];  // a copy of the shape and the strides, since consumers may change them
} Export;

static void end_export(Export *export) {
  if (export->exposed) export->tensor->buffer->exposures--;
  release(export->tensor);
  scratch_free(export);
}

static void delete_plain_export(DLManagedTensor *managed) { end_export(managed->manager_ctx); }
static void delete_versioned_export(DLManagedTensorVersioned *managed) { end_export(managed->manager_ctx); }

static bool check_on_host(const Tensor *tensor, Status *status) {
  return tensor->device->interface->host_memory ||
         invalid(status, "the tensor is on %s: copy it to a CPU first", tensor->device->name);
}

// Takes over the reference to `value`, which is the handle's.
static Tensor *value_to_lend(TFE_TensorHandle *handle, Tensor *value, PT_Lending lending, Status *status) {
  if (lending == PT_LEND_READ_ONLY) return value;
  Tensor *lent = lending == PT_LEND_SNAPSHOT ? tensor_snapshot(value, status)
                 : lending == PT_LEND_COPY   ? tensor_copy(value, status)
                                             : NULL;
  release(value);  // before exposing, which would part the memory from this holder too
  return lending == PT_LEND_SHARED ? handle_expose(handle, PART_FROM_ALL, status) : lent;
}

static Export *begin_export(TFE_TensorHandle *handle, PT_Lending lending, DLTensor *described, Status *status) {
  Tensor *value = handle_readable(handle, status);
  DLDataType dtype = {0};
  bool ok = value && encode_dtype(value->dtype, &dtype, status);
  Tensor *lent = ok ? value_to_lend(handle, value, lending, status) : NULL;
  if (!ok) release(value);
  if (!lent) return NULL;
  int rank = lent->rank;
  bool exposed = lending == PT_LEND_SHARED;
  Export *export = scratch_array(1, sizeof *export + 2 * rank * sizeof(int64_t), status);
  if (!export) {
    if (exposed) lent->buffer->exposures--;
    release(lent);
    return NULL;
  }
  export->tensor = lent;
  export->exposed = exposed;
  for (int i = 0; i < rank; i++) {
    export->layout[i] = lent->shape[i];
    export->layout[rank + i] = lent->strides[i];
  }
  *described = (DLTensor){lent->data, {DLPACK_CPU, 0}, rank, dtype, export->layout, export->layout + rank, 0};
  return export;
}

static bool is_writable(const Tensor *tensor) { return !tensor->read_only && !tensor->buffer->read_only; }

// Whether PT_LEND_SHARED gives a copy: a variable's memory is never exposed.
static bool stands_for_variable(TFE_TensorHandle *handle) {
  Tensor *tensor = handle_tensor(handle, NULL);
  bool is_variable = tensor && tensor->form == TENSOR_VARIABLE;
  release(tensor);
  return is_variable;
}

void *PT_HandleToDLPackVersioned(TFE_TensorHandle *handle, PT_Lending lending, TF_Status *status) {
  API_BEGIN(status);
  DLTensor described;
  bool known = (unsigned)lending <= PT_LEND_READ_ONLY || invalid(status, "%d is not a PT_Lending", lending);
  Export *export = known ? begin_export(handle, lending, &described, status) : NULL;
  if (!export) return NULL;
  bool copied = lending == PT_LEND_COPY || (lending == PT_LEND_SHARED && stands_for_variable(handle));
  bool writable = copied || (lending == PT_LEND_SHARED && is_writable(export->tensor));
  uint64_t flags = (copied ? DLPACK_IS_COPIED : 0) | (writable ? 0 : DLPACK_READ_ONLY);
  export->versioned =
      (DLManagedTensorVersioned){{DLPACK_MAJOR, DLPACK_MINOR}, export, delete_versioned_export, flags, described};
  return &export->versioned;
}

void *TFE_HandleToDLPack(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  if (!value) return NULL;
  // This form cannot say that memory is read-only.
  PT_Lending lending = is_writable(value) ? PT_LEND_SHARED : PT_LEND_COPY;
  release(value);
  DLTensor described;
  Export *export = begin_export(handle, lending, &described, status);
  if (export) export->plain = (DLManagedTensor){described, export, delete_plain_export};
  return export;
}

void TFE_CallDLManagedTensorDeleter(void *managed_tensor) {
  DLManagedTensor *managed = managed_tensor;
  if (managed && managed->deleter) managed->deleter(managed);
}

void PT_CallDLPackVersionedDeleter(void *managed_tensor) {
  DLManagedTensorVersioned *managed = managed_tensor;
  if (managed && managed->deleter) managed->deleter(managed);
}

void *TFE_GetDLDevice(TFE_TensorHandle *handle, TF_Status *status) {
  API_BEGIN(status);
  Tensor *value = handle_value(handle, status);
  bool ok = value && check_on_host(value, status);
  release(value);
  DLDevice *device = ok && !allocation_fails() ? malloc(sizeof *device) : NULL;
  if (device) *device = (DLDevice){DLPACK_CPU, 0};
  if (ok && !device) fail_no_memory(status, sizeof *device);
  return device;
}

typedef struct {
  void (*give_back)(void *managed);
  void *managed;  // NULL until the import has succeeded, since a failure leaves it with the caller
} Import;

static void end_import(void *data, size_t bytes, void *arg) {
  (void)data, (void)bytes;
  Import import = *(Import *)arg;
  scratch_free(arg);
  import.give_back(import.managed);
}

static TFE_TensorHandle *import_tensor(void *managed, void (*give_back)(void *), const DLTensor *described,
                                       bool read_only, Status *status) {
  int place = described->device.device_type;
  if (place != DLPACK_CPU && place != DLPACK_PINNED_BY_CUDA && place != DLPACK_PINNED_BY_ROCM) {
    invalid(status, "cannot borrow memory of DLPack device type %d: copy it to the CPU first", place);
    return NULL;
  }
  DType dtype = 0;
  Import *import = decode_dtype(described->dtype, &dtype, status) ? scratch_array(1, sizeof *import, status) : NULL;
  if (!import) return NULL;
  *import = (Import){give_back, NULL};
  char *data = described->data ? (char *)described->data + described->byte_offset : NULL;
  TFE_TensorHandle *handle = PT_BorrowTensorHandle(dtype, described->shape, described->strides, described->ndim, data,
                                                   read_only, end_import, import, status);
  if (handle) import->managed = managed;
  return handle;
}

TFE_TensorHandle *TFE_HandleFromDLPack(void *managed_tensor, TF_Status *status, TFE_Context *context) {
  (void)context;  // a handle needs none
  API_BEGIN(status);
  DLManagedTensor *managed = managed_tensor;
  bool ok = managed || invalid(status, "the managed tensor is NULL");
  return ok ? import_tensor(managed, TFE_CallDLManagedTensorDeleter, &managed->dl_tensor, false, status) : NULL;
}

TFE_TensorHandle *PT_HandleFromDLPackVersioned(void *managed_tensor, TF_Status *status) {
  API_BEGIN(status);
  DLManagedTensorVersioned *managed = managed_tensor;
  bool ok = (managed || invalid(status, "the managed tensor is NULL")) &&
            (managed->version.major == DLPACK_MAJOR ||
             invalid(status, "DLPack version %u is not supported", managed->version.major));
  if (!ok) return NULL;
  return import_tensor(managed, PT_CallDLPackVersionedDeleter, &managed->dl_tensor, managed->flags & DLPACK_READ_ONLY,
                       status);
}
