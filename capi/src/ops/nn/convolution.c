// The rules of Convolve and its gradients, and TensorFlow's convolutions in terms of them.
#include <inttypes.h>

#include "ops.h"
#include "ops/nn/window.h"

// The filter is [taps..., in_channels / groups, out_channels], which is what decides the number of groups.
static Window *plan_convolution(Call *call, int rank, const int64_t *input, int filter_rank, const int64_t *filter) {
  if (rank != filter_rank || rank < 3) {
    invalid(call->status, "input and filter must have the same rank, from 3 to 5, but have shapes %s and %s",
            dims_text(rank, input).text, dims_text(filter_rank, filter).text);
    return NULL;
  }
  Window *window = plan_window(call, rank, input, (Ints){filter, rank - 2});
  if (!window) return NULL;
  int64_t group_channels = filter[rank - 2];
  window->out_channels = filter[rank - 1];
  window->groups = group_channels > 0 ? window->in_channels / group_channels : 0;
  if (window->groups > 0 && window->groups * group_channels == window->in_channels && window->out_channels > 0 &&
      window->out_channels % window->groups == 0) {
    return window;
  }
  invalid(call->status,
          "a filter of shape %s does not suit an input of shape %s: its last two dimensions must be the "
          "input's %" PRId64 " channels divided by the number of groups, and a positive multiple of that number",
          dims_text(rank, filter).text, dims_text(rank, input).text, window->in_channels);
  return NULL;
}

bool convolve_rule(Call *call) {
  const Tensor *input = call->in[0], *filter = call->in[1];
  const Window *window = plan_convolution(call, input->rank, input->shape, filter->rank, filter->shape);
  if (!window) return false;
  if (call->input_count > 2 && !expect_shape(call, 2, 1, &window->out_channels)) return false;
  Shape output = window_output_shape(window);
  return call_output(call, 0, output.rank, output.dims);
}

bool convolve_input_grad_rule(Call *call) {
  const Tensor *filter = call->in[1];
  Shape input;
  if (!read_ints(call, 0, &input)) return false;
  const Window *window = plan_convolution(call, input.rank, input.dims, filter->rank, filter->shape);
  return window && expect_window_output(call, 2, window) && call_output(call, 0, input.rank, input.dims);
}

bool convolve_filter_grad_rule(Call *call) {
  const Tensor *input = call->in[0];
  Shape filter;
  if (!read_ints(call, 1, &filter)) return false;
  const Window *window = plan_convolution(call, input->rank, input->shape, filter.rank, filter.dims);
  return window && expect_window_output(call, 2, window) && call_output(call, 0, filter.rank, filter.dims);
}

#define CONVOLVE_OPTIONS(options) (options).strides, (options).dilations, (options).padding, (options).explicit_paddings

static bool read_convolution_options(Call *call, WindowOptions *options) {
  return read_window_options(call, call->op->variant == VARIANT_VOLUME ? 5 : 4, options);
}

// A depthwise filter, [height, width, channels, multiplier], is a grouped one with a group for each channel.
static Tensor *grouped_sizes(Call *call, const int64_t *depthwise, int64_t channels) {
  int64_t size;
  if (!shape_size(4, depthwise, &size, call->status)) return NULL;
  if (depthwise[2] != channels || size == 0) {
    invalid(call->status, "filter must have shape [height, width, %" PRId64 ", multiplier] and some elements, not %s",
            channels, dims_text(4, depthwise).text);
    return NULL;
  }
  return frame_ints(call->frame, (int64_t[]){depthwise[0], depthwise[1], 1, channels * depthwise[3]}, 4);
}

static Tensor *read_filter(Call *call, int64_t channels) {
  Tensor *filter = call->in[1];
  if (call->op->variant != VARIANT_DEPTHWISE) return filter;
  if (!expect_rank(call, 1, 4)) return NULL;
  return op_Reshape(call->frame, filter, grouped_sizes(call, filter->shape, channels));
}

bool compose_conv(Call *call) {
  WindowOptions options;
  if (!read_convolution_options(call, &options)) return false;
  Tensor *input = read_images(call, 0, &options);
  if (!input) return false;
  Tensor *filter = read_filter(call, input->shape[input->rank - 1]);
  return return_images(call, op_Convolve(call->frame, input, filter, CONVOLVE_OPTIONS(options)), &options);
}

// Conv2DBackpropInput may be given the height and the width alone.
static Tensor *read_input_sizes(Call *call, const WindowOptions *options) {
  if (call->op->variant != VARIANT_PLANE || call->in[0]->size != 2) return read_image_sizes(call, 0, options);
  Shape plane;
  if (!expect_rank(call, 1, 4) || !read_ints(call, 0, &plane)) return NULL;
  int64_t sizes[] = {call->in[2]->shape[0], plane.dims[0], plane.dims[1], call->in[1]->shape[2]};
  return frame_ints(call->frame, sizes, 4);
}

bool compose_conv_backprop_input(Call *call) {
  WindowOptions options;
  if (!read_convolution_options(call, &options)) return false;
  Tensor *grad = read_images(call, 2, &options);
  Tensor *sizes = grad ? read_input_sizes(call, &options) : NULL;
  if (!sizes) return false;
  Tensor *filter = read_filter(call, ((const int64_t *)sizes->data)[options.rank - 1]);
  Tensor *result = op_ConvolveInputGrad(call->frame, sizes, filter, grad, CONVOLVE_OPTIONS(options));
  return return_images(call, result, &options);
}

bool compose_conv_backprop_filter(Call *call) {
  WindowOptions options;
  if (!read_convolution_options(call, &options)) return false;
  Tensor *input = read_images(call, 0, &options), *grad = read_images(call, 2, &options);
  Shape filter;
  if (!grad || !expect_shape(call, 1, 1, (int64_t[]){options.rank}) || !read_ints(call, 1, &filter)) return false;
  bool depthwise = call->op->variant == VARIANT_DEPTHWISE;
  Tensor *sizes = depthwise ? grouped_sizes(call, filter.dims, input->shape[3]) : call->in[1];
  Tensor *result = op_ConvolveFilterGrad(call->frame, input, sizes, grad, CONVOLVE_OPTIONS(options));
  return call_return(call, 0, depthwise ? op_Reshape(call->frame, result, call->in[1]) : result);
}
