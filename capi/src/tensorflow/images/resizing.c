// Resizes in which a new pixel is a weighted sum of several old ones, its taps, along one axis and then the other.
#include <math.h>

#include "ops.h"
#include "tensorflow/images/taps.h"

enum { CUBIC_TAPS = 4, CUBIC_PHASES = 1024 };

static int64_t weigh_area(const Ruler *ruler, int64_t pixel, int64_t taps, float *weights, const void *unused) {
  float start = (float)pixel * ruler->scale, end = (float)(pixel + 1) * ruler->scale;
  int64_t first = (int64_t)start;
  for (int64_t i = 0; i < taps; i++) {
    float covered = fminf((float)(first + i + 1), end) - fmaxf((float)(first + i), start);
    weights[i] = end > start ? fmaxf(covered, 0) / (end - start) : i == 0;
  }
  return first;
}

// Keys's kernel.
static double cubic(double distance, double a) {
  if (distance <= 1) return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
  return ((a * distance - 5 * a) * distance + 8 * a) * distance - 4 * a;
}

// TensorFlow rounds the phase. With half-pixel centers it has another kernel, and leaves out the taps past an edge.
static int64_t weigh_cubic(const Ruler *ruler, int64_t pixel, int64_t taps, float *weights, const void *unused) {
  float shift = ruler->half_pixel ? 0.5f : 0, at = ((float)pixel + shift) * ruler->scale - shift, total = 0;
  double phase = rintf((at - floorf(at)) * CUBIC_PHASES) / CUBIC_PHASES;
  int64_t first = (int64_t)floorf(at) - 1;
  for (int i = 0; i < CUBIC_TAPS; i++) {
    bool left_out = ruler->half_pixel && (first + i < 0 || first + i >= ruler->input);
    total += weights[i] = left_out ? 0 : (float)cubic(fabs(i - 1 - phase), ruler->half_pixel ? -0.5 : -0.75);
  }
  for (int i = 0; ruler->half_pixel && i < CUBIC_TAPS; i++) weights[i] /= total;
  return first;
}

static Tensor *resize_axis(Call *call, Tensor *images, int axis, const Ruler *ruler, Weigh *weigh) {
  int64_t taps = weigh == weigh_cubic ? CUBIC_TAPS : (int64_t)ceilf(ruler->scale) + 1;
  return resample_axis(call, images, axis, ruler, taps, weigh, NULL);
}

static bool resize(Call *call, Weigh *weigh) {
  Ruler rulers[2];
  if (!read_resize(call, rulers)) return false;
  // Whole rows are cheap to gather, so the columns are gathered while the rows are fewest.
  int first = rulers[0].output < rulers[0].input ? 0 : 1;
  Tensor *half_done = resize_axis(call, call->in[0], 1 + first, &rulers[first], weigh);
  return call_return(call, 0, resize_axis(call, half_done, 2 - first, &rulers[1 - first], weigh));
}

bool compose_resize_area(Call *call) { return resize(call, weigh_area); }
bool compose_resize_bicubic(Call *call) { return resize(call, weigh_cubic); }
