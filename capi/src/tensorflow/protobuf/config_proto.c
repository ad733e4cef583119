// Context options that come as a serialized tensorflow.ConfigProto.
#include <string.h>

#include "base/handle.h"
#include "tensorflow/protobuf/wire.h"

// The fields that matter here. Its inter-op count needs nothing: each op runs on the thread
// that asks for it, or on that thread's executor.
enum { DEVICE_COUNT_FIELD = 1, INTRA_OP_THREADS_FIELD = 2, MAP_KEY_FIELD = 1, MAP_VALUE_FIELD = 2 };

static void read_device_count(Wire entry, int32_t *cpu_count, Status *status) {
  bool is_cpu = false;
  int32_t count = 0;
  for (WireField field; wire_next(&entry, &field, status);) {
    if (field.number == MAP_KEY_FIELD) is_cpu = wire_left(field.bytes) == 3 && memcmp(field.bytes.at, "CPU", 3) == 0;
    if (field.number == MAP_VALUE_FIELD && field.type == WIRE_VARINT) count = (int32_t)field.value;
  }
  if (is_cpu) *cpu_count = count;
}

void TFE_ContextOptionsSetConfig(TFE_ContextOptions *handle, const void *proto, size_t length, TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(proto, (int64_t)length, INT32_MAX, "the config", status)) return;
  int32_t cpu_count = 1, threads = 0;
  WireField field;
  for (Wire config = wire_over(proto, length); status_ok(status) && wire_next(&config, &field, status);) {
    if (field.number == DEVICE_COUNT_FIELD) read_device_count(field.bytes, &cpu_count, status);
    if (field.number == INTRA_OP_THREADS_FIELD && field.type == WIRE_VARINT) threads = (int32_t)field.value;
  }
  if (status_ok(status)) PT_ContextOptionsSetCounts(handle, cpu_count, (int)max_i64(threads, 0), status);
}
