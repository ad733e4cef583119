// JPEG files, through libjpeg-turbo.
#include <inttypes.h>
#include <setjmp.h>

#include "base/blocking.h"
#include "core/text.h"
#include "ops.h"
#include "tensorflow/images/codec_library.h"
#include "tensorflow/images/decoding.h"
#include "tensorflow/images/libjpeg.h"

static struct {
  LIBJPEG_FUNCTIONS(CODEC_POINTER)
} lib;
static CodecLibrary library = {{LIBRARY_FILES("jpeg", "62"), LIBRARY_FILES("jpeg", "8")},
                               "libjpeg62-turbo (or libjpeg-turbo8, or libjpeg-turbo)",
                               LIBJPEG_FUNCTIONS(CODEC_NAME),
                               .table = &lib};

// Each scan of a progressive file costs a pass over the image, and may take only a few bytes. Encoders write about ten.
enum { MAX_SCANS = 500 };

// The reading or writing of one file. A failure sets the status, and jumps to `escape`.
typedef struct {
  Jpeg jpeg;
  Call *call;
  const JpegLayout *layout;
  JpegErrors errors;
  jmp_buf escape;

  Decoding *decoding;
  JpegSource source;
  JpegProgress progress;
  bool is_truncated;

  JpegDestination destination;
  Text written;
  uint8_t block[4096];
} Transfer;

#define LATER_FIELD(transfer, Type, name) ((Type *)((char *)&(transfer)->jpeg + (transfer)->layout->name))

static void on_error(Jpeg *jpeg) {
  Transfer *transfer = jpeg->user;
  char message[JPEG_MESSAGE_BYTES];
  jpeg->errors->format_message(jpeg, message);
  invalid(transfer->call->status, "the JPEG file cannot be %s: %s", jpeg->is_decompressor ? "read" : "written",
          transfer->is_truncated ? "it is truncated" : message);
  longjmp(transfer->escape, 1);
}

static void do_nothing(Jpeg *jpeg) {}

static bool try_work(Transfer *transfer, bool (*work)(Transfer *)) {
  if (setjmp(transfer->escape)) return false;
  return work(transfer);
}

static bool run_transfer(Transfer *transfer, bool (*work)(Transfer *)) {
  static const JpegLayout layouts[] = {JPEG_LAYOUT_62, JPEG_LAYOUT_80};
  if (!codec_load(&library, transfer->call->status)) return false;
  transfer->layout = &layouts[strchr(library.loaded, '8') != NULL];
  transfer->jpeg = (Jpeg){lib.jpeg_std_error(&transfer->errors), .user = transfer};
  transfer->errors.error_exit = on_error, transfer->errors.output_message = do_nothing;
  bool ok = try_work(transfer, work);
  lib.jpeg_destroy(&transfer->jpeg);
  return ok;
}

// The whole file was given at the start, so all that is left to give is the marker of its end.
static JpegBool refill(Jpeg *jpeg) {
  static const uint8_t end[] = {0xff, 0xd9};
  Transfer *transfer = jpeg->user;
  transfer->source.next = end, transfer->source.left = sizeof end;
  return transfer->is_truncated = true;
}

static void skip(Jpeg *jpeg, long count) {
  JpegSource *source = jpeg->stream;
  size_t skipped = min_i64(max_i64(count, 0), source->left);
  source->next += skipped, source->left -= skipped;
}

static void limit_scans(Jpeg *jpeg) {
  Transfer *transfer = jpeg->user;
  if (jpeg->scan <= MAX_SCANS) return;
  invalid(transfer->call->status, "the JPEG file is over the limit of %d scans", MAX_SCANS);
  longjmp(transfer->escape, 1);
}

static bool read_header(Transfer *transfer) {
  Jpeg *jpeg = &transfer->jpeg;
  FileBytes file = transfer->decoding->file;
  lib.jpeg_CreateDecompress(jpeg, transfer->layout->version, transfer->layout->decompressor_bytes);
  transfer->source =
      (JpegSource){file.data, file.size, do_nothing, refill, skip, lib.jpeg_resync_to_restart, do_nothing};
  transfer->progress.monitor = limit_scans;
  jpeg->stream = &transfer->source, jpeg->progress = &transfer->progress;
  lib.jpeg_read_header(jpeg, true);
  return true;
}

bool jpeg_shape_rule(Call *call) { return expect_rank(call, 0, 0) && call_output(call, 0, 1, (int64_t[]){3}); }

bool jpeg_shape_kernel(Call *call) {
  Transfer transfer = {.call = call, .decoding = &(Decoding){0}};
  if (!read_contents(call, &transfer.decoding->file) || !run_transfer(&transfer, read_header)) return false;
  Tensor *shape = call->out[0];
  const int64_t dims[] = {transfer.jpeg.height, transfer.jpeg.width, transfer.jpeg.components};
  for (int i = 0; i < 3; i++) {
    if (shape->dtype == TF_INT32) ((int32_t *)shape->data)[i] = (int32_t)dims[i];
    if (shape->dtype == TF_INT64) ((int64_t *)shape->data)[i] = dims[i];
  }
  return true;
}

typedef struct {
  int64_t ratio;
  bool fancy, accurate, recovers;
  double least_fraction;
} Options;

// The ops that have none of these attributes take DecodeJpeg's defaults.
static Options options_of(Call *call) {
  if (op_find_attr(call->op, "ratio") == NO_ATTR) return (Options){.ratio = 1, .fancy = true, .least_fraction = 1};
  return (Options){ATTR(call, ratio).i, ATTR(call, fancy_upscaling).i,
                   strcmp(ATTR(call, dct_method).text, "INTEGER_ACCURATE") == 0, ATTR(call, try_recover_truncated).i,
                   ATTR(call, acceptable_fraction).f};
}

typedef struct {
  int64_t top, left, height, width;
} Window;

static bool read_window(Call *call, int64_t height, int64_t width, Window *window) {
  *window = (Window){0, 0, height, width};
  if (call->input_count == 1) return true;
  if (!expect_shape(call, 1, 1, (int64_t[]){4})) return false;
  const int32_t *given = (const int32_t *)call->in[1]->data;
  *window = (Window){given[0], given[1], given[2], given[3]};
  return (window->top >= 0 && window->left >= 0 && window->height > 0 && window->width > 0 &&
          window->top + window->height <= height && window->left + window->width <= width) ||
         invalid(call->status,
                 "crop_window [%d, %d, %d, %d] is empty, or not within the image of %" PRId64 " by %" PRId64, given[0],
                 given[1], given[2], given[3], height, width);
}

// Adobe's programs store the inks inverted.
static void inks_to_rgb(const uint8_t *inks, int64_t width, bool inverted, uint8_t *rgb) {
  int flip = inverted ? 0 : UINT8_MAX;
  for (int64_t x = 0; x < width; x++, inks += 4) {
    for (int i = 0; i < 3; i++) *rgb++ = (uint8_t)((inks[i] ^ flip) * (inks[3] ^ flip) / UINT8_MAX);
  }
}

static bool read_rows(Transfer *transfer, const Options *options, Window window, int channels) {
  Jpeg *jpeg = &transfer->jpeg;
  uint8_t *pixels = allocate_pixels(transfer->decoding, 1, window.height, window.width, channels);
  if (!pixels) return false;
  lib.jpeg_start_decompress(jpeg);
  unsigned left = window.left, width = window.width;
  if (width < jpeg->out_width) lib.jpeg_crop_scanline(jpeg, &left, &width);  // which moves `left` to a block's edge
  if (window.top > 0) lib.jpeg_skip_scanlines(jpeg, window.top);
  uint8_t *row = frame_array(transfer->call->frame, width, jpeg->out_components);
  if (!row) return false;
  const uint8_t *wanted = row + (window.left - left) * jpeg->out_components;
  int64_t row_bytes = window.width * channels, y = 0;
  for (; y < window.height; y++, pixels += row_bytes) {
    if (!lib.jpeg_read_scanlines(jpeg, &row, 1) || (transfer->is_truncated && !options->recovers)) break;
    if (jpeg->out_color_space == JPEG_CMYK) {
      inks_to_rgb(wanted, window.width, *LATER_FIELD(transfer, JpegBool, saw_adobe_marker), pixels);
    } else {
      memcpy(pixels, wanted, row_bytes);
    }
  }
  if (y < window.height && !((double)y / (double)window.height >= options->least_fraction)) {
    return invalid(transfer->call->status, "the JPEG file is truncated: it has %" PRId64 " rows of %" PRId64, y,
                   window.height);
  }
  memset(pixels, 0, (window.height - y) * row_bytes);
  return true;
}

static bool read_image(Transfer *transfer) {
  Jpeg *jpeg = &transfer->jpeg;
  Status *status = transfer->call->status;
  Options options = options_of(transfer->call);
  if (options.ratio != 1 && options.ratio != 2 && options.ratio != 4 && options.ratio != 8) {
    return invalid(status, "ratio must be 1, 2, 4 or 8, but is %" PRId64, options.ratio);
  }
  if (!read_header(transfer) || !check_image_size(status, 1, jpeg->height, jpeg->width)) return false;
  int channels = transfer->decoding->channels ? transfer->decoding->channels : (int)min_i64(jpeg->components, 3);
  if (channels != 1 && channels != 3) return invalid(status, "a JPEG file gives 1 or 3 channels, and not %d", channels);
  jpeg->out_color_space = channels == 1 ? JPEG_GRAY : jpeg->components == 4 ? JPEG_CMYK : JPEG_RGB;
  jpeg->scale_numerator = 1, jpeg->scale_denominator = options.ratio;
  jpeg->fancy_upsampling = options.fancy;
  jpeg->dct_method = options.accurate ? JPEG_ACCURATE_DCT : JPEG_FAST_DCT;
  lib.jpeg_calc_output_dimensions(jpeg);
  Window window;
  return read_window(transfer->call, jpeg->out_height, jpeg->out_width, &window) &&
         read_rows(transfer, &options, window, channels);
}

bool decode_jpeg(Decoding *decoding) {
  return run_transfer(&(Transfer){.call = decoding->call, .decoding = decoding}, read_image);
}

static const char XMP_NAMESPACE[] = "http://ns.adobe.com/xap/1.0/";
enum { MAX_XMP_BYTES = 65533 - sizeof XMP_NAMESPACE };

static bool check_range(Call *call, const char *name, int64_t value, int least, int most) {
  return (value >= least && value <= most) ||
         invalid(call->status, "%s must be from %d to %d, but is %" PRId64, name, least, most, value);
}

bool encode_jpeg_rule(Call *call) {
  if (!expect_rank(call, 0, 3)) return false;
  const int64_t *shape = call->in[0]->shape;
  const char *format = ATTR(call, format).text, *implied = shape[2] == 1 ? "grayscale" : "rgb";
  if (shape[2] != 1 && shape[2] != 3) {
    return invalid(call->status, "image must have 1 or 3 channels, but has %" PRId64, shape[2]);
  }
  if (*format && strcmp(format, implied) != 0) {
    return invalid(call->status, "format is '%s', but image has %" PRId64 " channel(s)", format, shape[2]);
  }
  return check_image_size(call->status, 1, shape[0], shape[1]) &&
         check_range(call, "quality", ATTR(call, quality).i, 0, 100) &&
         check_range(call, "x_density", ATTR(call, x_density).i, 0, UINT16_MAX) &&
         check_range(call, "y_density", ATTR(call, y_density).i, 0, UINT16_MAX) &&
         check_range(call, "the length of xmp_metadata", ATTR(call, xmp_metadata).count, 0, MAX_XMP_BYTES) &&
         call_output(call, 0, 0, NULL);
}

static void begin_block(Jpeg *jpeg) {
  Transfer *transfer = jpeg->user;
  transfer->destination.next = transfer->block, transfer->destination.left = sizeof transfer->block;
}

static JpegBool drain_block(Jpeg *jpeg) {
  Transfer *transfer = jpeg->user;
  text_append(&transfer->written, (const char *)transfer->block, sizeof transfer->block);
  begin_block(jpeg);
  return true;
}

static void end_block(Jpeg *jpeg) {
  Transfer *transfer = jpeg->user;
  text_append(&transfer->written, (const char *)transfer->block, sizeof transfer->block - transfer->destination.left);
}

static void set_compression(Transfer *transfer) {
  Call *call = transfer->call;
  lib.jpeg_set_defaults(&transfer->jpeg);
  lib.jpeg_set_quality(&transfer->jpeg, (int)ATTR(call, quality).i, true);
  if (ATTR(call, progressive).i) lib.jpeg_simple_progression(&transfer->jpeg);
  *LATER_FIELD(transfer, JpegBool, optimize_coding) = ATTR(call, optimize_size).i;
  *LATER_FIELD(transfer, uint8_t, density_unit) = strcmp(ATTR(call, density_unit).text, "in") == 0 ? 1 : 2;
  uint16_t *density = LATER_FIELD(transfer, uint16_t, x_and_y_density);
  density[0] = ATTR(call, x_density).i, density[1] = ATTR(call, y_density).i;
  // Sampling is relative, and by default only the luminance has more than 1.
  JpegComponent *luminance = *LATER_FIELD(transfer, JpegComponent *, components);
  if (!ATTR(call, chroma_downsampling).i) luminance->horizontal_sampling = luminance->vertical_sampling = 1;
}

static bool write_metadata(Transfer *transfer) {
  const Attr *xmp = &ATTR(transfer->call, xmp_metadata);
  if (xmp->count == 0) return true;
  uint8_t *marker = frame_array(transfer->call->frame, sizeof XMP_NAMESPACE + xmp->count, 1);
  if (!marker) return false;
  memcpy(marker, XMP_NAMESPACE, sizeof XMP_NAMESPACE);
  memcpy(marker + sizeof XMP_NAMESPACE, xmp->text, xmp->count);
  lib.jpeg_write_marker(&transfer->jpeg, JPEG_XMP_MARKER, marker, sizeof XMP_NAMESPACE + xmp->count);
  return true;
}

static bool write_image(Transfer *transfer) {
  Jpeg *jpeg = &transfer->jpeg;
  const Tensor *image = transfer->call->in[0];
  lib.jpeg_CreateCompress(jpeg, transfer->layout->version, transfer->layout->compressor_bytes);
  transfer->destination = (JpegDestination){.begin = begin_block, drain_block, end_block};
  jpeg->stream = &transfer->destination;
  jpeg->height = image->shape[0], jpeg->width = image->shape[1], jpeg->components = image->shape[2];
  jpeg->color_space = jpeg->components == 1 ? JPEG_GRAY : JPEG_RGB;
  set_compression(transfer);
  lib.jpeg_start_compress(jpeg, true);
  if (!write_metadata(transfer)) return false;
  for (int64_t y = 0; y < image->shape[0]; y++) {
    lib.jpeg_write_scanlines(jpeg, &(uint8_t *){(uint8_t *)image->data + y * image->shape[1] * image->shape[2]}, 1);
  }
  lib.jpeg_finish_compress(jpeg);
  return true;
}

bool encode_jpeg_kernel(Call *call) {
  before_blocking();
  Transfer transfer = {.call = call, .written.status = call->status};
  run_transfer(&transfer, write_image);
  return text_finish(&transfer.written, (TF_TString *)call->out[0]->data);
}
