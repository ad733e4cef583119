// Fourier transforms of any length over raw memory.
#pragma once

#include "base/object.h"
#include "core/dtype.h"
#include "cpu/simd/fourier/fft_loops.h"

typedef enum {
  FFT_DIRECT,     // a vector of signals at a time
  FFT_SPLIT,      // one signal at a time, as a matrix: its columns, twiddles, and then its rows
  FFT_CHIRP,      // Bluestein's convolution, for lengths with a large prime factor
  FFT_REAL_EVEN,  // as a complex signal of half the length
  FFT_REAL_ODD,   // as a complex signal
} FftMethod;

typedef struct {
  DType dtype;  // of the signal: real or complex
  int64_t length;
  int64_t direct_limit;  // the greatest length worth FFT_DIRECT
} FftKey;

// A counted, immutable recipe.
typedef struct Fft {
  Object object;
  FftKey key;
  FftMethod method;
  const FftKernels *kernels;
  FftNetwork network;
  struct Fft *parts[2];
  char *tables[2];
  int64_t longest_run;  // how many signals to transform in one call
  size_t bytes;         // held by it and its parts
} Fft;

// A new recipe, for a length of at least 1.
Fft *fft_new(FftKey key, Status *status);
// A reference to a recent recipe, or else to a new one.
Fft *fft_find(FftKey key, Status *status);
void fft_clear_cache(void);

// Transforms `count` signals. Complex ones may be transformed in place. Real ones and their spectra have
// adjacent samples, and `inverse` gives the real signal. False when memory runs out.
bool fft_run(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale);
