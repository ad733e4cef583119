// Who owns a tensor's memory, who shares it, and when it is freed.
#include <pthread.h>
#include <stdalign.h>

#include "scenario.h"

typedef struct {
  int calls;
  pthread_t thread;
} Release;

static void note_release(void *data, size_t length, void *arg) {
  (void)data, (void)length;
  Release *release = arg;
  release->calls++;
  release->thread = pthread_self();
}

static TF_Tensor *lend_matrix(float *values, size_t length, Release *release) {
  return TF_NewTensor(TF_FLOAT, (int64_t[]){2, 2}, 2, values, length, note_release, release);
}

void deleting_null(void) {
  TF_DeleteStatus(NULL);
  TF_DeleteBuffer(NULL);
  TF_DeleteTensor(NULL);
  TF_DeleteDeviceList(NULL);
  TF_DeleteGraph(NULL);
  TF_DeleteSessionOptions(NULL);
  TFE_DeleteContextOptions(NULL);
  TFE_DeleteContext(NULL);
  TFE_DeleteTensorHandle(NULL);
  TFE_DeleteTensorDebugInfo(NULL);
  TFE_DeleteOp(NULL);
  TF_SetStatus(status, TF_INTERNAL, "stale");
  TF_DeleteSession(NULL, status);
  show_code("every type");
}

void lifetimes(void) {
  TFE_TensorHandle *left = matrix(1), *right = matrix(10);
  TFE_Op *op = new_binary_op("AddV2", left, right);
  TFE_DeleteTensorHandle(left);
  TFE_DeleteTensorHandle(right);
  TFE_TensorHandle *sum = finish(op);
  show_handle("inputs deleted before executing", sum);

  TF_Tensor *tensor = resolve(sum);
  TF_DeviceList *list = TFE_ContextListDevices(context, status);
  TFE_Context *first = context;
  context = new_context();
  show_outcome("a handle from another context", new_binary_op("Mul", sum, sum));

  TFE_DeleteContext(first);
  show_handle("a handle after its context", sum);
  show_number("its elements", TFE_TensorHandleNumElements(sum, status));
  TFE_DeleteTensorHandle(sum);
  show_tensor("a tensor after its handle and context", tensor);
  printf("a device list after its context: %s\n", TF_DeviceListName(list, 0, status));
  TF_DeleteTensor(tensor);
  TF_DeleteDeviceList(list);
}

static void *delete_handle(void *handle) {
  TFE_DeleteTensorHandle(handle);
  return NULL;
}

static void aligned_data_is_borrowed(void) {
  alignas(64) float values[] = {1, 2, 3, 4};
  Release release = {0};
  TF_Tensor *tensor = lend_matrix(values, sizeof values, &release);
  show_number("aligned: borrowed", TF_TensorData(tensor) == values);
  TFE_TensorHandle *handle = handle_from(tensor);
  show_outcome("aligned: used", new_binary_op("AddV2", handle, handle));
  show_number("aligned: releases while a handle lives", release.calls);

  pthread_t deleter;
  pthread_create(&deleter, NULL, delete_handle, handle);
  pthread_join(deleter, NULL);
  show_number("aligned: releases after the last user", release.calls);
  show_number("aligned: on the deleting thread", pthread_equal(release.thread, deleter) != 0);
}

static void other_data_is_copied(void) {
  alignas(64) float values[] = {0, 1, 2, 3, 4};
  Release release = {0};
  TF_Tensor *tensor = lend_matrix(values + 1, 4 * sizeof(float), &release);
  show_number("unaligned: releases inside the call", release.calls);
  values[1] = 99;
  show_tensor("unaligned: copied", tensor);
  TF_DeleteTensor(tensor);
  show_number("unaligned: releases in all", release.calls);
}

static void strings_may_be_filled_later(void) {
  alignas(64) TF_TString cells[3];
  memset(cells, 0xfd, sizeof cells);  // Reads as huge strings at a wild address.
  TF_TString *unaligned = cells + 1;
  Release release = {0};
  TF_Tensor *tensor = TF_NewTensor(TF_STRING, (int64_t[]){2}, 1, unaligned, 2 * sizeof *cells, note_release, &release);
  show_number("strings: borrowed", TF_TensorData(tensor) == unaligned);
  for (int i = 0; i < 2; i++) {
    TF_TString_Init(&unaligned[i]);
    TF_TString_Copy(&unaligned[i], "late", 3 + i);
  }
  show_tensor("strings: filled afterwards", tensor);
  TF_DeleteTensor(tensor);
  show_number("strings: releases", release.calls);
}

void new_tensor(void) {
  aligned_data_is_borrowed();
  other_data_is_copied();
  strings_may_be_filled_later();

  alignas(64) float values[4] = {0};
  Release release = {0};
  show_number("too short: gives NULL", lend_matrix(values, sizeof values - 1, &release) == NULL);
  show_number("too short: releases", release.calls);
}

void allocate_tensor(void) {
  const int64_t sizes[] = {0, 1, 3, 1000, 1 << 20};
  for (int i = 0; i < COUNT(sizes); i++) {
    TF_Tensor *tensor = TF_AllocateTensor(TF_INT8, &sizes[i], 1, (size_t)sizes[i]);
    const void *data = TF_TensorData(tensor);
    printf("%zu bytes: not NULL %d, aligned %d\n", TF_TensorByteSize(tensor), data != NULL, (uintptr_t)data % 64 == 0);
    TF_DeleteTensor(tensor);
  }

  TF_Tensor *tensor = matrix_tensor(1);
  show_number("moves for the sole owner", TF_TensorMaybeMove(tensor) == tensor);
  TFE_TensorHandle *handle = TFE_NewTensorHandle(tensor, status);
  show_number("moves while shared", TF_TensorMaybeMove(tensor) != NULL);
  TFE_DeleteTensorHandle(handle);
  show_number("moves once alone again", TF_TensorMaybeMove(tensor) == tensor);
  TF_DeleteTensor(tensor);

  alignas(64) float values[4] = {0};
  Release release = {0};
  tensor = lend_matrix(values, sizeof values, &release);
  show_number("moves borrowed memory", TF_TensorMaybeMove(tensor) != NULL);
  TF_DeleteTensor(tensor);
}

// Deletes the handle.
static void show_shares(const char *label, TFE_TensorHandle *handle, const TF_Tensor *source) {
  TF_Tensor *tensor = resolve(handle);
  show_number(label, TF_TensorData(tensor) == TF_TensorData(source));
  TF_DeleteTensor(tensor);
  TFE_DeleteTensorHandle(handle);
}

void sharing(void) {
  TF_Tensor *source = matrix_tensor(1);
  TFE_TensorHandle *handle = TFE_NewTensorHandle(source, status);
  TFE_TensorHandle *flat_shape = int_vector((int32_t[]){4}, 1);
  TFE_Op *identity = new_op("Identity");
  add_input(identity, handle);

  show_shares("NewTensorHandle and Resolve", TFE_NewTensorHandle(source, status), source);
  show_shares("CopySharingTensor", TFE_TensorHandleCopySharingTensor(handle, status), source);
  show_shares("CopyToDevice", TFE_TensorHandleCopyToDevice(handle, context, "CPU:0", status), source);
  show_shares("Reshape", finish(new_binary_op("Reshape", handle, flat_shape)), source);
  show_shares("Identity", finish(identity), source);
  show_shares("AddV2", finish(new_binary_op("AddV2", handle, handle)), source);

  TFE_TensorHandle *flat = finish(new_binary_op("Reshape", handle, flat_shape));
  ((float *)TF_TensorData(source))[0] = 50;
  show_outcome("a write to the source", new_binary_op("AddV2", flat, flat));
  TF_Tensor *resolved = resolve(flat);
  ((float *)TF_TensorData(resolved))[3] = 70;
  show_outcome("a write to a resolved reshape", new_binary_op("AddV2", handle, handle));

  TF_DeleteTensor(resolved);
  TF_DeleteTensor(source);
  TFE_DeleteTensorHandle(flat);
  TFE_DeleteTensorHandle(flat_shape);
  TFE_DeleteTensorHandle(handle);
}

// What tfjs-node does to every string tensor that it disposes of.
static void free_elements_then_delete(TFE_TensorHandle *handle) {
  TF_Tensor *tensor = resolve(handle);
  TF_TString *cells = TF_TensorData(tensor);
  for (int64_t i = 0; i < TF_TensorElementCount(tensor); i++) TF_TString_Dealloc(&cells[i]);
  TF_DeleteTensor(tensor);
  TFE_DeleteTensorHandle(handle);
}

void string_tensors(void) {
  const char *texts[] = {"", "short", "long enough to need a block of its own"};
  TF_Tensor *tensor = TF_AllocateTensor(TF_STRING, (int64_t[]){3}, 1, 3 * sizeof(TF_TString));
  TF_TString *cells = TF_TensorData(tensor);
  for (int i = 0; i < COUNT(texts); i++) {
    TF_TString_Init(&cells[i]);
    TF_TString_Copy(&cells[i], texts[i], strlen(texts[i]));
  }
  show_number("bytes", (long long)TF_TensorByteSize(tensor));
  TFE_TensorHandle *strings = handle_from(tensor);

  TFE_Op *pack = new_op("Pack");
  TFE_OpAddInputList(pack, (TFE_TensorHandle *[]){strings, strings}, 2, status);
  TFE_TensorHandle *packed = finish(pack);
  free_elements_then_delete(strings);
  show_handle("a result after its input's elements are freed", packed);
  free_elements_then_delete(packed);
}
