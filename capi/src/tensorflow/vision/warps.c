// Projective transforms of images. The arithmetic is TensorFlow's, in float32.
#include <math.h>

#include "ops.h"
#include "tensorflow/data/elements.h"

enum { IMAGES, TRANSFORMS, OUTPUT_SHAPE, FILL_VALUE };
enum { COEFFICIENTS = 8 };
// The initials of the values of fill_mode.
enum { CONSTANT = 'C', REFLECT = 'R', WRAP = 'W' };

bool warp_rule(Call *call) {
  Shape size;
  if (!expect_rank(call, IMAGES, 4) || !expect_rank(call, TRANSFORMS, 2)) return false;
  const int64_t *shape = call->in[IMAGES]->shape, count = call->in[TRANSFORMS]->shape[0] == 1 ? 1 : shape[0];
  return expect_shape(call, TRANSFORMS, 2, (int64_t[]){count, COEFFICIENTS}) &&
         expect_shape(call, OUTPUT_SHAPE, 1, &(int64_t){2}) && read_ints(call, OUTPUT_SHAPE, &size) &&
         (call->input_count <= FILL_VALUE || expect_rank(call, FILL_VALUE, 0)) &&
         call_output(call, 0, 4, (int64_t[]){shape[0], size.dims[0], size.dims[1], shape[3]});
}

static float brought_inside(float at, float length, char mode) {
  if (mode == CONSTANT || (at >= 0 && at <= length - 1)) return at;
  if (mode == REFLECT) {
    at = fmodf(at, 2 * length);
    at = at < -length ? at + 2 * length : at < 0 ? -at - 1 : at >= length ? 2 * length - at - 1 : at;
  }
  if (mode == WRAP) at += length * ((at < 0) - truncf(at / (length - 1)));
  return fminf(fmaxf(at, 0), length - 1);
}

// The index of a pixel's first channel, or -1 outside the image.
static int64_t locate(const Tensor *images, int64_t image, float y, float x) {
  const int64_t *shape = images->shape;
  if (!(y >= 0 && y < (double)shape[1] && x >= 0 && x < (double)shape[2])) return -1;
  return ((image * shape[1] + (int64_t)y) * shape[2] + (int64_t)x) * shape[3];
}

static double sample(const Tensor *images, int64_t pixel, int64_t channel, double fill) {
  if (pixel < 0) return fill;
  if (!dtype_is_float(images->dtype)) return (double)int_at(images, pixel + channel);
  return load_double(images->dtype, element_at(images, pixel + channel));
}

static void store_sample(Tensor *out, int64_t index, double value) {
  if (dtype_is_float(out->dtype)) return store_double(out->dtype, element_at(out, index), value);
  set_int(out, index, fabs(value) < 0x1p63 ? (int64_t)value : value > 0 ? INT64_MAX : INT64_MIN);
}

static void warp_pixel(const Call *call, int64_t image, float y, float x, bool blends, int64_t to) {
  const Tensor *images = call->in[IMAGES];
  double fill = call->input_count > FILL_VALUE ? *(const float *)call->in[FILL_VALUE]->data : 0;
  if (!dtype_is_float(images->dtype)) fill = trunc(fill);
  float top = blends ? floorf(y) : roundf(y), left = blends ? floorf(x) : roundf(x);
  blends &= isfinite(y) && isfinite(x);
  int64_t corners[4];
  for (int i = 0; i < 4; i++) corners[i] = locate(images, image, top + i / 2, left + i % 2);
  for (int64_t channel = 0; channel < images->shape[3]; channel++) {
    double value = sample(images, corners[0], channel, fill);
    if (blends) {
      float down = y - top, across = x - left;
      float upper = (1 - across) * (float)value + across * (float)sample(images, corners[1], channel, fill);
      float lower = (1 - across) * (float)sample(images, corners[2], channel, fill) +
                    across * (float)sample(images, corners[3], channel, fill);
      value = (1 - down) * upper + down * lower;
    }
    store_sample(call->out[0], to + channel, value);
  }
}

bool warp_kernel(Call *call) {
  const Tensor *transforms = call->in[TRANSFORMS];
  const int64_t *from = call->in[IMAGES]->shape, *shape = call->out[0]->shape;
  char mode = ATTR(call, fill_mode).text[0];
  bool blends = ATTR(call, interpolation).text[0] == 'B';
  for (int64_t image = 0, to = 0; image < shape[0]; image++) {
    const float *t = (const float *)transforms->data + (transforms->shape[0] > 1) * image * COEFFICIENTS;
    for (int64_t row = 0; row < shape[1]; row++) {
      for (int64_t column = 0; column < shape[2]; column++, to += shape[3]) {
        float depth = t[6] * column + t[7] * row + 1;
        float x = brought_inside((t[0] * column + t[1] * row + t[2]) / depth, from[2], mode);
        float y = brought_inside((t[3] * column + t[4] * row + t[5]) / depth, from[1], mode);
        warp_pixel(call, image, depth ? y : NAN, x, blends, to);
      }
    }
  }
  return true;
}
