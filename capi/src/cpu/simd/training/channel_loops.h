// Loops over adjacent elements, each of which has its own coefficients.
#pragma once

#include "base/common.h"
#include "base/isa.h"

typedef void ScaleLoop(void *y, const void *x, const void *center, const void *slope, const void *offset,
                       const void *weight, const void *other, int64_t count);

typedef struct {
  ScaleLoop *scale;  // y = (x - center) * slope + offset, plus weight * other unless `other` is NULL
  ScaleLoop *weigh;  // y = ((x - center) * slope + offset + other) * weight
  // sums += (x - x_center) * (y - y_center)
  void (*add_products)(void *sums, const void *x, const void *x_center, const void *y, const void *y_center,
                       int64_t count);
  // Adds x * unit - center to `sums`, and its square to `squares`, for each of `lines` adjacent lines of `count`.
  void (*add_moments)(double *sums, double *squares, const void *x, const double *unit, const double *center,
                      int64_t count, int64_t lines);
} ChannelKernels;

typedef struct {
  ChannelKernels f32, f64;
} ChannelLoops;

DECLARE_SIMD_TABLE(ChannelLoops, channel_loops)
