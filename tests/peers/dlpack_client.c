// The DLPack calls, seen through DLPack's own header, which the compiler's command line includes.
#include "check.h"
#include "pytensor.h"
#include "tensorflow/c/eager/dlpack.h"

static int deletions;
static void count_plain(DLManagedTensor *managed) { deletions += managed != NULL; }
static void count_versioned(DLManagedTensorVersioned *managed) { deletions += managed != NULL; }

static float values[] = {0, 1, 2, 3, 4, 5, 6};
static int64_t shape[] = {3, 2}, strides[] = {1, 3};
static const DLTensor transposed = {values, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, strides, sizeof(float)};

static void check_describes_values(const DLTensor *tensor) {
  CHECK((char *)tensor->data + tensor->byte_offset == (char *)&values[1] && tensor->device.device_type == kDLCPU);
  CHECK(tensor->dtype.code == kDLFloat && tensor->dtype.bits == 32 && tensor->dtype.lanes == 1);
  CHECK(tensor->ndim == 2 && tensor->shape[0] == 3 && tensor->strides[1] == 3);
}

static void test_plain(TF_Status *status) {
  DLManagedTensor given = {transposed, NULL, count_plain};
  TFE_TensorHandle *handle = TFE_HandleFromDLPack(&given, status, NULL);
  float read[6];
  PT_TensorHandleRead(handle, read, sizeof read, status);
  CHECK(TF_GetCode(status) == TF_OK && read[0] == 1 && read[1] == 4 && read[5] == 6);
  DLDevice *device = TFE_GetDLDevice(handle, status);
  CHECK(device->device_type == kDLCPU && device->device_id == 0);
  free(device);
  DLManagedTensor *lent = TFE_HandleToDLPack(handle, status);
  TFE_DeleteTensorHandle(handle);
  check_describes_values(&lent->dl_tensor);
  CHECK(deletions == 0);
  TFE_CallDLManagedTensorDeleter(lent);
  CHECK(deletions-- == 1);
  CHECK(!TFE_HandleToDLPack(handle, status) && TF_GetCode(status) == TF_FAILED_PRECONDITION);
}

static void test_versioned(TF_Status *status) {
  DLManagedTensorVersioned given = {{1, 0}, NULL, count_versioned, DLPACK_FLAG_BITMASK_READ_ONLY, transposed};
  TFE_TensorHandle *handle = PT_HandleFromDLPackVersioned(&given, status);
  DLManagedTensorVersioned *shared = PT_HandleToDLPackVersioned(handle, PT_LEND_SHARED, status);
  DLManagedTensorVersioned *copy = PT_HandleToDLPackVersioned(handle, PT_LEND_COPY, status);
  CHECK(!PT_HandleToDLPackVersioned(handle, (PT_Lending)9, status) && TF_GetCode(status) == TF_INVALID_ARGUMENT);
  TFE_DeleteTensorHandle(handle);
  check_describes_values(&shared->dl_tensor);
  CHECK(shared->version.major == DLPACK_MAJOR_VERSION && shared->flags == DLPACK_FLAG_BITMASK_READ_ONLY);
  shared->deleter(shared);
  CHECK(deletions-- == 1);
  CHECK(copy->flags == DLPACK_FLAG_BITMASK_IS_COPIED && ((float *)copy->dl_tensor.data)[1] == 4);
  PT_CallDLPackVersionedDeleter(copy);
}

static void test_failures_leave_the_tensor_with_the_caller(TF_Status *status) {
  DLManagedTensorVersioned bad[6];
  for (int i = 0; i < 6; i++) bad[i] = (DLManagedTensorVersioned){{1, 0}, NULL, count_versioned, 0, transposed};
  bad[0].version.major = 2;
  bad[1].dl_tensor.device.device_type = kDLCUDA;
  bad[2].dl_tensor.dtype.lanes = 4;
  bad[3].dl_tensor.byte_offset = 1;
  bad[4].dl_tensor.ndim = -1;
  bad[5].dl_tensor.data = NULL;
  for (int i = 0; i < 6; i++) {
    CHECK(!PT_HandleFromDLPackVersioned(&bad[i], status) && TF_GetCode(status) == TF_INVALID_ARGUMENT);
  }
  CHECK(!PT_HandleFromDLPackVersioned(NULL, status) && !TFE_HandleFromDLPack(NULL, status, NULL));
  CHECK(deletions == 0);
}

int main(void) {
  TF_Status *status = TF_NewStatus();
  test_plain(status);
  test_versioned(status);
  test_failures_leave_the_tensor_with_the_caller(status);
  TF_DeleteStatus(status);
  return 0;
}
