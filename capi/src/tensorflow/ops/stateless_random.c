// A stateless op promises the same numbers everywhere, so these turn Philox's words into numbers as TensorFlow does.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cpu/simd/training/random_loops.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/variable.h"
#include "tensorflow/ops/helpers.h"

enum { PHILOX = 1, DEFAULT_ALGORITHM = 3, WORDS_PER_COUNTER = 4 };
enum { KEY = 1, COUNTER, ALGORITHM, MINVAL, MAXVAL };

typedef struct {
  RandomState state;
  uint64_t skipped;  // counters
  int used, count;
  uint32_t words[RANDOM_STEP_WORDS];
} Words;

static void skip_to(Words *words, uint64_t counters) { words->skipped = counters, words->used = words->count = 0; }

// TensorFlow's counter has 128 bits, so the position carries into the stream. A step stops short of that.
static void refill(Words *words) {
  RandomState state = words->state;
  state.stream += __builtin_add_overflow(state.position, words->skipped, &state.position);
  uint64_t counters = RANDOM_STEP_WORDS / WORDS_PER_COUNTER;
  if (~state.position < counters) counters = ~state.position + 1;
  random_loops()->generate(words->words, RANDOM_STEP_WORDS, &state, 0);
  words->skipped += counters;
  words->used = 0, words->count = (int)counters * WORDS_PER_COUNTER;
}

static uint32_t next_word(Words *words) {
  if (words->used == words->count) refill(words);
  return words->words[words->used++];
}

// The low half comes first.
static uint64_t next_integer(Words *words, DType dtype) {
  uint64_t low = next_word(words);
  return dtype_size(dtype) == 8 ? low | (uint64_t)next_word(words) << 32 : low;
}

// The low bits fill the fraction.
static double next_uniform(Words *words, DType dtype) {
  uint64_t bits = next_word(words), end = 1ull << (dtype == TF_DOUBLE  ? 52
                                                   : dtype == TF_FLOAT ? 23
                                                   : dtype == TF_HALF  ? 10
                                                                       : 7);
  if (dtype == TF_DOUBLE) bits = bits << 32 | next_word(words);
  return (double)(bits & (end - 1)) / end;
}

// Box and Muller's method.
static void next_normals(Words *words, DType dtype, double pair[2]) {
  DType computed = dtype == TF_DOUBLE ? TF_DOUBLE : TF_FLOAT;
  double radius = sqrt(-2 * log(fmax(next_uniform(words, computed), 1e-7)));
  double angle = 2 * M_PI * next_uniform(words, computed);
  if (computed == TF_FLOAT) angle = (float)angle;
  pair[0] = sin(angle) * radius, pair[1] = cos(angle) * radius;
}

bool key_counter_rule(Call *call) {
  return expect_shape(call, 0, 1, &(int64_t){2}) && call_output(call, 0, 1, &(int64_t){1}) &&
         call_output(call, 1, 1, &(int64_t){2}) && (call->output_count == 2 || call_output(call, 2, 0, NULL));
}

bool key_counter_kernel(Call *call) {
  const Tensor *seed = call->in[0];
  Words words = {.state = {.key = 0x02461e293ec8f720,
                           .position = load_int(seed->dtype, seed->data),
                           .stream = load_int(seed->dtype, seed->data + dtype_size(seed->dtype))}};
  skip_to(&words, 0);
  uint64_t *key = (uint64_t *)call->out[0]->data, *counter = (uint64_t *)call->out[1]->data;
  *key = next_integer(&words, TF_UINT64);
  counter[0] = 0, counter[1] = next_integer(&words, TF_UINT64);
  if (call->output_count > 2) *(int32_t *)call->out[2]->data = PHILOX;
  return true;
}

bool get_alg_compose(Call *call) { return call_return(call, 0, frame_scalar(call->frame, TF_INT32, PHILOX)); }

bool stateless_rule(Call *call) {
  Shape shape;
  if (!expect_rank(call, 0, 1) || !read_ints(call, 0, &shape) || !expect_shape(call, KEY, 1, &(int64_t){1}) ||
      !expect_rank(call, COUNTER, 1)) {
    return false;
  }
  if (call->in[COUNTER]->size < 2) return invalid(call->status, "counter must have two words or more");
  for (int i = ALGORITHM; i < call->input_count; i++) {
    if (!expect_rank(call, i, 0)) return false;
  }
  return call_output(call, 0, shape.rank, shape.dims);
}

static bool check_algorithm(int64_t algorithm, Status *status) {
  return algorithm == PHILOX || algorithm == DEFAULT_ALGORITHM ||
         invalid(status, "alg %" PRId64 " is not supported: only Philox is", algorithm);
}

static bool open_words(Call *call, Words *words) {
  const uint64_t *counter = (const uint64_t *)call->in[COUNTER]->data;
  int32_t algorithm = *(const int32_t *)call->in[ALGORITHM]->data;
  words->state = (RandomState){*(const uint64_t *)call->in[KEY]->data, counter[1], counter[0]};
  skip_to(words, 0);
  return check_algorithm(algorithm, call->status);
}

static char *element_at(const Tensor *x, int64_t index) { return x->data + index * dtype_size(x->dtype); }

bool stateless_uniform_kernel(Call *call) {
  Tensor *out = call->out[0];
  Words words;
  if (!open_words(call, &words)) return false;
  for (int64_t i = 0; i < out->size; i++)
    store_double(out->dtype, element_at(out, i), next_uniform(&words, out->dtype));
  return true;
}

bool stateless_normal_kernel(Call *call) {
  Tensor *out = call->out[0];
  Words words;
  double pair[2];
  if (!open_words(call, &words)) return false;
  for (int64_t i = 0; i < out->size; i++) {
    if (i % 2 == 0) next_normals(&words, out->dtype, pair);
    store_double(out->dtype, element_at(out, i), pair[i % 2]);
  }
  return true;
}

// Each group of results has words of its own, since it takes an unknown number.
bool stateless_truncated_normal_kernel(Call *call) {
  enum { WORDS_EACH = 256 };
  Tensor *out = call->out[0];
  Words words;
  if (!open_words(call, &words)) return false;
  for (int64_t i = 0, group = out->dtype == TF_DOUBLE ? 2 : 4; i < out->size;) {
    skip_to(&words, i * (WORDS_EACH / WORDS_PER_COUNTER));
    for (int64_t end = min_i64(i + group, out->size); i < end;) {
      double pair[2];
      next_normals(&words, out->dtype, pair);
      for (int k = 0; k < 2 && i < end; k++) {
        if (fabs(pair[k]) < 2) store_double(out->dtype, element_at(out, i++), pair[k]);
      }
    }
  }
  return true;
}

bool stateless_integer_kernel(Call *call) {
  Tensor *out = call->out[0];
  Words words;
  bool is_bounded = call->input_count > MINVAL;
  int64_t low = is_bounded ? load_int(out->dtype, call->in[MINVAL]->data) : 0;
  int64_t limit = is_bounded ? load_int(out->dtype, call->in[MAXVAL]->data) : 1;
  if (low >= limit) return invalid(call->status, "minval %" PRId64 " must be below maxval %" PRId64, low, limit);
  if (!open_words(call, &words)) return false;
  for (int64_t i = 0; i < out->size; i++) {
    uint64_t bits = next_integer(&words, out->dtype);
    store_int(out->dtype, element_at(out, i), is_bounded ? low + bits % ((uint64_t)limit - low) : bits);
  }
  return true;
}

// Runs the op's second version.
bool stateless_from_seed_compose(Call *call) {
  char name[64];
  snprintf(name, sizeof name, "%sV2", call->op->name);
  const OpDef *op = op_find(name);
  Attr attrs[OP_MAX_ATTRS];
  Tensor *inputs[MAXVAL + 1] = {call->in[0]}, *result;
  share_attrs(call, op, attrs);
  for (int i = MINVAL; i < op->input_count; i++) inputs[i] = call->in[i - MINVAL + 2];
  return op_StatelessRandomGetKeyCounterAlg(call->frame, call->in[1], inputs + KEY) &&
         frame_run(call->frame, op, inputs, op->input_count, attrs, &result, 1) && call_return(call, 0, result);
}

bool random_shuffle_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  if (x->rank == 0) return call_return(call, 0, op_Snapshot(frame, x));
  Tensor *keys =
      op_RandomUniform(frame, frame_ints(frame, x->shape, 1), ATTR(call, seed).i, ATTR(call, seed2).i, TF_DOUBLE);
  return call_return(call, 0, op_GatherV2(frame, x, op_ArgSort(frame, keys, 0, false), frame_int(frame, 0), 0));
}

// The state is a counter of two words, and then the key.
static bool skip_state(Call *call, Variable *variable, uint64_t samples) {
  enum { STATE_WORDS = 3, COUNTERS_EACH = 256 };
  Tensor *old = frame_readable(call->frame, variable->value);
  if (!old) return false;
  if (old->dtype != TF_INT64 || old->rank != 1 || old->size < STATE_WORDS)
    return invalid(call->status, "the state must be a vector of at least %d int64 words", STATE_WORDS);
  Tensor *new = frame_own(call->frame, tensor_copy(old, call->status));
  if (!new || !call_return(call, 0, frame_ints(call->frame, (const int64_t *)old->data, STATE_WORDS))) return false;
  uint64_t *counter = (uint64_t *)new->data;
  counter[1] += __builtin_add_overflow(counter[0], samples * COUNTERS_EACH, &counter[0]);
  return variable_store(variable, new, call->status);
}

bool rng_read_and_skip_compose(Call *call) {
  int64_t algorithm, samples;
  if (!read_int(call, 1, &algorithm) || !check_algorithm(algorithm, call->status) || !read_int(call, 2, &samples))
    return false;
  Variable *variable = variable_of(call->in[0], call->status);
  if (!variable || !variable_lock(variable, call->status)) return false;
  bool ok = skip_state(call, variable, samples);
  variable_unlock(variable);
  return ok;
}
