// Bilinear and nearest-pixel sampling of images, and its transpose.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "ops.h"

enum { GRAIN_ELEMENTS = 1 << 14, OUTSIDE = -1 };

// A coordinate lies `fraction` of the way from one element offset to another.
typedef struct {
  int64_t lower, upper;
  float fraction;
} Sample;

typedef struct {
  const Sample *samples;
  int64_t count, step;  // for each source, and from one source's to the next
} Axis;

typedef struct {
  int64_t channels, image_size, total_size, source_count;
  int32_t *sources;
  Axis rows, columns;
  bool nearest, bytes;
  float outside;
  char *images;
  float *samples;
} Job;

static bool place_samples(Axis *axis, Call *call, int index, int64_t length, int64_t stride) {
  const Tensor *coordinates = call->in[index];
  Sample *samples = frame_array(call->frame, coordinates->size, sizeof *samples);
  if (!samples) return false;
  bool nearest = ATTR(call, nearest).i;
  for (int64_t i = 0; i < coordinates->size; i++) {
    float at = ((const float *)coordinates->data)[i];
    samples[i] = (Sample){OUTSIDE, OUTSIDE, 0};
    if (!(at >= 0 && at <= (double)(length - 1))) continue;
    if (nearest) at = roundf(at);
    int64_t lower = (int64_t)at;
    float fraction = at - (float)lower;
    samples[i] = (Sample){lower * stride, (lower + (fraction > 0)) * stride, fraction};
  }
  *axis = (Axis){samples, coordinates->shape[1], coordinates->shape[0] == 1 ? 0 : coordinates->shape[1]};
  return true;
}

static bool plan_job(Job *job, Call *call, const Tensor *images, const Tensor *samples) {
  const int64_t *shape = images->shape;
  *job = (Job){.channels = shape[3],
               .image_size = dims_product(shape, 1, 4),
               .total_size = images->size,
               .source_count = call->in[1]->size,
               .sources = frame_array(call->frame, call->in[1]->size, sizeof(int32_t)),
               .nearest = ATTR(call, nearest).i,
               .bytes = images->dtype == TF_UINT8,
               .outside = (float)ATTR(call, outside).f,
               .images = images->data,
               .samples = (float *)samples->data};
  if (!job->sources) return false;
  for (int64_t i = 0; i < job->source_count; i++) {
    int32_t source = job->sources[i] = ((const int32_t *)call->in[1]->data)[i];
    if (source >= 0 && source < shape[0]) continue;
    return fail_because(call->status, PT_CAUSE_INDEX, "image %d is not in a batch of %" PRId64, source, shape[0]);
  }
  return place_samples(&job->rows, call, 2, shape[1], shape[2] * shape[3]) &&
         place_samples(&job->columns, call, 3, shape[2], shape[3]);
}

static inline float pixel_at(const char *images, bool bytes, int64_t offset) {
  return bytes ? ((const uint8_t *)images)[offset] : ((const float *)images)[offset];
}

#define BETWEEN(from, to, fraction) ((from) + ((to) - (from)) * (fraction))

// The three channels of a pixel, and whatever follows them.
typedef float Pixel __attribute__((vector_size(16), aligned(4), may_alias));

__attribute__((always_inline)) static inline void sample_line(const Job *job, int64_t line, int64_t channels,
                                                              bool bytes) {
  int64_t i = line / job->rows.count, image = job->sources[i] * job->image_size;
  Sample y = job->rows.samples[i * job->rows.step + line % job->rows.count];
  const Sample *columns = job->columns.samples + i * job->columns.step;
  const char *images = job->images;
  int64_t top = image + y.lower, bottom = image + y.upper;
  float *restrict out = job->samples + line * job->columns.count * channels;
  for (int64_t j = 0; j < job->columns.count; j++, out += channels) {
    Sample x = columns[j];
    if (y.lower == OUTSIDE || x.lower == OUTSIDE) {
      for (int64_t c = 0; c < channels; c++) out[c] = job->outside;
    } else if (job->nearest) {
      for (int64_t c = 0; c < channels; c++) out[c] = pixel_at(images, bytes, top + x.lower + c);
    } else if (channels == 3 && !bytes && j + 1 < job->columns.count && bottom + x.upper + 3 < job->total_size) {
      const float *upper_row = (const float *)images + top, *lower_row = (const float *)images + bottom;
      Pixel above = BETWEEN(*(const Pixel *)(upper_row + x.lower), *(const Pixel *)(upper_row + x.upper), x.fraction);
      Pixel below = BETWEEN(*(const Pixel *)(lower_row + x.lower), *(const Pixel *)(lower_row + x.upper), x.fraction);
      *(Pixel *)out = BETWEEN(above, below, y.fraction);
    } else {
      for (int64_t c = 0; c < channels; c++) {
        int64_t left = x.lower + c, right = x.upper + c;
        float above = BETWEEN(pixel_at(images, bytes, top + left), pixel_at(images, bytes, top + right), x.fraction);
        float below =
            BETWEEN(pixel_at(images, bytes, bottom + left), pixel_at(images, bytes, bottom + right), x.fraction);
        out[c] = BETWEEN(above, below, y.fraction);
      }
    }
  }
}

// Photographs get loops of their own.
static void sample_lines(void *arg, int64_t begin, int64_t end) {
  const Job job = *(const Job *)arg;
  for (int64_t line = begin; line < end; line++) {
    if (job.channels == 3) {
      job.bytes ? sample_line(&job, line, 3, true) : sample_line(&job, line, 3, false);
    } else {
      job.bytes ? sample_line(&job, line, job.channels, true) : sample_line(&job, line, job.channels, false);
    }
  }
}

bool sample_images_kernel(Call *call) {
  Tensor *images = call->in[0];
  if (images->dtype != TF_UINT8) images = op_Cast(call->frame, images, TF_FLOAT, false);
  Job job;
  if (!images || !plan_job(&job, call, images, call->out[0])) return false;
  int64_t grain = divide_up(GRAIN_ELEMENTS, job.columns.count * job.channels);
  parallel_for(job.source_count * job.rows.count, grain, sample_lines, &job);
  return true;
}

static void spread_row(const Job *job, float *row, const float *grads, const Sample *columns, float weight) {
  for (int64_t j = 0; j < job->columns.count; j++, grads += job->channels) {
    Sample x = columns[j];
    if (x.lower == OUTSIDE) continue;
    for (int64_t c = 0; c < job->channels; c++) row[x.lower + c] += grads[c] * weight * (1 - x.fraction);
    if (x.upper == x.lower) continue;
    for (int64_t c = 0; c < job->channels; c++) row[x.upper + c] += grads[c] * weight * x.fraction;
  }
}

// Each image belongs to one thread, which adds its samples in order.
static void spread_into_images(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  float *images = (float *)job->images;
  memset(images + begin * job->image_size, 0, (end - begin) * job->image_size * sizeof(float));
  for (int64_t i = 0; i < job->source_count; i++) {
    if (job->sources[i] < begin || job->sources[i] >= end) continue;
    float *image = images + job->sources[i] * job->image_size;
    const Sample *columns = job->columns.samples + i * job->columns.step;
    for (int64_t row = 0; row < job->rows.count; row++) {
      Sample y = job->rows.samples[i * job->rows.step + row];
      const float *grads = job->samples + (i * job->rows.count + row) * job->columns.count * job->channels;
      if (y.lower != OUTSIDE) spread_row(job, image + y.lower, grads, columns, 1 - y.fraction);
      if (y.upper != y.lower) spread_row(job, image + y.upper, grads, columns, y.fraction);
    }
  }
}

bool sample_images_grad_kernel(Call *call) {
  Job job;
  if (!plan_job(&job, call, call->out[0], call->in[4])) return false;
  parallel_for(call->out[0]->shape[0], divide_up(GRAIN_ELEMENTS, job.image_size), spread_into_images, &job);
  return true;
}
