// Runs the window loops on the thread pool. The call's plan is a Window, and its dtype one of
// those that run_widened gives.
#pragma once

#include "cpu/simd/windows/window_loops.h"

// Runs a loop that fills the output.
void slide_forward(const Window *window, DType dtype, WindowLoop loop, WindowData data);
// Zeroes data.grad, which has the input's shape, and runs a loop that adds to it.
void slide_backward(const Window *window, DType dtype, WindowLoop loop, WindowData data);
// Fills images of the input's shape. For each of their rows and each window along it, `rows` has what goes to the
// pixels under that window, which must not be dilated along the width.
void add_window_rows(const Window *window, DType dtype, const char *rows, char *images);
// Runs a loop over the output pixels [begin, end), on this thread. It may stop early: see should_stop.
void slide_over(const Window *window, DType dtype, WindowLoop loop, const WindowData *data, int64_t begin, int64_t end);

// Adds the terms that belong to [begin, end) to `sums`.
typedef void (*PartialSum)(void *arg, void *sums, int64_t begin, int64_t end);
// Fills the call's output with a sum over [0, count). Slices of whole grains are summed apart and then in
// order, so the bits do not depend on the threads. With one slice, `task` may use the thread pool itself.
bool sum_in_slices(Call *call, int64_t count, int64_t grain, PartialSum task, void *arg);
