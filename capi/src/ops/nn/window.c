#include "ops/nn/window.h"

#include <inttypes.h>
#include <string.h>

#include "ops.h"

#define INTS_TEXT(list) (dims_text((list).count, (list).values).text)

// An empty list stands for `count` times the least value. The upper limit keeps products of two from
// overflowing.
static bool check_list(Call *call, const char *name, Ints list, int count, int64_t least) {
  if (list.count != 0 && list.count != count) {
    return invalid(call->status, "%s must have %d entries, but is %s", name, count, INTS_TEXT(list));
  }
  for (int i = 0; i < list.count; i++) {
    if (list.values[i] >= least && list.values[i] <= INT32_MAX) continue;
    return invalid(call->status, "%s must be from %" PRId64 " to 2^31 - 1, but is %s", name, least, INTS_TEXT(list));
  }
  return true;
}

static int64_t entry(Ints list, int index, int64_t absent) { return list.count ? list.values[index] : absent; }

// As in TensorFlow, a window that just fails to fit gives an empty output, and SAME puts the odd pixel last.
static void place_axis(WindowAxis *axis, bool same, int64_t after) {
  int64_t reach = (axis->taps - 1) * axis->dilation + 1;
  if (same) {
    axis->output = divide_up(axis->input, axis->stride);
    axis->before = max_i64(0, (axis->output - 1) * axis->stride + reach - axis->input) / 2;
  } else {
    axis->output = (axis->before + axis->input + after - reach + axis->stride) / axis->stride;
  }
}

Window *plan_window(Call *call, int rank, const int64_t *shape, Ints taps) {
  Status *status = call->status;
  int spatial = rank - 2;
  Ints strides = ATTR_INTS(call, strides), dilations = ATTR_INTS(call, dilations);
  Ints pads = ATTR_INTS(call, explicit_paddings);
  const char *padding = ATTR(call, padding).text;
  int64_t size;
  if (spatial < 1 || spatial > WINDOW_AXES || taps.count != spatial) {
    invalid(status,
            "a window of size %s does not suit an input of shape %s, which must be [batch, 1 to 3 axes, "
            "channels]",
            INTS_TEXT(taps), dims_text(rank, shape).text);
    return NULL;
  }
  if ((strcmp(padding, "EXPLICIT") == 0) != (pads.count > 0)) {
    invalid(status, "explicit_paddings goes with EXPLICIT padding, but they are %s and %s", INTS_TEXT(pads), padding);
    return NULL;
  }
  Window *window = CALL_PLAN(call, Window);
  if (!check_list(call, "the window's size", taps, spatial, 1) || !check_list(call, "strides", strides, spatial, 1) ||
      !check_list(call, "dilations", dilations, spatial, 1) ||
      !check_list(call, "explicit_paddings", pads, 2 * spatial, 0) || !shape_size(rank, shape, &size, status) ||
      !shape_size(spatial, shape + 1, &window->input_pixels, status) ||
      !shape_size(spatial, taps.values, &window->taps, status)) {
    return NULL;
  }

  window->rank = rank;
  window->batch = shape[0];
  window->in_channels = window->out_channels = shape[rank - 1];
  window->groups = 1;
  for (int i = 0; i < WINDOW_AXES - spatial; i++) window->axes[i] = (WindowAxis){1, 1, 1, 1, 1, 0};
  for (int i = 0; i < spatial; i++) {
    WindowAxis *axis = &window->axes[WINDOW_AXES - spatial + i];
    *axis = (WindowAxis){.input = shape[1 + i],
                         .taps = taps.values[i],
                         .stride = entry(strides, i, 1),
                         .dilation = entry(dilations, i, 1),
                         .before = entry(pads, 2 * i, 0)};
    place_axis(axis, strcmp(padding, "SAME") == 0, entry(pads, 2 * i + 1, 0));
    if (axis->output >= 0) continue;
    invalid(status, "a window of size %s with dilation %" PRId64 " does not fit an input of shape %s", INTS_TEXT(taps),
            axis->dilation, dims_text(rank, shape).text);
    return NULL;
  }
  Shape output = window_output_shape(window);
  return shape_size(spatial, output.dims + 1, &window->output_pixels, status) ? window : NULL;
}

Shape window_output_shape(const Window *window) {
  int spatial = window->rank - 2;
  Shape shape;  // clearing the unused dimensions would take longer than all the rest
  shape.rank = window->rank;
  shape.dims[0] = window->batch;
  for (int i = 0; i < spatial; i++) shape.dims[1 + i] = window->axes[WINDOW_AXES - spatial + i].output;
  shape.dims[1 + spatial] = window->out_channels;
  return shape;
}

bool expect_window_output(Call *call, int index, const Window *window) {
  Shape shape = window_output_shape(window);
  return expect_shape(call, index, shape.rank, shape.dims);
}

// Narrows a list with `width` entries for each axis to its spatial part. The others must be `neutral`.
static bool keep_spatial(Call *call, const WindowOptions *options, const char *name, Ints *list, int width,
                         int64_t neutral) {
  if (list->count != options->rank * width) {
    return invalid(call->status, "%s must have %d entries, but is %s", name, options->rank * width, INTS_TEXT(*list));
  }
  int channel_axis = options->channels_first ? 1 : options->rank - 1;
  for (int i = 0; i < width; i++) {
    if (list->values[i] == neutral && list->values[channel_axis * width + i] == neutral) continue;
    return invalid(call->status, "%s must be %" PRId64 " along the batch and the channels, but is %s", name, neutral,
                   INTS_TEXT(*list));
  }
  *list = (Ints){list->values + (options->channels_first ? 2 : 1) * width, (options->rank - 2) * width};
  return true;
}

bool read_window_options(Call *call, int rank, WindowOptions *options) {
  const char *format = ATTR(call, data_format).text;
  *options = (WindowOptions){.rank = rank,
                             .channels_first = format && format[1] == 'C',
                             .padding = ATTR(call, padding).text,
                             .explicit_paddings = ATTR_INTS(call, explicit_paddings)};
  const struct {
    const char *name;
    Ints *list;
  } lists[] = {{"ksize", &options->ksize},
               {"strides", &options->strides},
               {"dilations", &options->dilations},
               {"rates", &options->dilations}};
  for (int i = 0; i < COUNT_OF(lists); i++) {
    int position = op_find_attr(call->op, lists[i].name);
    if (position == NO_ATTR) continue;
    *lists[i].list = (Ints){call->attrs[position].ints, call->attrs[position].count};
    if (!keep_spatial(call, options, lists[i].name, lists[i].list, 1, 1)) return false;
  }
  return options->explicit_paddings.count == 0 ||
         keep_spatial(call, options, "explicit_paddings", &options->explicit_paddings, 2, 0);
}

// Takes the entry at `from` out, and puts it back at `to`.
static void move_entry(int64_t *values, int from, int to) {
  int64_t moved = values[from];
  for (int step = from < to ? 1 : -1; from != to; from += step) values[from] = values[from + step];
  values[to] = moved;
}

static Tensor *move_axis(Frame *frame, Tensor *tensor, int from, int to) {
  int64_t order[MAX_RANK];
  for (int i = 0; i < tensor->rank; i++) order[i] = i;
  move_entry(order, from, to);
  return op_Transpose(frame, tensor, frame_ints(frame, order, tensor->rank));
}

Tensor *channels_to_last(Frame *frame, Tensor *images) {
  return images ? move_axis(frame, images, 1, images->rank - 1) : NULL;
}

Tensor *channels_to_first(Frame *frame, Tensor *images) {
  return images ? move_axis(frame, images, images->rank - 1, 1) : NULL;
}

Tensor *read_images(Call *call, int index, const WindowOptions *options) {
  if (!status_ok(call->status) || !expect_rank(call, index, options->rank)) return NULL;
  return options->channels_first ? channels_to_last(call->frame, call->in[index]) : call->in[index];
}

Tensor *read_image_sizes(Call *call, int index, const WindowOptions *options) {
  Shape sizes;
  int64_t rank = options->rank;
  if (!status_ok(call->status) || !expect_shape(call, index, 1, &rank) || !read_ints(call, index, &sizes)) return NULL;
  if (options->channels_first) move_entry(sizes.dims, 1, sizes.rank - 1);
  return frame_ints(call->frame, sizes.dims, sizes.rank);
}

bool return_images(Call *call, Tensor *images, const WindowOptions *options) {
  return call_return(call, 0, options->channels_first ? channels_to_first(call->frame, images) : images);
}
