// The rules of pooling and dilation, and TensorFlow's ops in terms of them.
#include <math.h>

#include "ops.h"
#include "ops/nn/window.h"

static Window *plan_pooling(Call *call, int rank, const int64_t *shape) {
  Ints ksize = ATTR_INTS(call, ksize), pads = ATTR_INTS(call, explicit_paddings);
  Window *window = plan_window(call, rank, shape, ksize);
  for (int i = 0; window && i < pads.count; i++) {
    if (pads.values[i] < ksize.values[i / 2] && shape[1 + i / 2] > 0) continue;
    invalid(call->status, "padding by %s leaves some windows of size %s with nothing of an input of shape %s",
            dims_text(pads.count, pads.values).text, dims_text(ksize.count, ksize.values).text,
            dims_text(rank, shape).text);
    return NULL;
  }
  return window;
}

bool pool_rule(Call *call) {
  const Window *window = plan_pooling(call, call->in[0]->rank, call->in[0]->shape);
  if (!window) return false;
  Shape output = window_output_shape(window);
  return call_output(call, 0, output.rank, output.dims);
}

static bool pool_grad_rule(Call *call, int rank, const int64_t *shape) {
  const Window *window = plan_pooling(call, rank, shape);
  return window && expect_window_output(call, 1, window) && call_output(call, 0, rank, shape);
}

bool pool_max_grad_rule(Call *call) { return pool_grad_rule(call, call->in[0]->rank, call->in[0]->shape); }

bool pool_mean_grad_rule(Call *call) {
  Shape input;
  return read_ints(call, 0, &input) && pool_grad_rule(call, input.rank, input.dims);
}

bool dilate_rule(Call *call) {
  const Tensor *input = call->in[0], *filter = call->in[1];
  if (!expect_min_rank(call, 1, 2)) return false;
  const Window *window = plan_window(call, input->rank, input->shape, (Ints){filter->shape, filter->rank - 1});
  if (!window) return false;
  if (filter->shape[filter->rank - 1] != window->in_channels) {
    return invalid(call->status, "input and filter must have the same channels, but have shapes %s and %s",
                   SHAPE_OF(input), SHAPE_OF(filter));
  }
  if (window->taps > INT32_MAX) return invalid(call->status, "filter has too many taps: %s", SHAPE_OF(filter));
  Shape output = window_output_shape(window);
  for (int i = 0; i < call->output_count; i++) {
    if (!call_output(call, i, output.rank, output.dims)) return false;
  }
  return true;
}

// Adds each value at its row-major position in zeros shaped like `target`. Negative positions are dropped.
Tensor *add_at_positions(Frame *frame, Tensor *values, Tensor *positions, Tensor *target) {
  Tensor *flat = op_UnsortedSegmentSum(frame, values, positions, frame_int(frame, target->size));
  return op_Reshape(frame, flat, frame_shape(frame, target));
}

// Reads the gradient at each window's maximum, which a dilation by zeros locates.
bool pool_max_grad_gradient(Backward *pass) {
  if (!pass->wanted[1]) return true;
  Frame *frame = pass->frame;
  Tensor *input = pass->in[0], *dilated[3];
  if (ATTR(pass, skip_nan).i) {
    input = op_SelectV2(frame, op_IsNan(frame, input), frame_scalar_like(frame, input, -INFINITY), input);
    if (!input) return false;
  }
  Shape filter;
  shape_set(&filter, ATTR(pass, ksize).count, ATTR(pass, ksize).ints);
  filter.dims[filter.rank++] = input->shape[input->rank - 1];
  if (!op_Dilate(frame, input, frame_zeros(frame, input->dtype, filter.rank, filter.dims), ATTR_INTS(pass, strides),
                 (Ints){0}, ATTR(pass, padding).text, ATTR_INTS(pass, explicit_paddings), dilated)) {
    return false;
  }
  Tensor *flat = op_Reshape(frame, pass->out_grad[0], frame_ints(frame, &input->size, 1));
  pass->in_grad[1] = op_GatherV2(frame, flat, dilated[1], frame_int(frame, 0), 0);
  return pass->in_grad[1];
}

#define POOL_OPTIONS(options) (options).ksize, (options).strides, (options).padding, (options).explicit_paddings

static bool read_pool_options(Call *call, WindowOptions *options) {
  return read_window_options(call, call->op->variant == VARIANT_VOLUME ? 5 : 4, options);
}

bool compose_max_pool(Call *call) {
  WindowOptions options;
  if (!read_pool_options(call, &options)) return false;
  Tensor *input = read_images(call, 0, &options);
  return return_images(call, op_PoolMax(call->frame, input, POOL_OPTIONS(options), true), &options);
}

bool compose_avg_pool(Call *call) {
  WindowOptions options;
  if (!read_pool_options(call, &options)) return false;
  Tensor *input = read_images(call, 0, &options);
  return return_images(call, op_PoolMean(call->frame, input, POOL_OPTIONS(options)), &options);
}

bool compose_max_pool_grad(Call *call) {
  WindowOptions options;
  if (!read_pool_options(call, &options)) return false;
  Tensor *input = read_images(call, 0, &options), *grad = read_images(call, 2, &options);
  if (!grad || !expect_shape(call, 1, options.rank, call->in[2]->shape)) return false;
  if (input->dtype != grad->dtype) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "orig_input is %s, but grad is %s", dtype_name(input->dtype),
                        dtype_name(grad->dtype));
  }
  return return_images(call, op_PoolMaxGrad(call->frame, input, grad, POOL_OPTIONS(options), true), &options);
}

bool compose_avg_pool_grad(Call *call) {
  WindowOptions options;
  if (!read_pool_options(call, &options)) return false;
  Tensor *sizes = read_image_sizes(call, 0, &options), *grad = read_images(call, 1, &options);
  return return_images(call, op_PoolMeanGrad(call->frame, sizes, grad, POOL_OPTIONS(options)), &options);
}

static bool dilate_planes(Call *call, Tensor **outputs) {
  WindowOptions options;
  return read_window_options(call, 4, &options) && expect_rank(call, 0, 4) && expect_rank(call, 1, 3) &&
         op_Dilate(call->frame, call->in[0], call->in[1], options.strides, options.dilations, options.padding,
                   options.explicit_paddings, outputs);
}

bool compose_dilation(Call *call) {
  Tensor *dilated[3];
  return dilate_planes(call, dilated) && call_return(call, 0, dilated[0]);
}

static bool backprop_dilation(Call *call, int operand) {
  Tensor *dilated[3];
  if (!dilate_planes(call, dilated) || !expect_shape(call, 2, 4, dilated[0]->shape)) return false;
  return call_return(call, 0, add_at_positions(call->frame, call->in[2], dilated[1 + operand], call->in[operand]));
}

bool compose_dilation_backprop_input(Call *call) { return backprop_dilation(call, 0); }
bool compose_dilation_backprop_filter(Call *call) { return backprop_dilation(call, 1); }
