// Context options from a serialized ConfigProto.
#include "eager.h"

// -1 if the config is refused.
static int cpus_under(const char *config, size_t length) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  char *exact = memcpy(malloc(length + !length), config, length);  // so that a sanitizer sees any overrun
  TFE_ContextOptionsSetConfig(options, exact, length, status);
  free(exact);
  TFE_Context *context = TF_GetCode(status) == TF_OK ? TFE_NewContext(options, status) : NULL;
  TF_DeviceList *list = context ? TFE_ContextListDevices(context, status) : NULL;
  TFE_DeleteContext(context);
  TFE_DeleteContextOptions(options);
  int count = TF_DeviceListCount(list);
  TF_DeleteDeviceList(list);
  return count;
}

static void test_config(void) {
  // device_count {GPU: 0, CPU: 3}, one intra-op thread, and gpu_options with a double in it.
  static const char config[] =
      "\x0a\x07\x0a\x03GPU\x10\x00"
      "\x0a\x07\x0a\x03"
      "CPU\x10\x03"
      "\x10\x01"
      "\x32\x09\x09\0\0\0\0\0\0\xe0\x3f";
  for (size_t length = 0; length < sizeof config; length++) {
    bool is_whole = length == 0 || length == 9 || length == 18 || length == 20 || length == sizeof config - 1;
    CHECK(cpus_under(config, length) == (!is_whole ? -1 : length < 18 ? 1 : 3));
  }
  CHECK(cpus_under("\x0a\x07\x0a\x03"
                   "CPU\x10\x00",
                   9) == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "CPU devices");
  CHECK(cpus_under("\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", 11) == -1 && cpus_under("\x0b", 1) == -1);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "malformed");
}

int main(void) {
  status = TF_NewStatus();
  test_config();
  check_nothing_is_left();
  TF_DeleteStatus(status);
  return 0;
}
