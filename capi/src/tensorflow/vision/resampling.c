// ScaleAndTranslate: a separable filter, applied along the rows and then the columns.
#include <float.h>
#include <math.h>
#include <string.h>

#include "ops.h"
#include "tensorflow/images/taps.h"

typedef struct {
  const char *name;
  float radius;
  double (*weight)(double distance, double radius);  // for a distance up to the radius
} Filter;

static double sinc(double x) { return x ? sin(M_PI * x) / (M_PI * x) : 1; }
static double lanczos(double x, double radius) { return sinc(x) * sinc(x / radius); }
static double gaussian(double x, double radius) { return x < radius ? exp(-4.5 * x * x / (radius * radius)) : 0; }
static double box(double x, double radius) { return x < radius ? 1 : 0.5; }
static double triangle(double x, double radius) { return radius - x; }

// Mitchell and Netravali's family, times six.
static double spline(double x, double b, double c) {
  if (x < 1) return ((12 - 9 * b - 6 * c) * x + 12 * b + 6 * c - 18) * x * x + 6 - 2 * b;
  return (2 - x) * (2 - x) * (b * (2 - x) + 6 * c * (1 - x));
}
static double keys(double x, double radius) { return spline(x, 0, 0.5); }
static double mitchell(double x, double radius) { return spline(x, 1. / 3, 1. / 3); }

static const Filter filters[] = {
    {"lanczos1", 1, lanczos}, {"lanczos3", 3, lanczos},  {"lanczos5", 5, lanczos}, {"gaussian", 1.5, gaussian},
    {"box", 0.5, box},        {"triangle", 1, triangle}, {"keyscubic", 2, keys},   {"mitchellcubic", 2, mitchell},
};

// A filter, stretched by `width`, whose centres lie `step` apart.
typedef struct {
  const Filter *filter;
  float step, width, translation;
} Sweep;

static int64_t weigh_filtered(const Ruler *ruler, int64_t pixel, int64_t taps, float *weights, const void *arg) {
  const Sweep *sweep = arg;
  float radius = sweep->filter->radius, total = 0;
  float center = ((float)pixel + 0.5f) * sweep->step - sweep->step * sweep->translation;
  bool is_inside = center >= 0 && center <= (float)ruler->input;
  int64_t first = (int64_t)fmin(fmax(ceilf(center - radius * sweep->width - 0.5f), 0), ruler->input - taps);
  for (int64_t i = 0; i < taps; i++) {
    float distance = fabsf(((float)(first + i) + 0.5f - center) * (1 / sweep->width));
    total += weights[i] = is_inside && distance <= radius ? sweep->filter->weight(distance, radius) : 0;
  }
  for (int64_t i = 0; i < taps; i++) weights[i] = fabsf(total) >= FLT_MIN ? weights[i] / total : 0;
  return first;
}

static Tensor *resampled(Call *call, Tensor *images, int axis, const Ruler *ruler, float scale, float translation) {
  Sweep sweep = {filters, 1 / scale, ATTR(call, antialias).i ? fmaxf(1 / scale, 1) : 1, translation};
  while (strcmp(sweep.filter->name, ATTR(call, kernel_type).text) != 0) sweep.filter++;
  int64_t taps = (int64_t)fmin(2 * ceilf(sweep.filter->radius * sweep.width) + 1, ruler->input);
  return resample_axis(call, images, axis, ruler, taps, weigh_filtered, &sweep);
}

// The number of taps depends on the scale, so it is read here.
bool scale_and_translate_compose(Call *call) {
  Ruler rulers[2];
  if (!read_resize(call, rulers) || !expect_shape(call, 2, 1, &(int64_t){2}) ||
      !expect_shape(call, 3, 1, &(int64_t){2}))
    return false;
  Tensor *scales = frame_readable(call->frame, call->in[2]), *shifts = frame_readable(call->frame, call->in[3]);
  Tensor *images = scales && shifts ? call->in[0] : NULL;
  for (int i = 0; images && i < 2; i++) {
    float scale = ((const float *)scales->data)[i];
    if (!(scale > 0)) return invalid(call->status, "scale must be positive, not %g", scale);
    images = resampled(call, images, 1 + i, &rulers[i], scale, ((const float *)shifts->data)[i]);
  }
  return call_return(call, 0, images);
}
