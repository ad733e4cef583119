#include "cpu/windows/patches.h"

static Lattice dense_rows(int64_t count, int64_t length) { return (Lattice){{1, 1, 1, count}, {0, 0, 0, length}}; }

Contraction over_patches(const Window *window, DType dtype, const Images *images) {
  int64_t inputs = window->in_channels / window->groups;
  Contraction c = {dtype, window->groups, .n = window->out_channels / window->groups};
  c.b_terms = dense_rows(window->taps * inputs, window->out_channels);
  c.a_group_step = inputs;
  c.a = images->origin;
  c.a_rows = (Lattice){{window->batch}, {images->image_step}};
  c.c_rows = dense_rows(window->batch * window->output_pixels, window->out_channels);
  c.a_terms = (Lattice){{[WINDOW_AXES] = inputs}, {[WINDOW_AXES] = 1}};
  for (int i = 0; i < WINDOW_AXES; i++) {
    const WindowAxis *axis = &window->axes[i];
    c.a -= axis->before * images->steps[i] * dtype_size(dtype);
    c.a_rows.lengths[1 + i] = axis->output;
    c.a_rows.steps[1 + i] = axis->output > 1 ? axis->stride * images->steps[i] : 0;
    c.a_terms.lengths[i] = axis->taps;
    c.a_terms.steps[i] = axis->taps > 1 ? axis->dilation * images->steps[i] : 0;
  }
  return c;
}

bool forward_contraction(Frame *frame, const Convolution *data, const Tensor *input, Contraction *c) {
  Images images;
  if (!pad_images(frame, input, data->window, &images)) return false;
  *c = over_patches(data->window, data->dtype, &images);
  c->b = data->filter;
  c->c = data->output;
  c->finish = data->finish;
  c->epilogue = data->epilogue;
  return true;
}
