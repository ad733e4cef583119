// Damaged examples give values or an error, and never a read out of bounds.
#include "eager.h"
#include "random.h"

// {"s": ["ab", "c"], "f": [1.5, 2.0], "i": [1, 300]}, of which the integers are not packed.
static const char EXAMPLE[] =
    "\x0a\x31"
    "\x0a\x0e\x0a\x01s\x12\x09\x0a\x07\x0a\x02\x61\x62\x0a\x01\x63"
    "\x0a\x11\x0a\x01\x66\x12\x0c\x12\x0a\x0a\x08\0\0\xc0\x3f\0\0\0\x40"
    "\x0a\x0c\x0a\x01i\x12\x07\x1a\x05\x08\x01\x08\xac\x02";

static TFE_TensorHandle *string(const char *data, size_t size) {
  TF_Tensor *host = TF_AllocateTensor(TF_STRING, NULL, 0, sizeof(TF_TString));
  TF_StringInit(TF_TensorData(host));
  TF_StringCopy(TF_TensorData(host), data, size);
  TFE_TensorHandle *handle = TFE_NewTensorHandle(host, status);
  CHECK_OK();
  TF_DeleteTensor(host);
  return handle;
}

// The number of padded integers, or -1 if it is refused.
static int64_t parse(TFE_Context *context, const char *data, size_t size) {
  TFE_TensorHandle *serialized = string(data, size), *padding = number(0), *outputs[7];
  TFE_Op *op = new_op(context, "ParseSingleExample", serialized, NULL);
  TFE_OpAddInputList(op, &padding, 1, status);
  TFE_OpSetAttrInt(op, "num_sparse", 2);
  TFE_OpSetAttrStringList(op, "sparse_keys", (const void *[]){"s", "f"}, (size_t[]){1, 1}, 2);
  TFE_OpSetAttrStringList(op, "dense_keys", (const void *[]){"i"}, (size_t[]){1}, 1);
  TFE_OpSetAttrTypeList(op, "sparse_types", (TF_DataType[]){TF_STRING, TF_FLOAT}, 2);
  TFE_OpSetAttrShapeList(op, "dense_shapes", (const int64_t *[]){(int64_t[]){-1}}, (int[]){1}, 1, status);
  CHECK_OK();
  int count = 7;
  TFE_Execute(op, outputs, &count, status);
  bool ok = TF_GetCode(status) == TF_OK;
  if (!ok) CHECK_FAILED(TF_INVALID_ARGUMENT, "example 0");
  int64_t integers = ok ? TFE_TensorHandleNumElements(outputs[6], status) : -1;
  for (int i = 0; ok && i < count; i++) TFE_DeleteTensorHandle(outputs[i]);
  TFE_DeleteOp(op);
  TFE_DeleteTensorHandle(padding);
  TFE_DeleteTensorHandle(serialized);
  return integers;
}

int main(void) {
  status = TF_NewStatus();
  TFE_Context *context = new_context(1, false);
  enum { SIZE = sizeof EXAMPLE - 1 };
  CHECK(parse(context, EXAMPLE, SIZE) == 2);
  for (int size = 1; size < SIZE; size++) CHECK(parse(context, EXAMPLE, size) == -1);
  int64_t rounds = with_effort(20000), refused = 0;
  for (int64_t round = 0; round < rounds; round++) {
    char damaged[2 * SIZE];
    for (int i = 0; i < 2 * SIZE; i++) damaged[i] = EXAMPLE[i % SIZE];
    for (int64_t changes = 1 + below(3); changes > 0; changes--) {
      damaged[below(2 * SIZE)] = below(2) ? below(256) : EXAMPLE[below(SIZE)];
    }
    refused += parse(context, damaged, SIZE * (1 + below(2))) < 0;
  }
  CHECK(refused > rounds / 10 && refused < rounds * 9 / 10);
  TFE_DeleteContext(context);
  TF_DeleteStatus(status);
}
