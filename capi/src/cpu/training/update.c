// The optimizers' kernels, which apply a rule to each variable's memory on the thread pool.
#include <math.h>

#include "base/threads/parallel.h"
#include "cpu/simd/training/update_loops.h"
#include "cpu/simd/widen.h"
#include "ops.h"
#include "ops/training/optimizers.h"
#include "runtime/memory/sparse.h"

enum { UPDATE_GRAIN = 16384, CHUNK = 512 };

// Positions count real numbers: a complex element is two of them.
typedef struct {
  UpdateRule rule;
  const UpdateTarget *target;  // whose rows, if it has any, are ascending int64s without repeats
  bool lazy;                   // the other rows stay as they are, rather than getting zeros
  UpdateLoop loop;
  DType dtype;
  int64_t width;  // of a row
} UpdateJob;

// An element of the master copy stands only while it rounds to the variable's, so any other write to that wins.
static float *refreshed_master(const UpdateJob *job, int64_t at, const float *current, int64_t count) {
  float *master = (float *)job->target->variables[job->target->variable_count - 1]->data + at;
  const uint16_t *stored = (const uint16_t *)job->target->variables[0]->data + at;
  uint16_t rounded[CHUNK];
  widen_table()->narrow[job->dtype](rounded, master, count);
  for (int64_t i = 0; i < count; i++) {
    float kept = master[i], written = current[i];
    master[i] = rounded[i] == stored[i] ? kept : written;
  }
  return master;
}

// A 16-bit variable is updated in float32, which its state may be already.
static void update_halves(const UpdateJob *job, int64_t at, const void *grad, int64_t count) {
  ConvertLoop widen = widen_table()->widen[job->dtype], narrow = widen_table()->narrow[job->dtype];
  float staged[UPDATE_MAX_ARRAYS][CHUNK], wide_grad[CHUNK];
  void *arrays[UPDATE_MAX_ARRAYS];
  widen(wide_grad, grad, count);
  for (int k = 0; k <= (int)job->rule.method; k++) {
    const Tensor *value = job->target->variables[k];
    arrays[k] = value->dtype == TF_FLOAT ? (float *)value->data + at : staged[k];
    if (value->dtype != TF_FLOAT) widen(staged[k], (uint16_t *)value->data + at, count);
  }
  if (job->target->has_master) arrays[0] = refreshed_master(job, at, staged[0], count);
  job->loop(&job->rule, arrays, wide_grad, count);
  for (int k = 0; k <= (int)job->rule.method; k++) {
    if (job->target->variables[k]->dtype != TF_FLOAT)
      narrow((uint16_t *)job->target->variables[k]->data + at, arrays[k], count);
  }
}

// Updates [begin, end) from the gradient that starts at `grad`. NULL stands for zeros.
static void update_span(const UpdateJob *job, int64_t begin, int64_t end, const char *grad) {
  static const double zeros[CHUNK];
  bool is_half = dtype_is_half(job->dtype);
  int64_t step = grad && !is_half ? end - begin : CHUNK, item = dtype_size(job->dtype);
  for (int64_t at = begin; at < end; at += step) {
    const void *part = grad ? grad + (at - begin) * item : (const void *)zeros;
    if (is_half) {
      update_halves(job, at, part, min_i64(step, end - at));
    } else {
      void *arrays[UPDATE_MAX_ARRAYS];
      for (int k = 0; k <= (int)job->rule.method; k++) arrays[k] = job->target->variables[k]->data + at * item;
      job->loop(&job->rule, arrays, part, min_i64(step, end - at));
    }
  }
}

static void dense_range(void *arg, int64_t begin, int64_t end) {
  const UpdateJob *job = arg;
  update_span(job, begin, end, job->target->grad->data + begin * dtype_size(job->dtype));
}

// Over the gradient's own rows.
static void listed_range(void *arg, int64_t begin, int64_t end) {
  const UpdateJob *job = arg;
  const int64_t *rows = (const int64_t *)job->target->rows->data;
  for (int64_t i = begin; i < end; i++) {
    update_span(job, rows[i] * job->width, (rows[i] + 1) * job->width,
                job->target->grad->data + i * job->width * dtype_size(job->dtype));
  }
}

// Over the variable's rows, listed or not.
static void every_row_range(void *arg, int64_t begin, int64_t end) {
  const UpdateJob *job = arg;
  const int64_t *rows = (const int64_t *)job->target->rows->data;
  int64_t count = job->target->rows->size, i = 0;
  for (int64_t above = count; i < above;) {
    int64_t middle = (i + above) / 2;
    rows[middle] < begin ? (i = middle + 1) : (above = middle);
  }
  for (; i < count && rows[i] < end; begin = rows[i++] + 1) {
    update_span(job, begin * job->width, rows[i] * job->width, NULL);
    listed_range(arg, i, i + 1);
  }
  update_span(job, begin * job->width, end * job->width, NULL);
}

// Counting the step also corrects the rule for the moments' bias toward zero.
static void count_step(UpdateRule *rule, Tensor *steps) {
  double step = (double)(int64_t)++*(uint64_t *)steps->data;
  rule->rate /= 1 - pow(rule->beta1, step);
  rule->root_scale = 1 / sqrt(1 - pow(rule->beta2, step));
}

static void update_target(const Call *call, const UpdateTarget *target, UpdateRule rule) {
  const Tensor *x = target->variables[0], *rows = target->rows;
  rule.method = target->moment_count;
  if (target->counts_steps) count_step(&rule, target->variables[1 + target->moment_count]);
  UpdateJob job = {.rule = rule, .target = target, .lazy = ATTR(call, lazy).i, .dtype = dtype_real(x->dtype)};
  job.loop = (job.dtype == TF_DOUBLE ? update_loops()->f64 : update_loops()->f32)[rule.method];
  int64_t count = tensor_bytes(x) / dtype_size(job.dtype);
  if (!rows || count == 0) {
    parallel_for(count, UPDATE_GRAIN, dense_range, &job);
    return;
  }
  job.width = count / x->shape[0];
  int64_t grain = divide_up(UPDATE_GRAIN, job.width);
  if (job.lazy || (job.rule.method == UPDATE_DESCENT && job.rule.decay == 0)) {
    parallel_for(rows->size, grain, listed_range, &job);
  } else {
    parallel_for(x->shape[0], grain, every_row_range, &job);
  }
}

static bool check_and_update(const Call *call, const UpdateTarget *target, UpdateRule rule) {
  if (!check_target(target, call->status)) return false;
  update_target(call, target, rule);
  return true;
}

static double scalar_input(const Call *call, int index) {
  return load_double(call->in[index]->dtype, call->in[index]->data);
}

bool apply_gradient_descent_kernel(Call *call) {
  UpdateTarget target = single_target(call, 0, 2);
  if (!dtype_is_complex(target.grad->dtype))
    return check_and_update(call, &target, (UpdateRule){.rate = scalar_input(call, 1)});
  // The loops' rate is real.
  target.grad = frame_readable(call->frame, op_Mul(call->frame, call->in[1], target.grad));
  return target.grad && check_and_update(call, &target, (UpdateRule){.rate = 1});
}

bool apply_momentum_kernel(Call *call) {
  UpdateTarget target = single_target(call, 1, 3);
  UpdateRule rule = {
      .rate = scalar_input(call, 2), .beta1 = scalar_input(call, 4), .nesterov = ATTR(call, use_nesterov).i};
  return check_and_update(call, &target, rule);
}

bool apply_adam_kernel(Call *call) {
  UpdateTarget target = single_target(call, 2, 9);
  double beta1_power = scalar_input(call, 3), beta2_power = scalar_input(call, 4);
  UpdateRule rule = {.rate = scalar_input(call, 5) * (sqrt(1 - beta2_power) / (1 - beta1_power)),
                     .beta1 = scalar_input(call, 6),
                     .beta2 = scalar_input(call, 7),
                     .epsilon = scalar_input(call, 8),
                     .nesterov = ATTR(call, use_nesterov).i,
                     .keep = 1,
                     .root_scale = 1};
  return check_and_update(call, &target, rule);
}

static bool merge_rows(Frame *frame, UpdateTarget *target) {
  int64_t height = target->variables[0]->shape[0];
  target->rows = op_Cast(frame, op_CheckRows(frame, target->rows, height), TF_INT64, false);
  target->grad = frame_readable(frame, merge_repeated_rows(frame, &target->rows, target->grad));
  return target->grad != NULL;
}

// Everything is checked before any variable changes.
static bool update_targets(Call *call, UpdateTarget *targets, UpdateRule rule) {
  int64_t count = ATTR(call, N).i;
  double decay = ATTR(call, weight_decay).f;
  rule.rate = scalar_input(call, rate_index(call));
  rule.decay = ATTR(call, decoupled).i ? 0 : decay;
  rule.keep = ATTR(call, decoupled).i ? 1 - rule.rate * decay : 1;
  bool ok = targets != NULL;
  for (int64_t i = 0; ok && i < count; i++) {
    ok = check_target(&targets[i], call->status) && (!targets[i].rows || merge_rows(call->frame, &targets[i]));
  }
  for (int64_t i = 0; ok && i < count; i++) update_target(call, &targets[i], rule);
  return ok;
}

bool sgd_update_kernel(Call *call) {
  UpdateRule rule = {.beta1 = ATTR(call, momentum).f, .nesterov = ATTR(call, use_nesterov).i};
  return update_targets(call, sgd_targets(call), rule);
}

bool adam_update_kernel(Call *call) {
  UpdateRule rule = {.beta1 = ATTR(call, beta1).f,
                     .beta2 = ATTR(call, beta2).f,
                     .epsilon = ATTR(call, epsilon).f,
                     .stores_roots = true};
  return update_targets(call, adam_targets(call), rule);
}
