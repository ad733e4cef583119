// The part of libpng 1.6's binary interface that we use. The tests compare it with png.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct png_struct_def Png;
typedef struct png_info_def PngInfo;
typedef void PngReport(Png *png, const char *message);
typedef void PngTransfer(Png *png, uint8_t *data, size_t size);

// The bits of a color type.
enum { PNG_HAS_PALETTE = 1, PNG_HAS_COLOR = 2, PNG_HAS_ALPHA = 4 };
enum { PNG_TRANSPARENCY_CHUNK = 0x10, PNG_ALPHA_LAST = 1, PNG_SKIP_CHUNK = 1, PNG_QUIETLY = 1 };

#define LIBPNG_FUNCTIONS(F)                                                                                          \
  F(Png *, png_create_read_struct, const char *version, void *user, PngReport *error, PngReport *warning)            \
  F(Png *, png_create_write_struct, const char *version, void *user, PngReport *error, PngReport *warning)           \
  F(PngInfo *, png_create_info_struct, const Png *)                                                                  \
  F(void, png_destroy_read_struct, Png **, PngInfo **, PngInfo **)                                                   \
  F(void, png_destroy_write_struct, Png **, PngInfo **)                                                              \
  F(void *, png_get_error_ptr, const Png *)                                                                          \
  F(void, png_set_read_fn, Png *, void *user, PngTransfer *)                                                         \
  F(void, png_set_write_fn, Png *, void *user, PngTransfer *, void (*flush)(Png *))                                  \
  F(void, png_set_user_limits, Png *, uint32_t width, uint32_t height)                                               \
  F(void, png_set_keep_unknown_chunks, Png *, int keep, const uint8_t *names, int count)                             \
  F(void, png_read_info, Png *, PngInfo *)                                                                           \
  F(uint32_t, png_get_IHDR, const Png *, const PngInfo *, uint32_t *width, uint32_t *height, int *bits, int *color,  \
    int *, int *, int *)                                                                                             \
  F(uint32_t, png_get_valid, const Png *, const PngInfo *, uint32_t chunk)                                           \
  F(uint8_t, png_get_channels, const Png *, const PngInfo *)                                                         \
  F(size_t, png_get_rowbytes, const Png *, const PngInfo *)                                                          \
  F(void, png_set_tRNS_to_alpha, Png *)                                                                              \
  F(void, png_set_add_alpha, Png *, uint32_t alpha, int place)                                                       \
  F(void, png_set_strip_alpha, Png *)                                                                                \
  F(void, png_set_strip_16, Png *)                                                                                   \
  F(void, png_set_swap, Png *)                                                                                       \
  F(void, png_set_palette_to_rgb, Png *)                                                                             \
  F(void, png_set_expand_gray_1_2_4_to_8, Png *)                                                                     \
  F(void, png_set_gray_to_rgb, Png *)                                                                                \
  F(void, png_set_rgb_to_gray, Png *, int action, double red, double green)                                          \
  F(int, png_set_interlace_handling, Png *)                                                                          \
  F(void, png_read_update_info, Png *, PngInfo *)                                                                    \
  F(void, png_read_row, Png *, uint8_t *row, uint8_t *display)                                                       \
  F(void, png_read_end, Png *, PngInfo *)                                                                            \
  F(void, png_set_compression_level, Png *, int level)                                                               \
  F(void, png_set_compression_mem_level, Png *, int level)                                                           \
  F(void, png_set_IHDR, const Png *, PngInfo *, uint32_t width, uint32_t height, int bits, int color, int, int, int) \
  F(void, png_write_info, Png *, const PngInfo *)                                                                    \
  F(void, png_write_row, Png *, const uint8_t *row)                                                                  \
  F(void, png_write_end, Png *, PngInfo *)
