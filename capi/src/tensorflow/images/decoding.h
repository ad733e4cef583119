// What the decoders of each format share. A decoder reads its file's header, asks for the pixels, and fills them.
#pragma once

#include "tensorflow/images/file_bytes.h"

// In all the frames of a file, as it stores them.
enum { MAX_IMAGE_PIXELS = 1 << 28 };

typedef struct {
  Call *call;
  FileBytes file;
  int channels;           // that the caller wants, or 0 for the file's own
  bool first_frame_only;  // of an animation
  bool has_frame_axis;    // in the output
  int sample_bytes;       // of what the decoder writes: 1, or 2 if it sets that
} Decoding;

bool check_image_size(Status *status, int64_t frames, int64_t height, int64_t width);
// Checks the size, and allocates the output. The decoder writes its samples densely from the start of this memory.
uint8_t *allocate_pixels(Decoding *decoding, int64_t frames, int64_t height, int64_t width, int channels);

bool decode_bmp(Decoding *decoding);
bool decode_gif(Decoding *decoding);
bool decode_jpeg(Decoding *decoding);
bool decode_png(Decoding *decoding);
