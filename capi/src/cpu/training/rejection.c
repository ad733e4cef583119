// The distributions that are drawn by rejection, with parameters for each element. Each chunk of elements reads a
// stretch of counters of its own, so threads can make the chunks in any order.
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/scalar/gamma.h"
#include "cpu/simd/training/random_loops.h"
#include "ops.h"

enum { CHUNK = 1024, COUNTERS_PER_CHUNK = 1 << 24, WORDS_PER_COUNTER = 4, BATCH = RANDOM_STEP_WORDS };
// Counts of a smaller mean are drawn by inversion.
enum { LEAST_REJECTED_MEAN = 10 };

typedef struct {
  double numbers[BATCH];
  int left;
} Batch;

typedef struct {
  const RandomState *state;
  uint64_t skip;
  Batch uniforms, normals;
} Source;

static double next_of(Source *source, Batch *batch, SampleLoop *const loops[2]) {
  if (!batch->left) {
    _Alignas(64) uint32_t words[2 * BATCH];
    random_loops()->generate(words, COUNT_OF(words), source->state, source->skip);
    source->skip += COUNT_OF(words) / WORDS_PER_COUNTER;
    loops[1](batch->numbers, words, BATCH, &(SamplePlan){.scale = 1, .highest = 1}, NULL);
    batch->left = BATCH;
  }
  return batch->numbers[--batch->left];
}

// Above 0 and below 1: the loop gives multiples of 2^-52.
static double uniform(Source *source) { return next_of(source, &source->uniforms, random_loops()->uniform) + 0x1p-53; }
static double normal(Source *source) { return next_of(source, &source->normals, random_loops()->normal); }

// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
static double draw_log_gamma(Source *source, double alpha) {
  if (alpha < 1) {
    double boosted = draw_log_gamma(source, alpha + 1);
    return boosted + log(uniform(source)) / fabs(alpha);
  }
  const double centre = alpha - 1.0 / 3, spread = 1 / (3 * sqrt(centre));
  for (;;) {
    double z = normal(source), square = z * z, step = spread * z, root = 1 + step;
    if (root <= 0) continue;
    double u = uniform(source);
    if (u < 1 - 0.0331 * square * square ||
        log(u) < square / 2 + centre * (3 * log1p(step) - step * (3 + step * (3 + step)))) {
      return log(centre * root * root * root);
    }
  }
}

// The logarithm of the Poisson probability of `k`. Its large terms cancel on paper, with Stirling's series.
static double log_poisson(double k, double mean) {
  if (k < STIRLING_START) return k * log(mean) - mean - lgamma_r(k + 1, &(int){0});
  double rest = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
  return k - mean - k * log1p((k - mean) / mean) - log(k) / 2 - LOG_ROOT_TWO_PI - rest;
}

// Inverts a distribution in which the chance of k + 1 is that of k, times (rate - decline k) / (k + 1).
static double draw_by_inversion(Source *source, double chance_of_zero, double rate, double decline, double most) {
  for (;;) {
    double u = uniform(source), chance = chance_of_zero;
    for (double k = 0; k <= most && chance > 0; k++) {
      if ((u -= chance) <= 0) return k;
      chance *= (rate - decline * k) / (k + 1);
    }
  }
}

// The hat of Hoermann's transformed rejection, from "The transformed rejection method for generating Poisson random
// variables" and "The generation of binomial random variates" (both 1993).
typedef struct {
  double a, b, centre, sure_height, most;
} Hat;

// Picks a count under the hat. Returns whether it is sure to be accepted; if not, `height` is for the full test.
static bool propose(Source *source, const Hat *hat, double *k, double *height) {
  for (;;) {
    double u = uniform(source) - 0.5, v = uniform(source), margin = 0.5 - fabs(u);
    *k = floor((2 * hat->a / margin + hat->b) * u + hat->centre);
    if (*k < 0 || *k > hat->most) continue;
    if (margin >= 0.07 && v <= hat->sure_height) return true;
    *height = v / (hat->a / (margin * margin) + hat->b);
    return false;
  }
}

static double draw_poisson(Source *source, double mean) {
  if (mean < LEAST_REJECTED_MEAN) return draw_by_inversion(source, exp(-mean), mean, 0, INFINITY);
  const double b = 0.931 + 2.53 * sqrt(mean), scale = 1.1239 + 1.1328 / (b - 3.4);
  const Hat hat = {-0.059 + 0.02483 * b, b, mean + 0.43, 0.9277 - 3.6224 / (b - 2), INFINITY};
  for (double k, height;;) {
    if (propose(source, &hat, &k, &height) || log(height * scale) <= log_poisson(k, mean)) return k;
  }
}

// But for a term that does not depend on `k`.
static double log_binomial(double k, double n, double p) {
  return log_poisson(k, n * p) + log_poisson(n - k, n * (1 - p));
}

static double draw_binomial(Source *source, double n, double p) {
  if (p > 0.5) return n - draw_binomial(source, n, 1 - p);
  const double odds = p / (1 - p);
  if (n * p < LEAST_REJECTED_MEAN) return draw_by_inversion(source, exp(n * log1p(-p)), n * odds, odds, n);
  const double spread = sqrt(n * p * (1 - p)), b = 1.15 + 2.53 * spread, scale = (2.83 + 5.1 / b) * spread;
  const Hat hat = {-0.0873 + 0.0248 * b + 0.01 * p, b, n * p + 0.5, 0.92 - 4.2 / b, n};
  for (double k, height, mode = floor((n + 1) * p);;) {
    if (propose(source, &hat, &k, &height)) return k;
    if (log(height * scale) <= log_binomial(k, n, p) - log_binomial(mode, n, p)) return k;
  }
}

static double *doubles(const Tensor *x) { return (double *)x->data; }

static void make_log_gamma(const Call *call, Source *source, int64_t i) {
  doubles(call->out[0])[i] = draw_log_gamma(source, doubles(call->in[0])[i]);
}

static void make_poisson(const Call *call, Source *source, int64_t i) {
  ((int64_t *)call->out[0]->data)[i] = (int64_t)draw_poisson(source, doubles(call->in[0])[i]);
}

static void make_binomial(const Call *call, Source *source, int64_t i) {
  double n = floor(doubles(call->in[0])[i]), p = doubles(call->in[2])[i];
  ((int64_t *)call->out[0]->data)[i] = (int64_t)draw_binomial(source, n, p);
}

typedef void ElementMaker(const Call *call, Source *source, int64_t i);

typedef struct {
  const Call *call;
  ElementMaker *make;
} Job;

static void make_chunks(void *arg, int64_t begin, int64_t end) {
  const Job *job = arg;
  for (int64_t chunk = begin; chunk < end; chunk++) {
    Source source = {.state = (const RandomState *)job->call->in[1]->data,
                     .skip = (uint64_t)chunk * COUNTERS_PER_CHUNK};
    int64_t last = min_i64((chunk + 1) * CHUNK, job->call->out[0]->size);
    for (int64_t i = chunk * CHUNK; i < last; i++) job->make(job->call, &source, i);
  }
}

static bool sample_each(Call *call, ElementMaker *make) {
  parallel_for(divide_up(call->out[0]->size, CHUNK), 2, make_chunks, &(Job){call, make});
  return true;
}

static bool is_within(Call *call, int index, double low, double high, const char *message) {
  const double *values = doubles(call->in[index]);
  for (int64_t i = 0; i < call->in[index]->size; i++) {
    if (!(values[i] >= low && values[i] <= high)) return invalid(call->status, "%s, not %g", message, values[i]);
  }
  return true;
}

bool check_range_kernel(Call *call) {
  if (!is_within(call, 0, *doubles(call->in[1]), *doubles(call->in[2]), ATTR(call, message).text)) return false;
  if (call->out[0]->size) memcpy(call->out[0]->data, call->in[0]->data, call->out[0]->size * sizeof(double));
  return true;
}

bool sample_log_gamma_kernel(Call *call) {
  return is_within(call, 0, 0, DBL_MAX, "alpha must be finite and at least 0") && sample_each(call, make_log_gamma);
}

bool sample_poisson_kernel(Call *call) {
  return is_within(call, 0, 0, 9e18, "lam must be from 0 to 9e18") && sample_each(call, make_poisson);
}

bool sample_binomial_kernel(Call *call) {
  return is_within(call, 0, 0, 0x1p53 - 1, "n must be at least 0 and below 2**53") &&
         is_within(call, 2, 0, 1, "p must be from 0 to 1") && sample_each(call, make_binomial);
}

// Minus the derivative of the distribution function by alpha, over the density. The function's power series loses as
// many digits as the chance of a larger draw has zeros, so few for any draw that occurs.
static double log_gamma_slope(double alpha, double sample) {
  enum { LEAST_ASYMPTOTIC_ALPHA = 10000, MOST_TERMS = 4000 };
  if (alpha >= LEAST_ASYMPTOTIC_ALPHA) {
    double lead = sample - log(alpha);
    return ((lead == 0 ? 1 : lead / expm1(lead)) + exp(-lead * 2 / 3) / (6 * alpha)) / alpha;
  }
  if (!(alpha > 0) || sample == -INFINITY) return alpha >= 0 ? 0 : NAN;  // a draw of zero stays there
  double x = exp(sample), term = 1 / alpha, gap = polygamma(0, alpha + 1) - sample, sum = term * gap;
  for (int n = 1; n < MOST_TERMS && (alpha + n < x || term > 0x1p-56 * fabs(sum)); n++) {
    double inverse = 1 / (alpha + n);
    term *= x * inverse;
    gap += inverse;
    sum += term * gap;
  }
  return sum;
}

static void make_slopes(void *arg, int64_t begin, int64_t end) {
  const Call *call = arg;
  const double *alphas = doubles(call->in[0]), *samples = doubles(call->in[1]);
  for (int64_t i = begin; i < end; i++) doubles(call->out[0])[i] = log_gamma_slope(alphas[i], samples[i]);
}

bool sample_log_gamma_grad_kernel(Call *call) {
  parallel_for(call->out[0]->size, CHUNK, make_slopes, call);
  return true;
}
