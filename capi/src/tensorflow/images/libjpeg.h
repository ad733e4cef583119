// The part of libjpeg-turbo's binary interface that we use. The tests compare it with jpeglib.h. TurboJPEG, its simpler
// interface, is seldom installed, and before version 3 cannot crop, set a density or say where a file broke off.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { JPEG_GRAY = 1, JPEG_RGB = 2, JPEG_CMYK = 4 };
enum { JPEG_ACCURATE_DCT = 0, JPEG_FAST_DCT = 1 };
enum { JPEG_MESSAGE_BYTES = 200, JPEG_XMP_MARKER = 0xe1 };

// Its boolean, and with that each JpegLayout, is another on Windows.
#ifdef _WIN32
typedef uint8_t JpegBool;
#define JPEG_LAYOUT_62 {62, 600, 360, 504, 88, 258, 279, 280}
#define JPEG_LAYOUT_80 {80, 624, 360, 568, 104, 290, 315, 316}
#else
typedef int JpegBool;
#define JPEG_LAYOUT_62 {62, 632, 384, 520, 88, 264, 294, 296}
#define JPEG_LAYOUT_80 {80, 656, 388, 584, 104, 296, 330, 332}
#endif

typedef struct Jpeg Jpeg;

typedef struct {
  void (*error_exit)(Jpeg *);
  void (*emit_message)(Jpeg *, int level);
  void (*output_message)(Jpeg *);
  void (*format_message)(Jpeg *, char *message);
  char rest[136];
} JpegErrors;

typedef struct {
  void (*monitor)(Jpeg *);
  long counters[3];
} JpegProgress;

typedef struct {
  const uint8_t *next;
  size_t left;
  void (*begin)(Jpeg *);
  JpegBool (*refill)(Jpeg *);
  void (*skip)(Jpeg *, long count);
  JpegBool (*resync)(Jpeg *, int marker);
  void (*end)(Jpeg *);
} JpegSource;

typedef struct {
  uint8_t *next;
  size_t left;
  void (*begin)(Jpeg *);
  JpegBool (*drain)(Jpeg *);
  void (*end)(Jpeg *);
} JpegDestination;

typedef struct {
  int id, index, horizontal_sampling, vertical_sampling;
} JpegComponent;

// A compressor or a decompressor, as far as the versions agree. The fields after `color_space` are a decompressor's.
struct Jpeg {
  JpegErrors *errors;
  void *memory;
  JpegProgress *progress;
  void *user;
  JpegBool is_decompressor;
  int state;
  void *stream;  // a source or a destination
  unsigned width, height;
  int components, color_space, out_color_space;
  unsigned scale_numerator, scale_denominator;
  double gamma;
  JpegBool buffered, raw;
  int dct_method;
  JpegBool fancy_upsampling, smooths_blocks, quantizes;
  int dither_mode;
  JpegBool quantizes_twice;
  int wanted_colors;
  JpegBool enabled_quantizers[3];
  unsigned out_width, out_height;
  int out_color_components, out_components, best_rows, color_count;
  void *color_map;
  unsigned out_row;
  int scan;
  char rest[480];
};

// Where the versions differ: the sizes of their structs, and the offsets of the later fields.
typedef struct {
  int version;
  size_t decompressor_bytes, saw_adobe_marker;
  size_t compressor_bytes, components, optimize_coding, density_unit, x_and_y_density;
} JpegLayout;

#define LIBJPEG_FUNCTIONS(F)                                                         \
  F(JpegErrors *, jpeg_std_error, JpegErrors *)                                      \
  F(void, jpeg_CreateDecompress, Jpeg *, int version, size_t bytes)                  \
  F(void, jpeg_CreateCompress, Jpeg *, int version, size_t bytes)                    \
  F(void, jpeg_destroy, Jpeg *)                                                      \
  F(JpegBool, jpeg_resync_to_restart, Jpeg *, int marker)                            \
  F(int, jpeg_read_header, Jpeg *, int needs_image)                                  \
  F(void, jpeg_calc_output_dimensions, Jpeg *)                                       \
  F(JpegBool, jpeg_start_decompress, Jpeg *)                                         \
  F(void, jpeg_crop_scanline, Jpeg *, unsigned *left, unsigned *width)               \
  F(unsigned, jpeg_skip_scanlines, Jpeg *, unsigned count)                           \
  F(unsigned, jpeg_read_scanlines, Jpeg *, uint8_t **rows, unsigned count)           \
  F(void, jpeg_set_defaults, Jpeg *)                                                 \
  F(void, jpeg_set_quality, Jpeg *, int quality, int baseline)                       \
  F(void, jpeg_simple_progression, Jpeg *)                                           \
  F(void, jpeg_start_compress, Jpeg *, int all_tables)                               \
  F(void, jpeg_write_marker, Jpeg *, int marker, const uint8_t *data, unsigned size) \
  F(unsigned, jpeg_write_scanlines, Jpeg *, uint8_t **rows, unsigned count)          \
  F(void, jpeg_finish_compress, Jpeg *)
