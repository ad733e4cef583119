// PNG files, through libpng.
#include <inttypes.h>
#include <setjmp.h>

#include "base/blocking.h"
#include "core/text.h"
#include "ops.h"
#include "tensorflow/images/codec_library.h"
#include "tensorflow/images/decoding.h"
#include "tensorflow/images/libpng.h"

static struct {
  LIBPNG_FUNCTIONS(CODEC_POINTER)
} lib;
static CodecLibrary library = {
    {LIBRARY_FILES("png16", "16")}, "libpng16-16 (or libpng)", LIBPNG_FUNCTIONS(CODEC_NAME), .table = &lib};
static const char VERSION[] = "1.6.0";

enum { ZLIB_DEFAULT_LEVEL = -1, ZLIB_BEST_LEVEL = 9 };

// The reading or writing of one file. A failure sets the status, and jumps to `escape`.
typedef struct {
  Status *status;
  const char *failure;
  Png *png;
  PngInfo *info;
  FileBytes unread;
  Text written;
  jmp_buf escape;
} Transfer;

static void on_error(Png *png, const char *message) {
  Transfer *transfer = lib.png_get_error_ptr(png);
  invalid(transfer->status, "%s: %s", transfer->failure, message);
  longjmp(transfer->escape, 1);
}

static void on_warning(Png *png, const char *message) {}
static void on_flush(Png *png) {}

static void read_bytes(Png *png, uint8_t *to, size_t count) {
  const uint8_t *from = take_bytes(&((Transfer *)lib.png_get_error_ptr(png))->unread, count);
  from ? (void)memcpy(to, from, count) : on_error(png, "it is truncated");
}

static void write_bytes(Png *png, uint8_t *from, size_t count) {
  Transfer *transfer = lib.png_get_error_ptr(png);
  text_append(&transfer->written, (const char *)from, count);
  if (!status_ok(transfer->status)) longjmp(transfer->escape, 1);
}

static bool begin(Transfer *transfer, Png *png) {
  transfer->png = png;
  if (!png || !(transfer->info = lib.png_create_info_struct(png))) {
    return fail(transfer->status, TF_RESOURCE_EXHAUSTED, "libpng ran out of memory");
  }
  lib.png_set_user_limits(png, INT32_MAX, INT32_MAX);  // ours is on the number of pixels
  return true;
}

// Returns the number of channels.
static int convert_channels(Png *png, PngInfo *info, int color, int wanted) {
  bool has_palette = color & PNG_HAS_PALETTE, has_key = lib.png_get_valid(png, info, PNG_TRANSPARENCY_CHUNK);
  int channels = wanted ? wanted : has_palette ? 3 + has_key : lib.png_get_channels(png, info);
  if (channels % 2) {
    lib.png_set_strip_alpha(png);
  } else if (!(color & PNG_HAS_ALPHA)) {
    has_key ? lib.png_set_tRNS_to_alpha(png) : lib.png_set_add_alpha(png, UINT16_MAX, PNG_ALPHA_LAST);
  }
  if (has_palette) lib.png_set_palette_to_rgb(png);
  if (color & PNG_HAS_COLOR) {
    if (channels == 1) lib.png_set_rgb_to_gray(png, PNG_QUIETLY, 0.299, 0.587);
  } else {
    lib.png_set_expand_gray_1_2_4_to_8(png);
    if (channels >= 3) lib.png_set_gray_to_rgb(png);
  }
  return channels;
}

static bool read_png(Transfer *transfer, Decoding *decoding) {
  if (!begin(transfer, lib.png_create_read_struct(VERSION, transfer, on_error, on_warning))) return false;
  Png *png = transfer->png;
  PngInfo *info = transfer->info;
  lib.png_set_read_fn(png, NULL, read_bytes);
  lib.png_set_keep_unknown_chunks(png, PNG_SKIP_CHUNK, (const uint8_t *)"zTXt\0iTXt", 2);  // which could inflate to GBs
  lib.png_read_info(png, info);
  uint32_t width, height;
  int bits, color;
  lib.png_get_IHDR(png, info, &width, &height, &bits, &color, NULL, NULL, NULL);
  if (!check_image_size(transfer->status, 1, height, width)) return false;
  int channels = convert_channels(png, info, color, decoding->channels);
  if (bits == 16 && call_output_dtype(decoding->call, 0) != TF_UINT8) decoding->sample_bytes = 2;
  decoding->sample_bytes == 2 ? lib.png_set_swap(png) : lib.png_set_strip_16(png);
  int passes = lib.png_set_interlace_handling(png);
  lib.png_read_update_info(png, info);
  size_t row_bytes = (size_t)width * channels * decoding->sample_bytes;
  if (lib.png_get_rowbytes(png, info) != row_bytes) on_error(png, "its pixels do not convert to those channels");
  uint8_t *pixels = allocate_pixels(decoding, 1, height, width, channels);
  if (!pixels) return false;
  for (int64_t i = 0; i < passes * (int64_t)height; i++) lib.png_read_row(png, pixels + i % height * row_bytes, NULL);
  lib.png_read_end(png, info);
  return true;
}

static bool try_reading(Transfer *transfer, Decoding *decoding) {
  if (setjmp(transfer->escape)) return false;
  return read_png(transfer, decoding);
}

bool decode_png(Decoding *decoding) {
  Transfer transfer = {decoding->call->status, "the PNG file cannot be read", .unread = decoding->file};
  if (!codec_load(&library, transfer.status)) return false;
  bool ok = try_reading(&transfer, decoding);
  lib.png_destroy_read_struct(&transfer.png, &transfer.info, NULL);
  return ok;
}

bool encode_png_rule(Call *call) {
  if (!expect_min_rank(call, 0, 3)) return false;
  int batch_rank = call->in[0]->rank - 3;
  const int64_t *shape = call->in[0]->shape + batch_rank, level = ATTR(call, compression).i;
  if (level < ZLIB_DEFAULT_LEVEL || level > ZLIB_BEST_LEVEL) {
    return invalid(call->status, "compression must be from -1 to 9, but is %" PRId64, level);
  }
  if (shape[2] < 1 || shape[2] > 4) {
    return invalid(call->status, "image must have 1 to 4 channels, but has %" PRId64, shape[2]);
  }
  return check_image_size(call->status, 1, shape[0], shape[1]) && call_output(call, 0, batch_rank, call->in[0]->shape);
}

static void write_png(Transfer *transfer, Call *call, int64_t index) {
  if (!begin(transfer, lib.png_create_write_struct(VERSION, transfer, on_error, on_warning))) return;
  const Tensor *images = call->in[0];
  const int64_t *shape = images->shape + images->rank - 3, sample_bytes = dtype_size(images->dtype);
  int color = (shape[2] >= 3 ? PNG_HAS_COLOR : 0) | (shape[2] % 2 ? 0 : PNG_HAS_ALPHA);
  Png *png = transfer->png;
  lib.png_set_write_fn(png, NULL, write_bytes, on_flush);
  lib.png_set_compression_level(png, (int)ATTR(call, compression).i);
  lib.png_set_compression_mem_level(png, ZLIB_BEST_LEVEL);
  lib.png_set_IHDR(png, transfer->info, shape[1], shape[0], 8 * sample_bytes, color, 0, 0, 0);
  lib.png_write_info(png, transfer->info);
  lib.png_set_swap(png);
  for (int64_t y = 0; y < shape[0]; y++) {
    lib.png_write_row(png, (const uint8_t *)images->data + (index * shape[0] + y) * shape[1] * shape[2] * sample_bytes);
  }
  lib.png_write_end(png, NULL);
}

static void try_writing(Transfer *transfer, Call *call, int64_t index) {
  if (!setjmp(transfer->escape)) write_png(transfer, call, index);
}

bool encode_png_kernel(Call *call) {
  before_blocking();
  bool ok = codec_load(&library, call->status);
  for (int64_t i = 0; ok && i < call->out[0]->size; i++) {
    Transfer transfer = {call->status, "the PNG file cannot be written", .written.status = call->status};
    try_writing(&transfer, call, i);
    lib.png_destroy_write_struct(&transfer.png, &transfer.info);
    ok = text_finish(&transfer.written, (TF_TString *)call->out[0]->data + i);
  }
  return ok;
}
