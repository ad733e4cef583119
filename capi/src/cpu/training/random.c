// The random kernels. An element's words follow from its position alone, so threads can make any part in any order.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/blocking.h"
#include "base/threads/parallel.h"
#include "cpu/simd/training/random_loops.h"
#include "cpu/simd/widen.h"
#include "ops.h"

// Elements are made a chunk at a time, from words that stay in the first-level cache.
enum { CHUNK = 512, MOST_WORDS = 4, WORDS_PER_COUNTER = 4, SAMPLE_GRAIN = 16 * CHUNK };
// How many counters each element may use up before it is drawn within bounds.
enum { RETRY_COUNTERS = 256 };

typedef struct Sampling Sampling;
// Makes the elements from `start` on, with room in `to` for one more.
typedef void ChunkMaker(const Sampling *job, void *to, int64_t start, int count, const void *from);

struct Sampling {
  const SamplePlan *plan;
  const RandomState *state;
  Tensor *out;
  const Tensor *in;  // read in step with `out`, or NULL
  ChunkMaker *make;
  SampleLoop *loop;
  int words_each;
};

bool next_random_state_kernel(Call *call) {
  const Tensor *generator = call->in[0];
  if (generator->dtype != TF_INT64 || generator->rank != 1 || generator->size != 2) {
    return invalid(call->status, "a generator holds two int64 numbers, not a %s value of shape %s",
                   dtype_name(generator->dtype), SHAPE_OF(generator));
  }
  uint64_t *key = (uint64_t *)generator->data, *draws = key + 1;
  *(RandomState *)call->out[0]->data = (RandomState){.key = *key, .stream = (*draws)++};
  return true;
}

static Sampling start_sampling(Call *call, ChunkMaker *make, int words_each) {
  return (Sampling){.plan = CALL_PLAN(call, SamplePlan),
                    .state = (const RandomState *)call->in[1]->data,
                    .out = call->out[0],
                    .make = make,
                    .words_each = words_each};
}

static void draw_words(const Sampling *job, uint32_t *words, int64_t start, int count) {
  random_loops()->generate(words, count * job->words_each, job->state, start * job->words_each / WORDS_PER_COUNTER);
}

static void make_by_loop(const Sampling *job, void *to, int64_t start, int count, const void *from) {
  _Alignas(64) uint32_t words[CHUNK * MOST_WORDS];
  draw_words(job, words, start, count);
  job->loop(to, words, count, job->plan, from);
}

// 16-bit floats are made as float32.
static void sample_range(void *arg, int64_t begin, int64_t end) {
  const Sampling *job = arg;
  DType dtype = job->out->dtype;
  int bytes = dtype_size(dtype);
  for (int64_t start = begin; start < end; start += CHUNK) {
    _Alignas(64) char staged[CHUNK * sizeof(double)], widened[CHUNK * sizeof(float)];
    int count = (int)min_i64(CHUNK, end - start);
    char *to = job->out->data + start * bytes;
    const char *from = job->in ? job->in->data + start * bytes : NULL;
    if (dtype_is_half(dtype)) {
      if (from) widen_table()->widen[dtype](widened, from, count);
      job->make(job, staged, start, count, widened);
      widen_table()->narrow[dtype](to, staged, count);
    } else if (count % 2) {
      job->make(job, staged, start, count, from);
      memcpy(to, staged, count * bytes);
    } else {
      job->make(job, to, start, count, from);
    }
  }
}

static bool sample(Call *call, ChunkMaker *make, SampleLoop *loop, int words_each, const Tensor *in) {
  Sampling job = start_sampling(call, make, words_each);
  job.loop = loop;
  job.in = in;
  parallel_for(job.out->size, SAMPLE_GRAIN, sample_range, &job);
  return true;
}

static bool sample_reals(Call *call, ChunkMaker *make, SampleLoop *const loops[2]) {
  bool wide = call->out[0]->dtype == TF_DOUBLE;
  return sample(call, make, loops[wide], 1 + wide, NULL);
}

bool sample_uniform_kernel(Call *call) { return sample_reals(call, make_by_loop, random_loops()->uniform); }
bool sample_normal_kernel(Call *call) { return sample_reals(call, make_by_loop, random_loops()->normal); }
bool sample_bernoulli_kernel(Call *call) { return sample(call, make_by_loop, random_loops()->bernoulli, 1, NULL); }

bool dropout_kernel(Call *call) {
  return sample(call, make_by_loop, random_loops()->dropout[call->out[0]->dtype == TF_DOUBLE], 1, call->in[0]);
}

#define DEFINE_TRUNCATED(name, Real)                                                            \
  static void name(const Sampling *job, void *to, int64_t start, int count, const void *from) { \
    enum { BATCH = 128 };                                                                       \
    const Real offset = job->plan->offset, scale = job->plan->scale;                            \
    uint64_t skip = (uint64_t)start * RETRY_COUNTERS;                                           \
    for (int kept = 0; kept < count; skip += BATCH * job->words_each / WORDS_PER_COUNTER) {     \
      uint32_t words[2 * BATCH];                                                                \
      Real drawn[BATCH];                                                                        \
      random_loops()->generate(words, BATCH * job->words_each, job->state, skip);               \
      job->loop(drawn, words, BATCH, &(SamplePlan){.scale = 1}, NULL);                          \
      for (int i = 0; i < BATCH && kept < count; i++) {                                         \
        ((Real *)to)[kept] = drawn[i] * scale + offset;                                         \
        kept += drawn[i] * drawn[i] < 4;                                                        \
      }                                                                                         \
    }                                                                                           \
  }

DEFINE_TRUNCATED(make_truncated_f32, float)
DEFINE_TRUNCATED(make_truncated_f64, double)

bool sample_truncated_normal_kernel(Call *call) {
  return sample_reals(call, call->out[0]->dtype == TF_DOUBLE ? make_truncated_f64 : make_truncated_f32,
                      random_loops()->normal);
}

static uint64_t long_word(const uint32_t *words, int i) {
  uint64_t word;
  memcpy(&word, words + 2 * i, sizeof word);
  return word;
}

// An integer below `bound`: the whole part of `bound` times a random fraction.
static uint64_t below(uint64_t bound, uint64_t fraction) { return (unsigned __int128)fraction * bound >> 64; }

// The fraction has at least 32 bits more than the bound, so that no integer is likelier than another by over 2^-32.
static void make_integers(const Sampling *job, void *to, int64_t start, int count, const void *from) {
  _Alignas(64) uint32_t words[CHUNK * MOST_WORDS];
  uint64_t staged[CHUNK];
  draw_words(job, words, start, count);
  ConvertLoop narrow = widen_table()->narrow[job->out->dtype];
  uint64_t *values = narrow ? staged : to;
  const uint64_t low = job->plan->low, bound = job->plan->span + 1;
  for (int i = 0; job->words_each == 2 && i < count; i++) values[i] = low + below(bound, long_word(words, i));
  for (int i = 0; job->words_each == 4 && i < count; i++) {
    uint64_t leading = long_word(words, 2 * i), carried = below(bound, long_word(words, 2 * i + 1));
    values[i] = low + (bound ? (uint64_t)(((unsigned __int128)leading * bound + carried) >> 64) : leading);
  }
  if (narrow) narrow(to, values, count);
}

bool sample_integer_kernel(Call *call) {
  return sample(call, make_integers, NULL, CALL_PLAN(call, SamplePlan)->span <= UINT32_MAX ? 2 : 4, NULL);
}

// Fisher and Yates's shuffle, inside out.
bool sample_permutation_kernel(Call *call) {
  Sampling job = start_sampling(call, NULL, 2);
  int64_t *order = (int64_t *)call->out[0]->data, size = call->out[0]->size;
  if (size > SAMPLE_GRAIN) before_blocking();
  for (int64_t start = 0; start < size; start += CHUNK) {
    _Alignas(64) uint32_t words[2 * CHUNK];
    int count = (int)min_i64(CHUNK, size - start);
    draw_words(&job, words, start, count);
    for (int i = 0; i < count; i++) {
      int64_t next = start + i, place = below(next + 1, long_word(words, i));
      order[next] = next;
      order[next] = order[place];
      order[place] = next;
    }
  }
  return true;
}

typedef struct {
  Sampling sampling;
  double *totals;  // for each row, the running sum of its probabilities
  int64_t classes;
} CategoricalJob;

static void add_up_rows(void *arg, int64_t begin, int64_t end) {
  const CategoricalJob *job = arg;
  for (int64_t row = begin; row < end; row++) {
    double *totals = job->totals + row * job->classes;
    for (int64_t i = 1; i < job->classes; i++) totals[i] += totals[i - 1];
  }
}

static void make_classes(const Sampling *sampling, void *to, int64_t start, int count, const void *from) {
  const CategoricalJob *job = (const CategoricalJob *)sampling;
  _Alignas(64) uint32_t words[2 * CHUNK];
  draw_words(sampling, words, start, count);
  for (int i = 0; i < count; i++) {
    const double *totals = job->totals + (start + i) / sampling->out->shape[1] * job->classes;
    double point = (long_word(words, i) >> 12) * 0x1p-52 * totals[job->classes - 1];
    int64_t first = 0;  // becomes the first class whose total is past the point
    for (int64_t span = job->classes; span > 1; span -= span / 2) {
      first += totals[first + span / 2 - 1] <= point ? span / 2 : 0;
    }
    ((int64_t *)to)[i] = first;
  }
}

bool sample_categorical_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *weights = frame_readable(frame, op_Softmax(frame, op_Cast(frame, call->in[0], TF_DOUBLE, false)));
  if (!weights) return false;
  CategoricalJob job = {start_sampling(call, make_classes, 2), (double *)weights->data, weights->shape[1]};
  parallel_for(weights->shape[0], divide_up(SAMPLE_GRAIN, job.classes), add_up_rows, &job);
  for (int64_t row = 0; row < weights->shape[0]; row++) {
    if (job.totals[(row + 1) * job.classes - 1] > 0) continue;
    return invalid(call->status, "row %" PRId64 " of logits holds a NaN or +inf, or nothing but -inf", row);
  }
  parallel_for(call->out[0]->size, SAMPLE_GRAIN, sample_range, &job);
  return true;
}
