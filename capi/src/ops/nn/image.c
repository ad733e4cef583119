// Resizing and cropping: each op works out where its output pixels lie, and SampleImages or a gather reads
// them.
#include "ops/nn/image.h"

#include <math.h>
#include <string.h>

#include "ops.h"

// Inputs 1 to 3 are the sources, the rows and the columns.
static bool samples_shape(Call *call, const int64_t *images, int64_t *shape) {
  if (!expect_rank(call, 1, 1)) return false;
  shape[0] = call->in[1]->size;
  shape[3] = images[3];
  for (int axis = 1; axis <= 2; axis++) {
    const Tensor *coordinates = call->in[1 + axis];
    if (!expect_rank(call, 1 + axis, 2)) return false;
    shape[axis] = coordinates->shape[1];
    if (coordinates->shape[0] != 1 && !expect_shape(call, 1 + axis, 2, (int64_t[]){shape[0], shape[axis]}))
      return false;
  }
  return true;
}

bool sample_images_rule(Call *call) {
  int64_t shape[4];
  return expect_rank(call, 0, 4) && samples_shape(call, call->in[0]->shape, shape) && call_output(call, 0, 4, shape);
}

bool sample_images_grad_rule(Call *call) {
  Shape images;
  int64_t shape[4];
  return expect_shape(call, 0, 1, (int64_t[]){4}) && read_ints(call, 0, &images) &&
         samples_shape(call, images.dims, shape) && expect_shape(call, 4, 4, shape) &&
         call_output(call, 0, 4, images.dims);
}

static Tensor *frame_float(Frame *frame, double value) { return frame_scalar(frame, TF_FLOAT, value); }

// Between two pixels, the slope of the interpolation is their difference. Outside the image it is zero.
Tensor *coordinate_gradient(Frame *frame, Tensor *images, Tensor *weights, Tensor *sources, Tensor *rows,
                            Tensor *columns, int64_t axis) {
  Tensor *along = axis == 1 ? rows : columns, *ends[] = {op_Floor(frame, along), op_Ceil(frame, along)};
  for (int i = 0; i < 2; i++) {
    ends[i] =
        op_SampleImages(frame, images, sources, axis == 1 ? ends[i] : rows, axis == 1 ? columns : ends[i], false, 0);
  }
  Tensor *terms = op_Mul(frame, weights, op_Sub(frame, ends[1], ends[0]));
  Tensor *slopes = op_Sum(frame, terms, frame_ints(frame, (int64_t[]){3 - axis, 3}, 2), false);
  Tensor *zero = frame_float(frame, 0), *last = frame_float(frame, (double)images->shape[axis] - 1);
  Tensor *inside = op_LogicalAnd(frame, op_GreaterEqual(frame, along, zero), op_LessEqual(frame, along, last));
  return op_SelectV2(frame, inside, slopes, zero);
}

// Coordinates in float32 tell pixels apart only so far.
static bool check_plane(Call *call, const char *name, const int64_t *plane) {
  const int64_t limit = 1 << 24;
  if (plane[0] > 0 && plane[1] > 0 && plane[0] <= limit && plane[1] <= limit) return true;
  return invalid(call->status, "the height and width of %s must be from 1 to 2^24, but are %s", name,
                 dims_text(2, plane).text);
}

static bool expect_images(Call *call, int index) {
  return expect_rank(call, index, 4) && check_plane(call, call_input_name(call, index), call->in[index]->shape + 1);
}

static bool read_plane(Call *call, int index, Shape *plane) {
  return expect_shape(call, index, 1, (int64_t[]){2}) && read_ints(call, index, plane) &&
         check_plane(call, call_input_name(call, index), plane->dims);
}

Tensor *host_tensor(Call *call, DType dtype, int rank, const int64_t *shape) {
  if (!status_ok(call->status)) return NULL;
  return frame_own(call->frame, tensor_new(&host_device, dtype, rank, shape, call->status));
}

static bool read_rulers(Call *call, const int64_t *input, const int64_t *output, Ruler *rulers) {
  bool align = ATTR(call, align_corners).i, half = ATTR(call, half_pixel_centers).i;
  if (align && half) return invalid(call->status, "align_corners and half_pixel_centers cannot both be set");
  for (int i = 0; i < 2; i++) {
    int corner = align && output[i] > 1;
    rulers[i] = (Ruler){input[i], output[i], align, half, (float)(input[i] - corner) / (float)(output[i] - corner)};
  }
  return true;
}

bool read_resize(Call *call, Ruler rulers[2]) {
  Shape size;
  return expect_images(call, 0) && read_plane(call, 1, &size) &&
         read_rulers(call, call->in[0]->shape + 1, size.dims, rulers);
}

static Tensor *bilinear_coordinates(Call *call, const Ruler *ruler) {
  Tensor *coordinates = host_tensor(call, TF_FLOAT, 2, (int64_t[]){1, ruler->output});
  float shift = ruler->half_pixel ? 0.5f : 0, last = (float)(ruler->input - 1);
  for (int64_t i = 0; coordinates && i < ruler->output; i++) {
    float at = ((float)i + shift) * ruler->scale - shift;
    ((float *)coordinates->data)[i] = at < 0 ? 0 : at > last ? last : at;
  }
  return coordinates;
}

static Tensor *nearest_pixels(Call *call, const Ruler *ruler) {
  Tensor *pixels = host_tensor(call, TF_INT64, 1, &ruler->output);
  for (int64_t i = 0; pixels && i < ruler->output; i++) {
    float at = ((float)i + (ruler->half_pixel ? 0.5f : 0)) * ruler->scale;
    ((int64_t *)pixels->data)[i] = min_i64((int64_t)(ruler->align_corners ? roundf(at) : at), ruler->input - 1);
  }
  return pixels;
}

// 0, 1, ... count - 1.
static Tensor *counting(Call *call, DType dtype, int64_t count) {
  Frame *frame = call->frame;
  return op_Cast(frame, op_Range(frame, frame_int(frame, 0), frame_int(frame, count), frame_int(frame, 1)), dtype,
                 false);
}

bool compose_resize_bilinear(Call *call) {
  Tensor *images = call->in[0];
  Ruler rulers[2];
  if (!read_resize(call, rulers)) return false;
  if (rulers[0].input == rulers[0].output && rulers[1].input == rulers[1].output) {
    return call_return(call, 0, op_Cast(call->frame, images, TF_FLOAT, false));
  }
  Tensor *rows = bilinear_coordinates(call, &rulers[0]), *columns = bilinear_coordinates(call, &rulers[1]);
  Tensor *sources = counting(call, TF_INT32, images->shape[0]);
  return call_return(call, 0, op_SampleImages(call->frame, images, sources, rows, columns, false, 0));
}

bool compose_resize_bilinear_grad(Call *call) {
  Frame *frame = call->frame;
  Tensor *grad = call->in[0], *images = call->in[1];
  Ruler rulers[2];
  if (!expect_images(call, 0) || !expect_images(call, 1) ||
      !read_rulers(call, images->shape + 1, grad->shape + 1, rulers)) {
    return false;
  }
  Tensor *rows = bilinear_coordinates(call, &rulers[0]), *columns = bilinear_coordinates(call, &rulers[1]);
  Tensor *sources = counting(call, TF_INT32, images->shape[0]);
  Tensor *result = op_SampleImagesGrad(frame, frame_shape(frame, images), sources, rows, columns, grad, false);
  return call_return(call, 0, op_Cast(frame, result, images->dtype, false));
}

bool compose_resize_nearest(Call *call) {
  Tensor *images = call->in[0];
  Ruler rulers[2];
  if (!read_resize(call, rulers)) return false;
  // Whole rows are cheap to copy, so the columns are gathered while the rows are fewest.
  bool rows_first = rulers[0].output < rulers[0].input;
  for (int step = 0; step < 2; step++) {
    int axis = rows_first ? step : 1 - step;
    images = op_GatherV2(call->frame, images, nearest_pixels(call, &rulers[axis]), frame_int(call->frame, 1 + axis), 0);
  }
  return call_return(call, 0, images);
}

bool compose_resize_nearest_grad(Call *call) {
  Frame *frame = call->frame;
  Tensor *grad = call->in[0];
  Shape size;
  Ruler rulers[2];
  if (!expect_images(call, 0) || !read_plane(call, 1, &size) ||
      !read_rulers(call, size.dims, grad->shape + 1, rulers)) {
    return false;
  }
  int64_t shape[] = {grad->shape[0], size.dims[0], size.dims[1], grad->shape[3]}, pixels;
  if (!shape_size(3, shape, &pixels, call->status)) return false;
  Tensor *rows = nearest_pixels(call, &rulers[0]), *columns = nearest_pixels(call, &rulers[1]);
  Tensor *targets = host_tensor(call, TF_INT64, 3, grad->shape);
  if (!targets) return false;
  int64_t *target = (int64_t *)targets->data;
  for (int64_t line = 0; line < grad->shape[0] * rows->size; line++) {
    int64_t start = (line / rows->size * shape[1] + ((int64_t *)rows->data)[line % rows->size]) * shape[2];
    for (int64_t x = 0; x < columns->size; x++) *target++ = start + ((int64_t *)columns->data)[x];
  }
  Tensor *sums = op_UnsortedSegmentSum(frame, grad, targets, frame_int(frame, pixels));
  return call_return(call, 0, op_Reshape(frame, sums, frame_ints(frame, shape, 4)));
}

// `count` evenly spaced coordinates from each box's first edge to its second; a single one lies midway.
static Tensor *box_coordinates(Call *call, Tensor *boxes, int axis, int64_t count) {
  Frame *frame = call->frame;
  Tensor *edges[2], *last = frame_float(frame, (double)call->in[0]->shape[1 + axis] - 1);
  for (int i = 0; i < 2; i++) {
    edges[i] = op_GatherV2(frame, boxes, frame_ints(frame, (int64_t[]){2 * i + axis}, 1), frame_int(frame, 1), 0);
  }
  if (count == 1)
    return op_Mul(frame, op_Mul(frame, op_AddV2(frame, edges[0], edges[1]), frame_float(frame, 0.5)), last);
  Tensor *length = op_Mul(frame, op_Sub(frame, edges[1], edges[0]), last);
  Tensor *step = op_RealDiv(frame, length, frame_float(frame, (double)count - 1));
  return op_AddV2(frame, op_Mul(frame, edges[0], last), op_Mul(frame, counting(call, TF_FLOAT, count), step));
}

static bool expect_finite_boxes(Call *call) {
  const Tensor *boxes = frame_readable(call->frame, call->in[1]);
  for (int64_t i = 0; boxes && i < boxes->size; i++) {
    float edge = ((const float *)boxes->data)[i];
    if (!isfinite(edge)) return invalid(call->status, "boxes must be finite, but box %d holds %g", (int)(i / 4), edge);
  }
  return boxes;
}

bool compose_crop_and_resize(Call *call) {
  Frame *frame = call->frame;
  Tensor *boxes = call->in[1], *sources = call->in[2];
  Shape size;
  if (!expect_images(call, 0) || !read_plane(call, 3, &size)) return false;
  if (boxes->size == 0 && sources->size == 0) {
    int64_t shape[] = {0, size.dims[0], size.dims[1], call->in[0]->shape[3]};
    return call_return(call, 0, frame_zeros(frame, TF_FLOAT, 4, shape));
  }
  if (!expect_rank(call, 2, 1) || !expect_shape(call, 1, 2, (int64_t[]){sources->size, 4}) ||
      !expect_finite_boxes(call)) {
    return false;
  }
  Tensor *rows = box_coordinates(call, boxes, 0, size.dims[0]),
         *columns = box_coordinates(call, boxes, 1, size.dims[1]);
  bool nearest = strcmp(ATTR(call, method).text, "nearest") == 0;
  double outside = ATTR(call, extrapolation_value).f;
  return call_return(call, 0, op_SampleImages(frame, call->in[0], sources, rows, columns, nearest, outside));
}
