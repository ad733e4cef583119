// The one walk over a window's positions. It hands out spans: neighbouring output pixels of one row whose
// windows have the same taps inside the image, so that no loop has to test for padding.
//
//   SpanWalk walk;
//   for (span_seek(&walk, window, begin, end); span_next(&walk, window);) FOR_EACH_TAP(tap, walk.span) ...
//
// Pixels are counted in row-major order through the whole batch.
#pragma once

#include "ops/nn/window.h"

typedef struct {
  int64_t count;        // of taps inside the image
  int64_t source_step;  // input pixels from one to the next
  int64_t index_step;   // and taps of the whole window
} TapRange;

typedef struct {
  int64_t source;  // the input pixel under it, in the span's first window
  int64_t index;   // its row-major position in the whole window
} Tap;

typedef struct {
  int64_t pixel, count;  // of the output
  int64_t advance;       // input pixels from one window to the next
  Tap first;
  TapRange taps[WINDOW_AXES];
} Span;

typedef struct {
  Span span;
  int64_t end, image, at[WINDOW_AXES];
  int64_t inner_end;  // from this column on, windows reach past the right edge
} SpanWalk;

// Loops over the taps that lie inside the image. FOR_EACH_ROW declares `plane` and `row`, which ALONG_ROW
// reads.
#define FOR_EACH_ROW(span)                                                \
  for (int64_t plane = 0; plane < (span).taps[DEPTH_AXIS].count; plane++) \
    for (int64_t row = 0; row < (span).taps[HEIGHT_AXIS].count; row++)
#define ALONG_ROW(tap, span)                                                                           \
  for (Tap tap = span_row(&(span), plane, row), past = {0, tap.index + (span).taps[WIDTH_AXIS].count}; \
       tap.index < past.index; tap.index++, tap.source += (span).taps[WIDTH_AXIS].source_step)
#define FOR_EACH_TAP(tap, span) FOR_EACH_ROW(span) ALONG_ROW(tap, span)

// The first tap in one row of the window.
static inline Tap span_row(const Span *span, int64_t plane, int64_t row) {
  const TapRange *depth = &span->taps[DEPTH_AXIS], *height = &span->taps[HEIGHT_AXIS];
  return (Tap){span->first.source + plane * depth->source_step + row * height->source_step,
               span->first.index + plane * depth->index_step + row * height->index_step};
}

// The tap that FOR_EACH_TAP reaches after `ordinal` others.
static inline Tap span_tap(const Span *span, uint32_t ordinal) {
  uint32_t width = (uint32_t)span->taps[WIDTH_AXIS].count, height = (uint32_t)span->taps[HEIGHT_AXIS].count;
  uint32_t row = ordinal / width, column = ordinal % width;
  Tap start = row < height ? span_row(span, 0, row) : span_row(span, row / height, row % height);
  return (Tap){start.source + column * span->taps[WIDTH_AXIS].source_step, start.index + column};
}

static inline int64_t span_taps(const Span *span) {
  return span->taps[DEPTH_AXIS].count * span->taps[HEIGHT_AXIS].count * span->taps[WIDTH_AXIS].count;
}

// Starts a walk over the output pixels [begin, end), of which there are some.
void span_seek(SpanWalk *walk, const Window *window, int64_t begin, int64_t end);
// False at the end.
bool span_next(SpanWalk *walk, const Window *window);
