// Changes of color, as compositions. Red, green and blue lie along the last axis, and a hue is in full turns.
#include "ops/arrays/slices.h"
#include "tensorflow/ops/helpers.h"

typedef struct {
  Tensor *hue, *most, *range;  // the largest channel, and how far below it the smallest is
} Color;

static Tensor *channel(Frame *frame, Tensor *pixels, int index) {
  return pixels ? slice_axis(frame, pixels, pixels->rank - 1, (IndexItem){index, ITEM_INTEGER, 0}) : NULL;
}

static Tensor *read_pixels(Call *call) {
  Tensor *images = call->in[0];
  if (images->rank > 0 && images->shape[images->rank - 1] == 3) return widened(call->frame, images);
  invalid(call->status, "images must have 3 channels, but have shape %s", SHAPE_OF(images));
  return NULL;
}

static Tensor *read_amount(Call *call, const Tensor *like) {
  return like && expect_rank(call, 1, 0) ? converted_to(call->frame, call->in[1], like->dtype) : NULL;
}

static bool return_images(Call *call, Tensor *images) {
  return call_return(call, 0, converted_to(call->frame, images, call->in[0]->dtype));
}

static Tensor *clipped_to_unit(Frame *frame, Tensor *x) {
  return op_ClipByValue(frame, x, frame_scalar_like(frame, x, 0), frame_scalar_like(frame, x, 1));
}

static Color color_of(Frame *frame, Tensor *pixels) {
  Tensor *rgb[] = {channel(frame, pixels, 0), channel(frame, pixels, 1), channel(frame, pixels, 2)};
  Tensor *least = op_Minimum(frame, op_Minimum(frame, rgb[0], rgb[1]), rgb[2]);
  Tensor *most = op_Maximum(frame, op_Maximum(frame, rgb[0], rgb[1]), rgb[2]);
  Tensor *range = op_Sub(frame, most, least), *sixths = NULL;
  // The hue is within a sixth of a turn of that of the first channel that is largest.
  for (int i = 2; i >= 0; i--) {
    Tensor *lean = op_DivNoNan(frame, op_Sub(frame, rgb[(i + 1) % 3], rgb[(i + 2) % 3]), range);
    Tensor *near = op_AddV2(frame, lean, frame_scalar_like(frame, lean, 2 * i));
    sixths = sixths ? op_SelectV2(frame, op_GreaterEqual(frame, rgb[i], most), near, sixths) : near;
  }
  Tensor *six = frame_scalar_like(frame, sixths, 6);
  return (Color){op_RealDiv(frame, op_FloorMod(frame, sixths, six), six), most, range};
}

static Tensor *pixels_of(Frame *frame, Color color) {
  Tensor *sixths = op_Mul(frame, color.hue, frame_scalar_like(frame, color.hue, 6)), *rgb[3];
  for (int i = 0; i < 3; i++) {
    // Green and blue peak at 2 and 4 sixths. Red peaks at both ends, so it is measured from its trough.
    Tensor *distance = op_Abs(frame, op_Sub(frame, sixths, frame_scalar_like(frame, sixths, i ? 2 * i : 3)));
    Tensor *lack = i ? op_Sub(frame, distance, frame_scalar_like(frame, sixths, 1))
                     : op_Sub(frame, frame_scalar_like(frame, sixths, 2), distance);
    rgb[i] = op_Sub(frame, color.most, op_Mul(frame, color.range, clipped_to_unit(frame, lack)));
  }
  return op_Pack(frame, rgb, 3, -1);
}

static Tensor *saturation_of(Frame *frame, Color color) {
  return op_DivNoNan(frame, color.range, op_Relu(frame, color.most));
}

static Tensor *pixels_of_hsv(Frame *frame, Tensor *hue, Tensor *saturation, Tensor *value) {
  Tensor *brightest = pixels_of(frame, (Color){hue, frame_scalar_like(frame, value, 1), saturation});
  return op_Mul(frame, brightest, op_ExpandDims(frame, value, frame_int(frame, -1)));
}

bool rgb_to_hsv_compose(Call *call) {
  Frame *frame = call->frame;
  Color color = color_of(frame, read_pixels(call));
  return return_images(call, op_Pack(frame, (Tensor *[]){color.hue, saturation_of(frame, color), color.most}, 3, -1));
}

bool hsv_to_rgb_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *hsv = read_pixels(call), *hue = channel(frame, hsv, 0), *saturation = channel(frame, hsv, 1);
  return return_images(call, pixels_of_hsv(frame, hue, saturation, channel(frame, hsv, 2)));
}

bool adjust_hue_compose(Call *call) {
  Frame *frame = call->frame;
  Color color = color_of(frame, read_pixels(call));
  Tensor *turned = op_AddV2(frame, color.hue, read_amount(call, color.hue));
  color.hue = op_FloorMod(frame, turned, frame_scalar_like(frame, turned, 1));
  return return_images(call, pixels_of(frame, color));
}

bool adjust_saturation_compose(Call *call) {
  Frame *frame = call->frame;
  Color color = color_of(frame, read_pixels(call));
  Tensor *scale = read_amount(call, color.hue);
  Tensor *saturation = clipped_to_unit(frame, op_Mul(frame, saturation_of(frame, color), scale));
  return return_images(call, pixels_of_hsv(frame, color.hue, saturation, color.most));
}

bool adjust_contrast_compose(Call *call) {
  Frame *frame = call->frame;
  if (!expect_min_rank(call, 0, 3)) return false;
  Tensor *images = widened(frame, call->in[0]), *factor = read_amount(call, images);
  Tensor *mean = op_Mean(frame, images, frame_ints(frame, (int64_t[]){-3, -2}, 2), true);
  return return_images(call, op_AddV2(frame, op_Mul(frame, op_Sub(frame, images, mean), factor), mean));
}
