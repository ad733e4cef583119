// Fuzzes the decoders of images and sound. Where a codec's library is missing, its ops must name the package.
#include "core/budget.h"
#include "fuzz.h"

static TFE_Context *context;
static PT_Mode *mode;

static bool lacks_library(const char *package) {
  if (TF_GetCode(status) != TF_FAILED_PRECONDITION) return false;
  CHECK(strstr(TF_Message(status), package));
  return true;
}

// Deletes the op and its input.
static void run_decoder(TFE_Op *op, TFE_TensorHandle *file) {
  TFE_TensorHandle *outputs[2] = {0};
  Budget *budget = budget_new(1 << 18, NULL);  // a few bytes can ask for a large image
  Object *charging = budget_enter(budget, NULL);
  TFE_Execute(op, outputs, &(int){2}, status);
  release(charging), release(budget);
  for (int i = 0; i < 2; i++) TFE_DeleteTensorHandle(outputs[i]);
  TFE_DeleteOp(op), TFE_DeleteTensorHandle(file);
}

static TFE_TensorHandle *contents(const char *bytes, size_t length) {
  TF_TString cell;
  TF_StringInit(&cell), TF_StringAssignView(&cell, bytes, length);
  return PT_NewTensorHandle(mode, TF_STRING, NULL, 0, &cell, sizeof cell, status);
}

static void decode_image(const char *bytes, size_t length) {
  TFE_TensorHandle *file = contents(bytes, length);
  TFE_Op *op = new_op(context, "DecodeImage", file, NULL);
  TFE_OpSetAttrInt(op, "channels", (int[]){0, 0, 1, 3, 4}[below(5)]);
  TFE_OpSetAttrType(op, "dtype", (TF_DataType[]){TF_UINT8, TF_UINT16, TF_FLOAT}[below(3)]);
  TFE_OpSetAttrBool(op, "expand_animations", below(2));
  run_decoder(op, file);
}

static void crop_jpeg(const char *bytes, size_t length) {
  int32_t place[] = {below(6), below(6), 1 + below(8), 1 + below(8)};
  TFE_TensorHandle *window = PT_NewTensorHandle(mode, TF_INT32, (int64_t[]){4}, 1, place, sizeof place, status);
  TFE_TensorHandle *file = contents(bytes, length);
  TFE_Op *op = new_op(context, "DecodeAndCropJpeg", file, window);
  TFE_OpSetAttrInt(op, "ratio", 1 << below(2));
  TFE_OpSetAttrBool(op, "fancy_upscaling", below(2));
  TFE_OpSetAttrBool(op, "try_recover_truncated", below(2));
  TFE_OpSetAttrFloat(op, "acceptable_fraction", below(3) / 2.0f);
  run_decoder(op, file);
  TFE_DeleteTensorHandle(window);
}

// Mends the checksum of each chunk first, or few mutants would get past it.
static void decode_mended_png(const char *bytes, size_t length) {
  uint8_t file[MAX_BYTES];
  memcpy(file, bytes, length);
  for (size_t at = 8, size; at + 12 <= length && (size = file[at + 2] << 8 | file[at + 3]) <= length - at - 12;
       at += size + 12) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (size + 4); bit++) {
      crc = crc >> 1 ^ ((crc ^ file[at + 4 + bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    }
    for (int i = 0; i < 4; i++) file[at + 8 + size + i] = ~crc >> (24 - 8 * i);
  }
  decode_image((const char *)file, length);
}

static void decode_wav(const char *bytes, size_t length) {
  TFE_TensorHandle *file = contents(bytes, length);
  TFE_Op *op = new_op(context, "DecodeWav", file, NULL);
  TFE_OpSetAttrInt(op, "desired_channels", below(4) - 1);
  TFE_OpSetAttrInt(op, "desired_samples", below(6) - 1);
  run_decoder(op, file);
}

// A small ramp as a file, with the flag `option` set. It is empty on failure.
static Input encoded(const char *name, const char *option, int channels) {
  uint8_t pixels[18 * 17 * 4];
  for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i / channels % 17 * 8;
  TFE_TensorHandle *image =
      PT_NewTensorHandle(mode, TF_UINT8, (int64_t[]){18, 17, channels}, 3, pixels, 18 * 17 * channels, status);
  TFE_Op *op = new_op(context, name, image, NULL);
  if (option) TFE_OpSetAttrBool(op, option, true), TFE_OpSetAttrInt(op, "quality", 20);
  TFE_TensorHandle *file = finish(op);
  Input input = {0};
  if (file) {
    TF_Tensor *host = TFE_TensorHandleResolve(file, status);
    CHECK((input.length = TF_StringGetSize(TF_TensorData(host))) <= MAX_BYTES);
    memcpy(input.bytes, TF_StringGetDataPointer(TF_TensorData(host)), input.length);
    TF_DeleteTensor(host);
  }
  TFE_DeleteTensorHandle(file), TFE_DeleteTensorHandle(image);
  return input;
}

// Two frames, of which the second is interlaced, lies off the corner, and has a transparent color.
static const Input GIF = SEED(
    "GIF89a\2\0\2\0\x80\0\0\xff\0\0\0\0\xff"
    ",\0\0\0\0\2\0\2\0\0\2\3\x44\2\5\0"
    "!\xf9\4\1\0\0\1\0"
    ",\1\0\1\0\2\0\2\0\x40\2\3\x44\2\5\0;");
#define BMP_HEADERS(rows_at, bits)                                         \
  "BM\0\0\0\0\0\0\0\0" rows_at "\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0" bits \
  "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
static const Input BMPS[] = {SEED(BMP_HEADERS("\x36", "\x18") "abcdef..ghijkl.."),
                             SEED(BMP_HEADERS("\x36", "\x20") "abcdefghijklmnop"),
                             SEED(BMP_HEADERS("\x3e", "\x08") "abc.def.\0\1..\1\0..")};
static const Input WAV = SEED(
    "RIFF\0\0\0\0WAVEJUNK\1\0\0\0..fmt \x10\0\0\0\1\0\2\0\x40\x1f\0\0\0\x7d\0\0\4\0\x10\0"
    "data\x08\0\0\0stuvwxyz");

int main(void) {
  status = TF_NewStatus();
  context = new_context(1, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  fuzz(decode_image, false, BMPS, COUNT_OF(BMPS), 4000);
  fuzz(decode_wav, false, &WAV, 1, 4000);
  TFE_TensorHandle *gif = contents(GIF.bytes, GIF.length);
  run_decoder(new_op(context, "DecodeGif", gif, NULL), gif);
  if (!lacks_library("libgif7")) fuzz(decode_image, false, &GIF, 1, 4000);
  Input pngs[] = {encoded("EncodePng", NULL, 1), encoded("EncodePng", NULL, 3), encoded("EncodePng", NULL, 4)};
  if (!lacks_library("libpng16-16")) fuzz(decode_mended_png, false, pngs, COUNT_OF(pngs), 4000);
  Input jpegs[] = {encoded("EncodeJpeg", "optimize_size", 3), encoded("EncodeJpeg", "progressive", 1)};
  if (!lacks_library("libjpeg62-turbo")) {
    fuzz(decode_image, false, jpegs, COUNT_OF(jpegs), 3000);
    fuzz(crop_jpeg, false, jpegs, COUNT_OF(jpegs), 3000);
  }
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
