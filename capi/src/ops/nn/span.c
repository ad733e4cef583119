#include "ops/nn/span.h"

void span_seek(SpanWalk *walk, const Window *window, int64_t begin, int64_t end) {
  int64_t rest = begin, pixels = 1, taps = 1;
  for (int i = WINDOW_AXES - 1; i >= 0; i--) {
    const WindowAxis *axis = &window->axes[i];
    walk->at[i] = rest % axis->output;
    rest /= axis->output;
    // A step that leaves the image is never taken, so clipping it only keeps the product in range.
    walk->span.taps[i] = (TapRange){0, min_i64(axis->dilation, axis->input) * pixels, taps};
    pixels *= axis->input;
    taps *= axis->taps;
  }
  const WindowAxis *width = &window->axes[WIDTH_AXIS];
  int64_t slack = width->before + width->input - 1 - (width->taps - 1) * width->dilation;
  walk->inner_end = slack < 0 ? 0 : min_i64(slack / width->stride + 1, width->output);
  walk->image = rest;
  walk->end = end;
  walk->span.pixel = begin;
  walk->span.count = 0;
  walk->span.advance = min_i64(width->stride, width->input);
}

// How many taps it takes to cover `distance` pixels.
static inline int64_t taps_within(const WindowAxis *axis, int64_t distance) {
  if (distance <= 0) return 0;
  return min_i64(axis->taps, axis->dilation == 1 ? distance : divide_up(distance, axis->dilation));
}

static inline void step_over_span(SpanWalk *walk, const Window *window) {
  walk->span.pixel += walk->span.count;
  walk->at[WIDTH_AXIS] += walk->span.count;
  for (int i = WIDTH_AXIS; i >= 0 && walk->at[i] == window->axes[i].output; i--) {
    walk->at[i] = 0;
    ++*(i > 0 ? &walk->at[i - 1] : &walk->image);
  }
}

bool span_next(SpanWalk *walk, const Window *window) {
  Span *span = &walk->span;
  step_over_span(walk, window);
  if (span->pixel >= walk->end) return false;

  Tap first = {walk->image, 0};
  for (int i = 0; i < WINDOW_AXES; i++) {
    const WindowAxis *axis = &window->axes[i];
    int64_t start = walk->at[i] * axis->stride - axis->before;
    int64_t skipped = taps_within(axis, -start);
    span->taps[i].count = taps_within(axis, axis->input - start) - skipped;
    first.source = first.source * axis->input + (span->taps[i].count ? start + skipped * axis->dilation : 0);
    first.index = first.index * axis->taps + skipped;
  }
  span->first = first;
  bool inner = span->taps[WIDTH_AXIS].count == window->axes[WIDTH_AXIS].taps;
  span->count = inner ? min_i64(walk->inner_end - walk->at[WIDTH_AXIS], walk->end - span->pixel) : 1;
  return true;
}
