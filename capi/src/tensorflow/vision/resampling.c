// ScaleAndTranslate: a separable filter, applied along the rows and then the columns.
#include <float.h>
#include <math.h>
#include <string.h>

#include "ops/nn/image.h"
#include "tensorflow/ops/helpers.h"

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

static Tensor *resampled(Call *call, Tensor *images, int axis, const Ruler *ruler, float scale, float translation) {
  Frame *frame = call->frame;
  const Filter *filter = filters;
  while (strcmp(filter->name, ATTR(call, kernel_type).text) != 0) filter++;
  float step = 1 / scale, width = ATTR(call, antialias).i ? fmaxf(step, 1) : 1, reach = filter->radius * width;
  int64_t taps = (int64_t)fmin(2 * ceilf(reach) + 1, ruler->input), shape[] = {ruler->output, taps, 1, 1};
  Tensor *places = host_tensor(call, TF_INT64, 2, shape), *weights = host_tensor(call, TF_FLOAT, 5 - axis, shape);
  if (!weights) return NULL;
  for (int64_t pixel = 0; pixel < ruler->output; pixel++) {
    float center = ((float)pixel + 0.5f) * step - step * translation, total = 0;
    float *weight = (float *)weights->data + pixel * taps;
    bool is_inside = center >= 0 && center <= (float)ruler->input;
    int64_t first = (int64_t)fmin(fmax(ceilf(center - reach - 0.5f), 0), ruler->input - taps);
    for (int64_t i = 0; i < taps; i++) {
      float distance = fabsf(((float)(first + i) + 0.5f - center) * (1 / width));
      ((int64_t *)places->data)[pixel * taps + i] = first + i;
      total += weight[i] = is_inside && distance <= filter->radius ? filter->weight(distance, filter->radius) : 0;
    }
    for (int64_t i = 0; i < taps; i++) weight[i] = fabsf(total) >= FLT_MIN ? weight[i] / total : 0;
  }
  Tensor *samples = converted_to(frame, op_GatherV2(frame, images, places, frame_int(frame, axis), 0), TF_FLOAT);
  return op_Sum(frame, op_MulNoNan(frame, samples, weights), frame_int(frame, axis + 1), false);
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
