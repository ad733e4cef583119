// Attention's kernels, which share out heads and blocks of queries among threads.
#include "ops/nn/attention.h"

#include <math.h>

#include "base/memory.h"
#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/interruptible.h"
#include "cpu/linear/half_matrices.h"
#include "cpu/simd/linear/attention_loops.h"
#include "ops.h"

// In multiplications, of which reading an element from memory costs about as much as LEAST_QUERIES.
enum { ATTENTION_GRAIN = 200000, LEAST_QUERIES = 6 };

typedef enum { FIND_RESULT, FIND_WEIGHTS, FIND_GRADIENTS } Goal;

typedef struct {
  const Call *call;
  const AttentionPlan *plan;
  const AttentionKernels *kernels;
  AttentionHead head;  // all but its memory
  Goal goal;
  int64_t blocks;  // tasks for each head
  int64_t block_cost;
  size_t scratch_bytes, widened_bytes;  // the second is the start of the first
  atomic_bool failed;
} AttentionJob;

static int64_t stride_from_end(const Tensor *x, int back) {
  return back <= x->rank && x->shape[x->rank - back] != 1 ? x->strides[x->rank - back] : 0;
}

// The matrix of `x`, broadcast, for the head with this row-major number.
static Matrix matrix_of(const Tensor *x, const Shape *batch, int64_t number) {
  int64_t offset = 0;
  for (int i = batch->rank - 1; i >= 0 && number > 0; number /= batch->dims[i--]) {
    offset += number % batch->dims[i] * stride_from_end(x, batch->rank + 2 - i);
  }
  return (Matrix){x->data + offset * dtype_size(x->dtype), stride_from_end(x, 2), stride_from_end(x, 1)};
}

static void point_at_head(AttentionHead *head, const AttentionJob *job, int64_t number) {
  const Call *call = job->call;
  const Shape *batch = &job->plan->batch;
  head->query = matrix_of(call->in[0], batch, number);
  head->key = matrix_of(call->in[1], batch, number);
  if (job->goal != FIND_WEIGHTS) head->value = matrix_of(call->in[2], batch, number);
  if (ATTR(call, M).i) head->mask = matrix_of(call->in[job->plan->mask_input], batch, number);
  if (job->goal == FIND_GRADIENTS) head->grad = matrix_of(call->in[call->input_count - 1], batch, number);
  for (int i = 0; i < call->output_count; i++) {
    const Tensor *out = call->out[i];
    head->out[i] = out->data + number * dims_product(out->shape, batch->rank, out->rank) * dtype_size(out->dtype);
  }
}

// The first rows of a head's 16-bit keys and values, as float32.
typedef struct {
  Matrix key, value;  // where they came from
  int64_t rows;
  float *memory;
} Widened;

// Gives the head with widened keys and values, for a block of queries. Heads that share them widen them once.
static AttentionHead widen_head(AttentionHead head, int64_t first, const AttentionJob *job, Widened *widened) {
  if (widened->key.data != head.key.data || widened->value.data != head.value.data) {
    *widened = (Widened){head.key, head.value, 0, widened->memory};
  }
  float *keys = widened->memory, *values = keys + head.keys * head.depth, *room = values + head.keys * head.value_depth;
  DType dtype = job->call->in[1]->dtype;
  int64_t done = widened->rows, rows = job->kernels->keys_read(&head, first) - done;
  if (rows > 0) {
    widen_matrix(dtype, keys + done * head.depth, halves_from(head.key, done, 0), rows, head.depth, room);
    widen_matrix(dtype, values + done * head.value_depth, halves_from(head.value, done, 0), rows, head.value_depth,
                 room);
    widened->rows += rows;
  }
  head.key = (Matrix){keys, head.depth, 1};
  head.value = (Matrix){values, head.value_depth, 1};
  return head;
}

static void attention_range(void *arg, int64_t begin, int64_t end) {
  AttentionJob *job = arg;
  AttentionHead head = job->head;
  char *memory = memory_alloc(job->scratch_bytes);
  if (!memory) {
    job->failed = true;
    return;
  }
  Widened widened = {.memory = (float *)memory};
  void *scratch = memory + job->widened_bytes;
  for (int64_t task = begin; task < end && !should_stop(job->block_cost); task++) {
    if (task == begin || task % job->blocks == 0) point_at_head(&head, job, task / job->blocks);
    int64_t first = task % job->blocks * job->kernels->block;
    if (job->goal == FIND_GRADIENTS) {
      job->kernels->backward(&head, scratch);
    } else if (job->widened_bytes) {
      AttentionHead wide = widen_head(head, first, job, &widened);
      job->kernels->forward(&wide, first, scratch);
    } else {
      (job->goal == FIND_WEIGHTS ? job->kernels->weights : job->kernels->forward)(&head, first, scratch);
    }
  }
  memory_free(memory, job->scratch_bytes);
}

static bool run_attention(Call *call, Goal goal) {
  bool backward = goal == FIND_GRADIENTS;
  const AttentionPlan *plan = CALL_PLAN(call, AttentionPlan);
  DType dtype = call->in[0]->dtype;
  AttentionJob job = {
      .call = call,
      .plan = plan,
      .kernels = dtype == TF_FLOAT ? &attention_loops()->f32 : &attention_loops()->f64,
      .head = {.queries = plan->queries,
               .keys = plan->keys,
               .depth = plan->depth,
               .value_depth = plan->value_depth,
               .scale = plan->scale,
               .causal = ATTR(call, causal).i,
               .mask_is_bool = ATTR(call, M).i && call->in[plan->mask_input]->dtype == TF_BOOL},
      .goal = goal,
  };
  // Broadcast views can be this large without taking memory.
  double elements = (double)(plan->keys + 1) * (double)(plan->depth + plan->value_depth + 1);
  if (elements > 0x1p48) return fail_no_memory(call->status, SIZE_MAX);
  // 4 bytes for each element, and 2 for a copy with dense rows.
  if (dtype_is_half(call->in[1]->dtype)) job.widened_bytes = divide_up(6 * (int64_t)elements, 64) * 64;
  job.scratch_bytes = job.widened_bytes + (job.kernels->scratch_size(&job.head, backward) + 1) * dtype_size(dtype);
  job.blocks = backward ? 1 : divide_up(plan->queries, job.kernels->block);
  job.block_cost = (int64_t)elements * job.kernels->block;
  int64_t queries_each = backward ? 3 * plan->queries : min_i64(plan->queries, job.kernels->block);
  int64_t grain = (int64_t)ceil(ATTENTION_GRAIN / (elements * (double)max_i64(queries_each, LEAST_QUERIES)));
  parallel_for(dims_product(plan->batch.dims, 0, plan->batch.rank) * job.blocks, grain, attention_range, &job);
  return !job.failed || fail_no_memory(call->status, job.scratch_bytes);
}

static bool find_result(Call *call) { return run_attention(call, FIND_RESULT); }
static bool find_weights(Call *call) { return run_attention(call, FIND_WEIGHTS); }
static bool find_gradients(Call *call) { return run_attention(call, FIND_GRADIENTS); }

bool attention_kernel(Call *call) { return run_interruptibly(call, find_result); }
bool attention_weights_kernel(Call *call) { return run_interruptibly(call, find_weights); }
bool attention_grad_kernel(Call *call) { return run_interruptibly(call, find_gradients); }
