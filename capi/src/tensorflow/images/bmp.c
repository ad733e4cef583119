// Uncompressed BMP files: two headers, perhaps a palette, and padded rows of blue, green and red, usually last row
// first.
#include <stdlib.h>

#include "tensorflow/images/decoding.h"

enum { INFO_AT = 14, INFO_BYTES = 40, UNCOMPRESSED = 0, BIT_FIELDS = 3, COLOR_BYTES = 4 };

typedef struct {
  int64_t height, width, stride;  // the stride is negative when the last row comes first
  int pixel_bytes, channels;
  const uint8_t *top_row;
  uint8_t palette[256][COLOR_BYTES];
} Bitmap;

static bool has_usual_masks(FileBytes file) {
  static const uint8_t masks[] = {0, 0, 0xff, 0, 0, 0xff, 0, 0, 0xff, 0, 0, 0};
  const uint8_t *given = take_bytes(&file, INFO_AT + INFO_BYTES) ? take_bytes(&file, sizeof masks) : NULL;
  return given && memcmp(given, masks, sizeof masks) == 0;
}

// It lies between the headers and the rows. Without one, an index is a level of gray.
static void read_palette(Bitmap *bitmap, const uint8_t *colors, size_t bytes) {
  for (int i = 0; i < 256; i++) memset(bitmap->palette[i], i, COLOR_BYTES);
  memcpy(bitmap->palette, colors, min_i64(bytes, sizeof bitmap->palette));
  for (int i = 0; i < 256; i++) {
    const uint8_t *color = bitmap->palette[i];
    if (color[0] != color[1] || color[0] != color[2]) bitmap->channels = 3;
  }
}

static bool read_headers(FileBytes file, Bitmap *bitmap, Status *status) {
  if (file.size < INFO_AT + INFO_BYTES) return invalid(status, "the BMP file is truncated within its header");
  const uint8_t *info = file.data + INFO_AT;
  int64_t rows_at = little_32(file.data + 10), palette_at = INFO_AT + (int64_t)little_32(info);
  if (palette_at < INFO_AT + INFO_BYTES || palette_at > rows_at) {
    return invalid(status, "the BMP file's header is corrupt, or of a kind older than Windows 3");
  }
  int64_t height = (int32_t)little_32(info + 8), bits = little_16(info + 14), compression = little_32(info + 16);
  if (bits != 8 && bits != 24 && bits != 32) {
    return invalid(status, "a BMP file must have 8, 24 or 32 bits in a pixel, but this has %d", (int)bits);
  }
  if (compression != UNCOMPRESSED && !(compression == BIT_FIELDS && bits == 32 && has_usual_masks(file))) {
    return invalid(status, "the BMP file is compressed, or has its channels in an unusual order");
  }
  bitmap->height = llabs(height), bitmap->width = (int32_t)little_32(info + 4);
  if (!check_image_size(status, 1, bitmap->height, bitmap->width)) return false;
  bitmap->channels = bitmap->pixel_bytes = (int)bits / 8;
  int64_t row_bytes = divide_up(bitmap->width * bitmap->pixel_bytes, 4) * 4;
  size_t needed = rows_at + row_bytes * bitmap->height;
  if (file.size < needed)
    return invalid(status, "the BMP file is truncated: it has %zu bytes of %zu", file.size, needed);
  bitmap->stride = height < 0 ? row_bytes : -row_bytes;
  bitmap->top_row = file.data + rows_at + (height < 0 ? 0 : row_bytes * (height - 1));
  if (bits == 8) read_palette(bitmap, file.data + palette_at, rows_at - palette_at);
  return true;
}

bool decode_bmp(Decoding *decoding) {
  Bitmap bitmap = {0};
  if (!read_headers(decoding->file, &bitmap, decoding->call->status)) return false;
  int channels = decoding->channels ? decoding->channels : bitmap.channels;
  if (channels == 1 && bitmap.channels > 1) {
    return invalid(decoding->call->status, "channels must be 0, 3 or 4 for a BMP file in color");
  }
  uint8_t *out = allocate_pixels(decoding, 1, bitmap.height, bitmap.width, channels);
  for (int64_t y = 0; out && y < bitmap.height; y++) {
    const uint8_t *pixel = bitmap.top_row + y * bitmap.stride;
    for (int64_t x = 0; x < bitmap.width; x++, pixel += bitmap.pixel_bytes, out += channels) {
      const uint8_t *color = bitmap.pixel_bytes == 1 ? bitmap.palette[*pixel] : pixel;
      out[0] = color[2];
      if (channels >= 3) out[1] = color[1], out[2] = color[0];
      if (channels == 4) out[3] = bitmap.pixel_bytes == 4 ? color[3] : UINT8_MAX;
    }
  }
  return out;
}
