// The part of giflib's binary interface that we use. The tests compare it with gif_lib.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GIF_IMAGE_RECORD = 2, GIF_EXTENSION_RECORD = 3, GIF_LAST_RECORD = 4, GIF_CONTROL_EXTENSION = 0xf9 };

typedef struct {
  int count, bits;
  bool sorted;
  uint8_t (*colors)[3];
} GifPalette;

typedef struct {
  int left, top, width, height;
  bool interlaced;
  GifPalette *palette;
} GifFrame;

typedef struct {
  int width, height, resolution, background;
  uint8_t aspect;
  GifPalette *palette;
  int frame_count;
  GifFrame frame;
  void *saved_frames;
  int extension_count;
  void *extensions;
  int error;
  void *user;
} GifFile;

#define GIFLIB_FUNCTIONS(F)                                                              \
  F(GifFile *, DGifOpen, void *user, int (*read)(GifFile *, uint8_t *, int), int *error) \
  F(int, DGifCloseFile, GifFile *, int *error)                                           \
  F(int, DGifGetRecordType, GifFile *, int *type)                                        \
  F(int, DGifGetImageHeader, GifFile *)                                                  \
  F(int, DGifGetLine, GifFile *, uint8_t *indices, int count)                            \
  F(int, DGifGetCodeNext, GifFile *, uint8_t **block)                                    \
  F(int, DGifGetExtension, GifFile *, int *code, uint8_t **block)                        \
  F(int, DGifGetExtensionNext, GifFile *, uint8_t **block)                               \
  F(const char *, GifErrorString, int error)
