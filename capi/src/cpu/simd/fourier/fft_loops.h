// The inner loops of the Fourier transforms. Each lane of a vector works on a signal of its own, so the
// butterflies need no shuffles, and a signal's result does not depend on its neighbours.
#pragma once

#include "base/common.h"
#include "base/isa.h"

enum { FFT_MAX_RADIX = 127, FFT_MAX_STAGES = 64 };

// Complex signals in memory. Both distances are in bytes.
typedef struct {
  char *data;
  int64_t step;    // between samples
  int64_t stride;  // between signals
} Signals;

// Joins each `radix` neighbouring transforms of length `span` into one.
typedef struct {
  int radix;  // 2, 4, or odd
  int64_t span;
  const void *twiddles;  // [j][r - 1] is the root of order radix * span to the power j * r
  const void *roots;     // of order `radix`
} FftStage;

// A transform in place, by decimation in time.
typedef struct {
  int64_t length;
  int stage_count;
  FftStage *stages;    // from the shortest span
  int64_t *positions;  // where each sample starts
} FftNetwork;

// One load, transform and store of up to a vector of signals.
typedef struct {
  const FftNetwork *network;
  Signals from, to;
  // Exchanging real and imaginary parts before and after a transform makes it the inverse.
  bool swap_from, swap_to;
  double scale;
  // If set, result k of each lane is multiplied by its own factor and by a shared one.
  const void *lane_factors;    // [k][real or imaginary][lane]
  const void *shared_factors;  // [k]
} FftPass;

typedef struct {
  int size;  // of a complex number, in bytes
  int lanes;
  // `buffer` is aligned, and has room for a full vector of signals and one more, which takes the unused
  // lanes.
  void (*transform)(const FftPass *pass, int count, void *buffer);
  // to[k] = from[k] * factors[k] * scale, over dense arrays that may be the same.
  void (*multiply)(void *to, const void *from, const void *factors, int64_t count, bool conjugate, double scale);
  // Turns the transform of a real signal read as `half` complex numbers into its `half` + 1 frequencies, or,
  // for `inverse`, back. factors[k] is (1 - i w^k) / 2, where w is the root of the signal's length.
  void (*untangle)(void *to, const void *from, const void *factors, int64_t half, bool inverse);
} FftKernels;

typedef struct {
  const FftKernels *f32, *f64;
} FftLoops;

DECLARE_SIMD_TABLE(FftLoops, fft_loops)
