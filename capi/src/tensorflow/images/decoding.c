// The one kernel of the ops that decode images. It goes by a file's first bytes, whatever the op's name says.
#include "tensorflow/images/decoding.h"

#include <inttypes.h>

#include "base/blocking.h"
#include "ops.h"

typedef struct {
  const char *magic;
  bool (*decode)(Decoding *decoding);
  int widening;  // the factor from 8 bits to 16, in which TensorFlow's formats differ
  bool is_animated;
} Format;

static const Format FORMATS[] = {
    {"\xff\xd8\xff", decode_jpeg, 256, false},
    {"\x89PNG\r\n\x1a\n", decode_png, 257, false},
    {"GIF8", decode_gif, 256, true},
    {"BM", decode_bmp, 256, false},
};

bool check_image_size(Status *status, int64_t frames, int64_t height, int64_t width) {
  if (height <= 0 || width <= 0) {
    return invalid(status, "the image is empty: its height is %" PRId64 " and its width %" PRId64, height, width);
  }
  return (double)frames * (double)height * (double)width <= MAX_IMAGE_PIXELS ||
         invalid(status,
                 "the image is too large: %" PRId64 " frame(s) of %" PRId64 " by %" PRId64
                 " are over the limit of %d pixels",
                 frames, height, width, MAX_IMAGE_PIXELS);
}

uint8_t *allocate_pixels(Decoding *decoding, int64_t frames, int64_t height, int64_t width, int channels) {
  Call *call = decoding->call;
  if (!check_image_size(call->status, frames, height, width)) return NULL;
  if (frames > 1 && !decoding->has_frame_axis) {
    invalid(call->status, "the image has %" PRId64 " frames: decode animations with DecodeGif or DecodeImage", frames);
    return NULL;
  }
  int64_t shape[] = {frames, height, width, channels};
  int skipped = !decoding->has_frame_axis;
  return call_output(call, 0, 4 - skipped, shape + skipped) ? (uint8_t *)call->out[0]->data : NULL;
}

// In place, and so from the last sample back.
static void widen_samples(Tensor *image, int sample_bytes, int widening) {
  if ((int)dtype_size(image->dtype) == sample_bytes) return;
  float scale = sample_bytes == 1 ? 1.0f / UINT8_MAX : 1.0f / UINT16_MAX;
  for (int64_t i = image->size - 1; i >= 0; i--) {
    uint16_t sample = (uint8_t)image->data[i];
    if (sample_bytes == 2) memcpy(&sample, image->data + 2 * i, 2);
    if (image->dtype == TF_FLOAT) memcpy(image->data + 4 * i, &(float){sample * scale}, 4);
    if (image->dtype == TF_UINT16) memcpy(image->data + 2 * i, &(uint16_t){(uint16_t)(sample * widening)}, 2);
  }
}

static const Format *format_of(FileBytes file, Status *status) {
  for (int i = 0; i < COUNT_OF(FORMATS); i++) {
    if (starts_with(file, FORMATS[i].magic)) return &FORMATS[i];
  }
  invalid(status, file.size ? "contents is not a JPEG, PNG, GIF or BMP file" : "contents is empty");
  return NULL;
}

bool decode_image_kernel(Call *call) {
  bool wants_frames = call->op == &op_table[OP_DecodeGif], expands = ATTR(call, expand_animations).i;
  int64_t channels = wants_frames ? 3 : ATTR(call, channels).i;
  if (channels < 0 || channels == 2 || channels > 4) {
    return invalid(call->status, "channels must be 0, 1, 3 or 4, but is %" PRId64, channels);
  }
  Decoding decoding = {call, .channels = (int)channels, .sample_bytes = 1};
  const Format *format = read_contents(call, &decoding.file) ? format_of(decoding.file, call->status) : NULL;
  if (!format) return false;
  if (call->input_count > 1 && format->decode != decode_jpeg)
    return invalid(call->status, "contents is not a JPEG file");
  decoding.first_frame_only = call->op == &op_table[OP_DecodeImage] && !expands;
  decoding.has_frame_axis = wants_frames || (expands && format->is_animated);
  before_blocking();
  if (!format->decode(&decoding)) return false;
  widen_samples(call->out[0], decoding.sample_bytes, format->widening);
  return true;
}
