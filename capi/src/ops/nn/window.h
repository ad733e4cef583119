// The geometry that convolution, pooling and dilation share: a window that slides over channels-last images.
#pragma once

#include "runtime/calls/call.h"

// Images with fewer dimensions have leading axes of length 1.
enum { DEPTH_AXIS, HEIGHT_AXIS, WIDTH_AXIS, WINDOW_AXES };

// Tap t of output o lies over input o * stride + t * dilation - before.
typedef struct {
  int64_t input, output, taps, stride, dilation, before;
} WindowAxis;

typedef struct {
  int rank;  // of the images, batch and channels included
  int64_t batch, in_channels, out_channels, groups;
  int64_t input_pixels, output_pixels, taps;  // in one image, and in one window
  WindowAxis axes[WINDOW_AXES];
} Window;

// Fills the call's plan, a Window, from the images' shape, the window's length along each spatial axis, and
// the attributes strides, dilations, padding and explicit_paddings. The output has as many channels as the
// input.
Window *plan_window(Call *call, int rank, const int64_t *shape, Ints taps);
Shape window_output_shape(const Window *window);
// Checks that the input at `index` has the shape of the window's output.
bool expect_window_output(Call *call, int index, const Window *window);

// TensorFlow's ops list batch and channel entries in their attributes, and take either layout. This is what
// remains for the channels-last ops that they are composed of.
typedef struct {
  int rank;
  bool channels_first;
  const char *padding;
  Ints ksize, strides, dilations, explicit_paddings;
} WindowOptions;

bool read_window_options(Call *call, int rank, WindowOptions *options);
// The input at `index`, with its channels last. NULL on failure.
Tensor *read_images(Call *call, int index, const WindowOptions *options);
// The same for an input that holds the shape of some images.
Tensor *read_image_sizes(Call *call, int index, const WindowOptions *options);
// Returns channels-last images in the caller's layout.
bool return_images(Call *call, Tensor *images, const WindowOptions *options);

// Views that move the channels from the second axis to the last, and back. They pass NULL through.
Tensor *channels_to_last(Frame *frame, Tensor *images);
Tensor *channels_to_first(Frame *frame, Tensor *images);
