// GIF files, through giflib. One pass measures the frames, and a second draws them. As in TensorFlow, the canvas has
// the greatest height and width of any frame, and each frame is drawn over the one before, whatever its disposal mode.
#include "tensorflow/images/codec_library.h"
#include "tensorflow/images/decoding.h"
#include "tensorflow/images/giflib.h"

static struct {
  GIFLIB_FUNCTIONS(CODEC_POINTER)
} lib;
static CodecLibrary library = {
    {LIBRARY_FILES("gif", "7")}, "libgif7 (or giflib)", GIFLIB_FUNCTIONS(CODEC_NAME), .table = &lib};

enum { OPAQUE = -1 };

typedef struct {
  Decoding *decoding;
  Status *status;
  GifFile *gif;
  FileBytes unread;
  bool is_truncated;
  int transparent;  // the index that the next frame leaves undrawn
  int64_t frames, height, width;
  uint8_t *pixels, *indices;
} Animation;

static int read_bytes(GifFile *gif, uint8_t *to, int count) {
  Animation *animation = gif->user;
  const uint8_t *from = take_bytes(&animation->unread, count);
  animation->is_truncated |= !from;
  return from ? (memcpy(to, from, count), count) : 0;
}

static bool refuse(Animation *animation, int error) {
  if (animation->is_truncated) return invalid(animation->status, "the GIF file is truncated");
  const char *reason = lib.GifErrorString(error);
  return invalid(animation->status, "the GIF file is corrupt: %s", reason ? reason : "a frame is malformed");
}

static bool checked(Animation *animation, int succeeded) {
  return succeeded || refuse(animation, animation->gif->error);
}

// A block is its length and then its bytes. Those of a control extension are flags, a delay and the transparent index.
static bool read_extension(Animation *animation) {
  int code;
  uint8_t *block;
  bool ok = checked(animation, lib.DGifGetExtension(animation->gif, &code, &block));
  if (ok && block && code == GIF_CONTROL_EXTENSION && block[0] == 4) {
    animation->transparent = block[1] & 1 ? block[4] : OPAQUE;
  }
  while (ok && block) ok = checked(animation, lib.DGifGetExtensionNext(animation->gif, &block));
  return ok;
}

static bool measure_frame(Animation *animation) {
  const GifFrame *frame = &animation->gif->frame;
  animation->height = max_i64(animation->height, frame->height);
  animation->width = max_i64(animation->width, frame->width);
  int64_t kept = animation->decoding->first_frame_only ? 1 : animation->frames + 1;
  if (!check_image_size(animation->status, 1, frame->height, frame->width) ||
      !check_image_size(animation->status, kept, animation->height, animation->width)) {
    return false;
  }
  uint8_t *block;
  do {
    if (!checked(animation, lib.DGifGetCodeNext(animation->gif, &block))) return false;
  } while (block);
  return true;
}

static bool draw_row(Animation *animation, const GifPalette *palette, uint8_t *canvas, int64_t y) {
  const GifFrame *frame = &animation->gif->frame;
  if (!checked(animation, lib.DGifGetLine(animation->gif, animation->indices, frame->width))) return false;
  int64_t visible = y < animation->height ? min_i64(frame->width, animation->width - frame->left) : 0;
  for (int64_t x = 0; x < visible; x++) {
    int index = animation->indices[x];
    if (index == animation->transparent) continue;
    if (index >= palette->count) {
      return invalid(animation->status, "the GIF file is corrupt: it uses color %d of %d", index, palette->count);
    }
    memcpy(canvas + 3 * (y * animation->width + frame->left + x), palette->colors[index], 3);
  }
  return true;
}

static bool draw_frame(Animation *animation) {
  static const struct {
    int first, step;
  } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
  const GifFrame *frame = &animation->gif->frame;
  const GifPalette *palette = frame->palette ? frame->palette : animation->gif->palette;
  if (!palette) return invalid(animation->status, "the GIF file is corrupt: a frame has no palette");
  int64_t bytes = 3 * animation->height * animation->width;
  uint8_t *canvas = animation->pixels + animation->frames * bytes;
  animation->frames ? memcpy(canvas, canvas - bytes, bytes) : memset(canvas, 0, bytes);
  for (int pass = frame->interlaced; pass < (frame->interlaced ? COUNT_OF(passes) : 1); pass++) {
    for (int y = passes[pass].first; y < frame->height; y += passes[pass].step) {
      if (!draw_row(animation, palette, canvas, frame->top + y)) return false;
    }
  }
  return true;
}

// The file may end without its last record.
static bool visit_frames(Animation *animation, int64_t most, bool (*visit)(Animation *)) {
  int error = 0, record = 0;
  animation->unread = animation->decoding->file, animation->frames = 0, animation->transparent = OPAQUE;
  GifFile *gif = animation->gif = lib.DGifOpen(animation, read_bytes, &error);
  if (!gif) return refuse(animation, error);
  bool ok = true;
  while (ok && animation->frames < most && record != GIF_LAST_RECORD && animation->unread.size > 0) {
    ok = checked(animation, lib.DGifGetRecordType(gif, &record));
    if (ok && record == GIF_EXTENSION_RECORD) ok = read_extension(animation);
    if (ok && record == GIF_IMAGE_RECORD) {
      ok = checked(animation, lib.DGifGetImageHeader(gif)) && (!animation->is_truncated || refuse(animation, 0)) &&
           visit(animation);
      animation->frames++, animation->transparent = OPAQUE;
    }
  }
  lib.DGifCloseFile(gif, &error);
  return ok && (animation->frames > 0 || invalid(animation->status, "the GIF file is truncated, or has no frame"));
}

bool decode_gif(Decoding *decoding) {
  Animation animation = {decoding, .status = decoding->call->status};
  if (decoding->channels != 0 && decoding->channels != 3) {
    return invalid(animation.status, "channels must be 0 or 3 for a GIF file, but is %d", decoding->channels);
  }
  if (!codec_load(&library, animation.status) || !visit_frames(&animation, INT64_MAX, measure_frame)) return false;
  int64_t frames = decoding->first_frame_only ? 1 : animation.frames;
  return (animation.pixels = allocate_pixels(decoding, frames, animation.height, animation.width, 3)) &&
         (animation.indices = frame_array(decoding->call->frame, animation.width, 1)) &&
         visit_frames(&animation, frames, draw_frame);
}
