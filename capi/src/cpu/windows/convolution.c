// A convolution and its two gradients, each as a contraction over images that have been padded with zeros.
#include <stdatomic.h>

#include "base/threads/interrupt.h"
#include "cpu/interruptible.h"
#include "cpu/packer.h"
#include "cpu/widened.h"
#include "cpu/windows/depthwise.h"
#include "cpu/windows/patches.h"
#include "cpu/windows/turned_window.h"
#include "cpu/windows/window.h"
#include "cpu/windows/winograd.h"
#include "ops.h"

enum { SLICE_PIXELS = 256, SLICE_WORK = 1 << 18, FEW_CHANNELS = 8 };

typedef struct {
  Window window;
  const void *panels;  // of the filter, or NULL
  const Epilogue *epilogue;
} PackedPlan;

static bool contract_all(const Contraction *c, Status *status) {
  return contract(c, 0, lattice_size(&c->a_terms)) || convolution_out_of_memory(status);
}

static bool correlate(Call *call, const Convolution *data, Tensor *input, const void *panels) {
  if (try_winograd(data, panels)) return true;
  Contraction c;
  return !poll_interrupt() && forward_contraction(call->frame, data, input, &c) && contract_all(&c, call->status);
}

static bool convolve(Call *call) {
  const PackedPlan *plan = CALL_PLAN(call, PackedPlan);
  Convolution data = convolution_of(&plan->window, call->in, call->input_count, call->out[0], plan->epilogue);
  return is_depthwise(data.window) ? depthwise(call, data) : correlate(call, &data, call->in[0], plan->panels);
}

static int64_t greatest_common_divisor(int64_t a, int64_t b) { return b ? greatest_common_divisor(b, a % b) : a; }

// Input pixels that lie a stride apart meet the same taps. This narrows axis i of the turned window to the pixels
// `phase`, `phase + stride` ..., and returns the first of their taps. `tap_step` leads to the others.
static int64_t narrow_to_phase(WindowAxis *turned, int64_t stride, int64_t phase, int64_t *tap_step) {
  int64_t shared = greatest_common_divisor(stride, turned->dilation), tap = 0;
  while (tap < turned->taps && (phase + tap * turned->dilation - turned->before) % stride) tap++;
  *tap_step = stride / shared;
  turned->before = tap < turned->taps ? (turned->before - phase - tap * turned->dilation) / stride : 0;
  turned->output = divide_up(turned->output - phase, stride);
  turned->taps = divide_up(turned->taps - tap, *tap_step);
  turned->dilation /= shared;
  return turned->taps ? tap : 0;
}

static bool correlate_phase(Call *call, const Window *window, const Images *grads, const Tensor *filter, int64_t phase,
                            char *result) {
  Window turned = turned_window(window);
  int64_t size = dtype_size(filter->dtype), inputs = window->in_channels,
          outputs = window->out_channels / window->groups;
  int64_t first_pixel = 0, first_tap = 0, pixel_step = inputs, tap_step = outputs * inputs;
  Lattice pixels = {{window->batch}, {window->input_pixels * inputs}};
  Lattice taps = {{[WINDOW_AXES] = outputs}, {[WINDOW_AXES] = inputs}};
  for (int i = WINDOW_AXES - 1; i >= 0; i--) {
    const WindowAxis *axis = &window->axes[i];
    int64_t phases = min_i64(axis->stride, axis->input), between_taps;
    first_tap += narrow_to_phase(&turned.axes[i], axis->stride, phase % phases, &between_taps) * tap_step;
    first_pixel += phase % phases * pixel_step;
    pixels.lengths[1 + i] = turned.axes[i].output;
    pixels.steps[1 + i] = phases * pixel_step;
    taps.lengths[i] = turned.axes[i].taps;
    taps.steps[i] = min_i64(between_taps, axis->taps) * tap_step;
    phase /= phases;
    pixel_step *= axis->input;
    tap_step *= axis->taps;
  }
  Contraction c = over_patches(&turned, filter->dtype, grads);
  c.b = filter->data + first_tap * size;
  c.b_terms = taps;
  c.c = result + first_pixel * size;
  c.c_rows = pixels;
  return contract_all(&c, call->status);
}

static bool gather_input_grad(Call *call, const Window *window, char *result) {
  const Tensor *filter = turned_filter(call->frame, window, call->in[1]);
  if (!filter) return false;
  Window turned = turned_window(window);
  Convolution data = {&turned, filter->dtype, call->in[2]->data, filter->data, .output = result};
  if (!has_strides(window)) return correlate(call, &data, call->in[2], NULL);

  // A window that reaches as far over the gradient as any phase does.
  int64_t phases = 1;
  for (int i = 0; i < WINDOW_AXES; i++) {
    const WindowAxis *axis = &window->axes[i];
    int64_t before = max_i64(0, turned.axes[i].before) / axis->stride;
    turned.axes[i] =
        (WindowAxis){axis->output, before + (axis->input - 1 + axis->before) / axis->stride + 1, 1, 1, 1, before};
    phases *= min_i64(axis->stride, axis->input);
  }
  Images grads;
  bool ok = pad_images(call->frame, call->in[2], &turned, &grads);
  for (int64_t phase = 0; ok && phase < phases; phase++)
    ok = correlate_phase(call, window, &grads, filter, phase, result);
  return ok;
}

// A few channels would leave most lanes of a vector idle. So each row of a window is taken as one pixel with all its
// channels, and these are then added up where they overlap.
static bool input_grad_by_rows(Call *call, const Window *window) {
  const WindowAxis *width = &window->axes[WIDTH_AXIS];
  Window by_rows = *window;
  by_rows.axes[WIDTH_AXIS] = (WindowAxis){width->output, width->output, 1, 1, 1, 0};
  by_rows.in_channels *= width->taps;
  by_rows.taps /= width->taps;
  by_rows.input_pixels = window->input_pixels / width->input * width->output;
  int64_t shape[] = {window->batch, by_rows.input_pixels, by_rows.in_channels};
  Tensor *result = call->out[0],
         *rows = frame_own(call->frame, tensor_new(call->device, result->dtype, 3, shape, call->status));
  if (!rows || !gather_input_grad(call, &by_rows, rows->data)) return false;
  add_window_rows(window, result->dtype, rows->data, result->data);
  return true;
}

static bool convolve_input_grad(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  if (is_depthwise(window)) return depthwise_input_grad(call);
  const WindowAxis *width = &window->axes[WIDTH_AXIS];
  int64_t row_channels = width->taps * window->in_channels;
  bool by_rows = window->in_channels <= FEW_CHANNELS && window->groups == 1 && width->taps > 1 &&
                 width->dilation == 1 && window->output_pixels > 0 &&
                 row_channels <= FEW_CHANNELS * window->out_channels;  // which bounds the memory
  return by_rows ? input_grad_by_rows(call, window) : gather_input_grad(call, window, call->out[0]->data);
}

typedef struct {
  Contraction contraction;
  atomic_bool failed;
} FilterGrad;

static void sum_over_pixels(void *arg, void *sums, int64_t begin, int64_t end) {
  FilterGrad *job = arg;
  Contraction c = job->contraction;
  c.c = sums;
  if (!contract(&c, begin, end)) job->failed = true;
}

// The forward pass with its rows and terms exchanged.
static bool convolve_filter_grad(Call *call) {
  const Window *window = CALL_PLAN(call, Window);
  if (is_depthwise(window)) return depthwise_filter_grad(call);
  Images images;
  if (!pad_images(call->frame, call->in[0], window, &images)) return false;
  Contraction forward = over_patches(window, call->out[0]->dtype, &images);
  FilterGrad job = {forward, false};
  job.contraction.a_rows = forward.a_terms;
  job.contraction.a_terms = forward.a_rows;
  job.contraction.c_rows = forward.b_terms;
  job.contraction.b_terms = forward.c_rows;
  job.contraction.b = call->in[2]->data;
  int64_t grain = SLICE_PIXELS + SLICE_WORK / call->out[0]->size;
  return sum_in_slices(call, lattice_size(&forward.a_rows), grain, sum_over_pixels, &job) &&
         (!job.failed || convolution_out_of_memory(call->status));
}

static bool convolve_widened(Call *call) { return run_widened(call, convolve); }
static bool input_grad_widened(Call *call) { return run_widened(call, convolve_input_grad); }
static bool filter_grad_widened(Call *call) { return run_widened(call, convolve_filter_grad); }

static bool convolve_with_panels(Call *call, const void *panels, const Epilogue *epilogue) {
  CALL_PLAN(call, PackedPlan)->epilogue = epilogue;
  CALL_PLAN(call, PackedPlan)->panels = panels;
  return run_interruptibly(call, convolve_widened);
}

// Only Winograd's method changes the filter. The others read it where it lies.
static int64_t filter_bytes(Call *call) { return winograd_filter_bytes(CALL_PLAN(call, Window), call->in[1]->dtype); }

static void pack_filter(Call *call, void *panels) {
  winograd_filter(CALL_PLAN(call, Window), call->in[1]->dtype, call->in[1]->data, panels);
}

const Packer convolution_packer = {filter_bytes, pack_filter, convolve_with_panels};

bool convolve_kernel(Call *call) { return convolve_with_panels(call, NULL, NULL); }
bool convolve_input_grad_kernel(Call *call) { return run_interruptibly(call, input_grad_widened); }
bool convolve_filter_grad_kernel(Call *call) { return run_interruptibly(call, filter_grad_widened); }
