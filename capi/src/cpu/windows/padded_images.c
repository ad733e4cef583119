#include "cpu/windows/padded_images.h"

#include <string.h>

#include "base/threads/parallel.h"

enum { GRAIN_BYTES = 32 << 10 };

typedef struct {
  const Window *window;
  int64_t lengths[WINDOW_AXES], before[WINDOW_AXES];
  size_t pixel_bytes;
  const char *from;
  char *to;
} Padding;

// Threads share out the rows, as they will the output's.
static void pad_rows(void *arg, int64_t begin, int64_t end) {
  const Padding *job = arg;
  const WindowAxis *axes = job->window->axes;
  size_t left = job->before[WIDTH_AXIS] * job->pixel_bytes, inner = axes[WIDTH_AXIS].input * job->pixel_bytes;
  size_t whole = job->lengths[WIDTH_AXIS] * job->pixel_bytes;
  for (int64_t row = begin; row < end; row++) {
    int64_t plane = row / job->lengths[HEIGHT_AXIS], y = row % job->lengths[HEIGHT_AXIS] - job->before[HEIGHT_AXIS];
    int64_t image = plane / job->lengths[DEPTH_AXIS], z = plane % job->lengths[DEPTH_AXIS] - job->before[DEPTH_AXIS];
    char *to = job->to + row * whole;
    if (inner == 0 || y < 0 || y >= axes[HEIGHT_AXIS].input || z < 0 || z >= axes[DEPTH_AXIS].input) {
      memset(to, 0, whole);
      continue;
    }
    memset(to, 0, left);
    memcpy(to + left, job->from + ((image * axes[DEPTH_AXIS].input + z) * axes[HEIGHT_AXIS].input + y) * inner, inner);
    memset(to + left + inner, 0, whole - left - inner);
  }
}

bool pad_images(Frame *frame, const Tensor *input, const Window *window, Images *images) {
  int size = dtype_size(input->dtype);
  Padding job = {window, .pixel_bytes = window->in_channels * size, input->data};
  int64_t shape[2 + WINDOW_AXES] = {window->batch, [1 + WINDOW_AXES] = window->in_channels};
  bool has_border = false;
  for (int i = 0; i < WINDOW_AXES; i++) {
    const WindowAxis *axis = &window->axes[i];
    int64_t reach = (axis->output - 1) * axis->stride + (axis->taps - 1) * axis->dilation + 1;
    job.before[i] = max_i64(0, axis->before);
    shape[1 + i] = job.lengths[i] = job.before[i] + max_i64(axis->input, reach - axis->before);
    has_border |= job.lengths[i] > axis->input;
  }
  if (has_border) {
    input = frame_own(frame, tensor_new(input->device, input->dtype, COUNT_OF(shape), shape, frame->status));
    if (!input) return false;
    job.to = input->data;
    int64_t row_bytes = job.lengths[WIDTH_AXIS] * job.pixel_bytes;
    if (input->size > 0)
      parallel_pass(tensor_bytes(input) / row_bytes, 1 + GRAIN_BYTES / row_bytes, row_bytes, pad_rows, &job);
  }
  *images = (Images){.origin = input->data, .image_step = window->in_channels};
  for (int i = WINDOW_AXES - 1; i >= 0; i--) {
    images->steps[i] = images->image_step;
    images->origin += job.before[i] * images->steps[i] * size;
    images->image_step *= job.lengths[i];
  }
  return true;
}
