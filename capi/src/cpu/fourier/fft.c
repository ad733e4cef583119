// Follows a recipe.
#include "cpu/fourier/fft.h"

#include <string.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"

enum { GRAIN_SAMPLES = 8192 };

// A pass over many signals, a vector of them at a time.
typedef struct {
  FftPass pass;
  const FftKernels *kernels;
  int64_t count;
  atomic_bool out_of_memory;
} Sweep;

static char *signal_at(Signals signals, int64_t index) { return signals.data + index * signals.stride; }

static void sweep_groups(void *arg, int64_t begin, int64_t end) {
  Sweep *sweep = arg;
  FftPass pass = sweep->pass;
  int lanes = sweep->kernels->lanes;
  int64_t signal_bytes = pass.network->length * sweep->kernels->size;
  void *buffer = scratch_alloc((lanes + 1) * signal_bytes);
  if (!buffer) {
    sweep->out_of_memory = true;
    return;
  }
  for (int64_t group = begin; group < end; group++) {
    pass.from.data = signal_at(sweep->pass.from, group * lanes);
    pass.to.data = signal_at(sweep->pass.to, group * lanes);
    if (pass.lane_factors) pass.shared_factors = (const char *)sweep->pass.shared_factors + group * signal_bytes;
    sweep->kernels->transform(&pass, (int)min_i64(lanes, sweep->count - group * lanes), buffer);
  }
  scratch_free(buffer);
}

static bool sweep_signals(const Fft *direct, FftPass pass, int64_t count) {
  Sweep sweep = {.pass = pass, .kernels = direct->kernels, .count = count};
  sweep.pass.network = &direct->network;
  int lanes = direct->kernels->lanes;
  parallel_for(divide_up(count, lanes), divide_up(GRAIN_SAMPLES, lanes * direct->key.length), sweep_groups, &sweep);
  return !sweep.out_of_memory;
}

// `spare` holds the matrix transposed, between the two sweeps.
static bool run_split(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale,
                      Signals spare) {
  int64_t rows = fft->parts[0]->key.length, columns = fft->parts[1]->key.length;
  for (int64_t i = 0; i < count; i++) {
    FftPass down = {
        .from = {signal_at(from, i), columns * from.step, from.step},
        .to = spare,
        .swap_from = inverse,
        .scale = 1,
        .lane_factors = fft->tables[0],
        .shared_factors = fft->tables[1],
    };
    FftPass across = {
        .from = {spare.data, spare.stride, spare.step},
        .to = {signal_at(to, i), rows * to.step, to.step},
        .swap_to = inverse,
        .scale = scale,
    };
    if (!sweep_signals(fft->parts[0], down, columns) || !sweep_signals(fft->parts[1], across, rows)) return false;
  }
  return true;
}

static void copy_signals(Signals to, Signals from, int64_t count, int64_t length, int item_bytes) {
  copy_block(to.data, (Steps){to.stride, to.step}, from.data, (Steps){from.stride, from.step}, count, length,
             item_bytes);
}

static void multiply_signals(const Fft *fft, Signals signals, int64_t count, int table, int64_t length, bool conjugate,
                             double scale) {
  for (int64_t i = 0; i < count; i++) {
    char *signal = signal_at(signals, i);
    fft->kernels->multiply(signal, signal, fft->tables[table], length, conjugate, scale);
  }
}

static bool run_chirp(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale,
                      Signals spare) {
  const Fft *padded = fft->parts[0];
  int64_t length = fft->key.length;
  memset(spare.data, 0, count * spare.stride);
  copy_signals(spare, from, count, length, fft->kernels->size);
  multiply_signals(fft, spare, count, 0, length, inverse, 1);
  if (!fft_run(padded, spare, spare, count, false, 1)) return false;
  multiply_signals(fft, spare, count, 1, padded->key.length, inverse, 1);
  if (!fft_run(padded, spare, spare, count, true, 1)) return false;
  multiply_signals(fft, spare, count, 0, length, inverse, scale);
  copy_signals(to, spare, count, length, fft->kernels->size);
  return true;
}

static bool run_real_even(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale) {
  const Fft *half = fft->parts[0];
  to.step = from.step = fft->kernels->size;
  if (!inverse && !fft_run(half, to, from, count, false, scale)) return false;
  for (int64_t i = 0; i < count; i++) {
    fft->kernels->untangle(signal_at(to, i), signal_at(inverse ? from : to, i), fft->tables[0], half->key.length,
                           inverse);
  }
  return !inverse || fft_run(half, to, to, count, true, 2 * scale);
}

// The inverse is twice the real part of what the positive frequencies and half of the constant term give.
static bool run_real_odd(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale,
                         Signals spare) {
  DType real = fft->key.dtype;
  int size = fft->kernels->size;
  int64_t length = fft->key.length, frequencies = length / 2 + 1;
  memset(spare.data, 0, count * spare.stride);
  copy_signals(spare, from, count, inverse ? frequencies : length, inverse ? size : size / 2);
  for (int64_t i = 0; inverse && i < count; i++) {
    char *constant = signal_at(spare, i);
    store_double(real, constant, load_double(real, constant) / 2);
    store_double(real, constant + size / 2, 0);
  }
  if (!fft_run(fft->parts[0], spare, spare, count, inverse, inverse ? 2 * scale : scale)) return false;
  copy_signals(to, spare, count, inverse ? length : frequencies, inverse ? size / 2 : size);
  return true;
}

bool fft_run(const Fft *fft, Signals to, Signals from, int64_t count, bool inverse, double scale) {
  if (fft->method == FFT_REAL_EVEN) return run_real_even(fft, to, from, count, inverse, scale);
  if (fft->method == FFT_DIRECT) {
    FftPass pass = {.from = from, .to = to, .swap_from = inverse, .swap_to = inverse, .scale = scale};
    return sweep_signals(fft, pass, count);
  }
  // The other methods need spare signals for their first part. An odd number of cache lines apart, they do
  // not compete for the same sets.
  int64_t lines = divide_up(fft->parts[0]->key.length * fft->kernels->size, MEMORY_ALIGNMENT) | 1;
  Signals spare = {.step = fft->kernels->size, .stride = lines * MEMORY_ALIGNMENT};
  spare.data = scratch_alloc(spare.stride * (fft->method == FFT_SPLIT ? fft->parts[1]->key.length : count));
  if (!spare.data) return false;
  bool ok = fft->method == FFT_SPLIT   ? run_split(fft, to, from, count, inverse, scale, spare)
            : fft->method == FFT_CHIRP ? run_chirp(fft, to, from, count, inverse, scale, spare)
                                       : run_real_odd(fft, to, from, count, inverse, scale, spare);
  scratch_free(spare.data);
  return ok;
}
