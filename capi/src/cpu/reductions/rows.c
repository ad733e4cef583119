// The kernels that are fused along the last axis.
#include <stdatomic.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/reductions/reducer.h"
#include "cpu/simd/reductions/row_loops.h"
#include "cpu/simd/widen.h"
#include "ops.h"

enum { ROW_GRAIN_ELEMENTS = 16384, LEAST_PARTIAL_ROWS = 32, FIRST_OUTPUT = ROW_OPERANDS };

// An operand as the job walks it. One with no elements for each row is the same for all.
typedef struct {
  char *data;
  int64_t row_elements;
  DType dtype;
} RowStream;

typedef struct {
  RowStream streams[2 * ROW_OPERANDS];  // the inputs, and from FIRST_OUTPUT the outputs
  RowLoop loop;
  int64_t rows, columns, block, grain;
  int64_t groups, channels;
  double epsilon;
  int64_t partial_bytes;  // how far the outputs that all rows add to move on, for each grain
  size_t work_bytes;      // for the loop
  size_t scratch_bytes;   // for that, and then for float32 stand-ins of one block's 16-bit floats
  atomic_bool failed;
} RowJob;

static void run_block(const RowJob *job, char *work, int64_t first_row, int64_t rows) {
  RowOperands operands = {.columns = job->columns, job->groups, job->channels, job->epsilon, work};
  float *scratch = work ? (float *)(work + job->work_bytes) : NULL;
  char *places[2 * ROW_OPERANDS];
  for (int i = 0; i < 2 * ROW_OPERANDS; i++) {
    const RowStream *stream = &job->streams[i];
    if (!stream->data) continue;
    void *place = places[i] = stream->data + first_row * stream->row_elements * dtype_size(stream->dtype);
    if (dtype_is_half(stream->dtype)) {
      place = scratch;
      scratch += rows * stream->row_elements;
      if (i < FIRST_OUTPUT) widen_table()->widen[stream->dtype](place, places[i], rows * stream->row_elements);
    } else if (i >= FIRST_OUTPUT && stream->row_elements == 0) {
      place = places[i] + first_row / job->grain * job->partial_bytes;
    }
    if (i < FIRST_OUTPUT) operands.in[i] = place;
    if (i >= FIRST_OUTPUT) operands.out[i - FIRST_OUTPUT] = place;
  }
  job->loop(&operands, rows);
  for (int i = FIRST_OUTPUT; scratch && i < 2 * ROW_OPERANDS; i++) {
    const RowStream *stream = &job->streams[i];
    if (!stream->data || !dtype_is_half(stream->dtype)) continue;
    widen_table()->narrow[stream->dtype](places[i], operands.out[i - FIRST_OUTPUT], rows * stream->row_elements);
  }
}

static void row_range(void *arg, int64_t begin, int64_t end) {
  RowJob *job = arg;
  char *scratch = job->scratch_bytes ? scratch_alloc(job->scratch_bytes) : NULL;
  if (job->scratch_bytes && !scratch) {
    job->failed = true;
    return;
  }
  for (int64_t row = begin; row < end; row += job->block) run_block(job, scratch, row, min_i64(job->block, end - row));
  scratch_free(scratch);
}

static void cut_into_rows(RowJob *job, int64_t rows, int64_t columns) {
  job->rows = rows, job->columns = columns;
  job->block = max_i64(1, min_i64(ROW_BLOCK_LIMIT, ROW_BLOCK_ELEMENTS / max_i64(columns, 1)));
  job->grain = job->block * divide_up(ROW_GRAIN_ELEMENTS, job->block * max_i64(columns, 1));
}

// Takes every operand to have as many rows as the first. One of lower rank has `few` elements for each.
static void list_streams(RowJob *job, const Call *call, int64_t few) {
  for (int i = 0; i < call->input_count + call->output_count; i++) {
    bool is_input = i < call->input_count;
    const Tensor *tensor = is_input ? call->in[i] : call->out[i - call->input_count];
    job->streams[is_input ? i : FIRST_OUTPUT + i - call->input_count] =
        (RowStream){tensor->data, tensor->rank == call->in[0]->rank ? job->columns : few, tensor->dtype};
  }
}

static void begin_job(RowJob *job, const Call *call, RowLoopName name) {
  *job = (RowJob){.loop = (call->in[0]->dtype == TF_DOUBLE ? row_loops()->f64 : row_loops()->f32)[name],
                  .epsilon = ATTR(call, epsilon).f};
}

// For rows along the last axis.
static void open_job(RowJob *job, Call *call, RowLoopName name) {
  const Tensor *x = call->in[0];
  begin_job(job, call, name);
  cut_into_rows(job, dims_product(x->shape, 0, x->rank - 1), x->shape[x->rank - 1]);
  list_streams(job, call, 1);
}

// Makes `vector`, in the dtype that the loop computes in, the operand of every row.
static bool share_vector(RowJob *job, Call *call, int stream, Tensor *vector) {
  if (vector && dtype_is_half(vector->dtype)) vector = op_Cast(call->frame, vector, TF_FLOAT, false);
  if (vector) job->streams[stream] = (RowStream){vector->data, 0, vector->dtype};
  return vector != NULL;
}

static bool run_job(RowJob *job, Call *call) {
  job->scratch_bytes = job->work_bytes;
  for (int i = 0; dtype_is_half(call->in[0]->dtype) && i < 2 * ROW_OPERANDS; i++) {
    job->scratch_bytes += job->block * job->streams[i].row_elements * sizeof(float);
  }
  if (job->partial_bytes || job->work_bytes) {
    parallel_for(job->rows, job->grain, row_range, job);
  } else {
    parallel_pass(job->rows, job->grain, job->columns * dtype_size(call->in[0]->dtype), row_range, job);
  }
  return !job->failed || fail_no_memory(call->status, job->scratch_bytes);
}

static bool run_rows(Call *call, RowLoopName name) {
  RowJob job;
  open_job(&job, call, name);
  return run_job(&job, call);
}

bool softmax_kernel(Call *call) { return run_rows(call, ROWS_SOFTMAX); }
bool log_softmax_kernel(Call *call) { return run_rows(call, ROWS_LOG_SOFTMAX); }
bool softmax_grad_kernel(Call *call) { return run_rows(call, ROWS_SOFTMAX_GRAD); }
bool log_softmax_grad_kernel(Call *call) { return run_rows(call, ROWS_LOG_SOFTMAX_GRAD); }

bool cross_entropy_kernel(Call *call) {
  // The loop wants both operands at the full shape.
  const Tensor *full = call->out[1];
  Tensor *operands[2];
  for (int i = 0; i < 2; i++) {
    operands[i] = call->in[i];
    if (same_shape(operands[i], full)) continue;
    operands[i] = frame_readable(call->frame, op_BroadcastTo(call->frame, operands[i], frame_shape(call->frame, full)));
    if (!operands[i]) return false;
  }
  Tensor **given = call->in;
  call->in = operands;
  bool ok = run_rows(call, ROWS_CROSS_ENTROPY);
  call->in = given;
  return ok;
}

bool sparse_cross_entropy_kernel(Call *call) {
  RowJob job;
  const Tensor *given = call->in[1];
  int64_t *labels = frame_array(call->frame, given->size, sizeof *labels);
  if (!labels) return false;
  open_job(&job, call, ROWS_SPARSE_CROSS_ENTROPY);
  for (int64_t i = 0; i < given->size; i++) {
    labels[i] = given->dtype == TF_INT32 ? ((const int32_t *)given->data)[i] : ((const int64_t *)given->data)[i];
    if (labels[i] < 0 || labels[i] >= job.columns) {
      return fail_because(call->status, PT_CAUSE_INDEX, "labels[%lld] is %lld, which is not in [0, %lld)", (long long)i,
                          (long long)labels[i], (long long)job.columns);
    }
  }
  job.streams[1] = (RowStream){(char *)labels, 1, TF_INT64};
  return run_job(&job, call);
}

bool layer_norm_kernel(Call *call) {
  RowJob job;
  open_job(&job, call, ROWS_LAYER_NORM);
  return share_vector(&job, call, 1, call->in[1]) && share_vector(&job, call, 2, call->in[2]) && run_job(&job, call);
}

// Each grain of rows adds to gradients of its own for the scale and the offset, which are summed at the end.
bool layer_norm_grad_kernel(Call *call) {
  RowJob job;
  open_job(&job, call, ROWS_LAYER_NORM_GRAD);
  job.grain = max_i64(job.grain, job.block * divide_up(LEAST_PARTIAL_ROWS, job.block));
  DType dtype = dtype_wide(call->in[0]->dtype);
  job.partial_bytes = job.columns * dtype_size(dtype);
  int64_t shape[] = {divide_up(job.rows, job.grain), job.columns};
  Tensor *partials[ROW_OPERANDS];
  for (int i = 1; i <= 2; i++) {
    partials[i] = frame_own(call->frame, tensor_zeros(call->device, dtype, 2, shape, call->status));
    if (!share_vector(&job, call, FIRST_OUTPUT + i, partials[i])) return false;
  }
  return share_vector(&job, call, 1, call->in[1]) && run_job(&job, call) &&
         reduce(call->out[1], partials[1], 1, FOLD_SUM, YIELD_TOTAL, call->status) &&
         reduce(call->out[2], partials[2], 1, FOLD_SUM, YIELD_TOTAL, call->status);
}

// With the channels first, a row is one group of one image. The first `vectors` inputs after x are for each channel.
static bool run_groups(Call *call, RowLoopName name, int vectors) {
  const Tensor *x = call->in[0];
  RowJob job;
  begin_job(&job, call, name);
  int64_t shape[] = {dims_product(x->shape, 0, x->rank - 3), call->in[1]->shape[0], call->in[1]->shape[1]};
  job.channels = shape[2];
  cut_into_rows(&job, shape[0] * shape[1], job.channels * x->shape[x->rank - 1]);
  list_streams(&job, call, job.channels);
  for (int i = 1; i <= vectors; i++) {
    Tensor *repeated = op_BroadcastTo(call->frame, call->in[i], frame_ints(call->frame, shape, 3));
    if (!(repeated = frame_readable(call->frame, repeated))) return false;
    job.streams[i].data = repeated->data;
  }
  return run_job(&job, call);
}

// With the channels last, a row is a whole image.
static bool run_images(Call *call, RowLoopName name, int vectors) {
  const Tensor *x = call->in[0], *scale = call->in[1];
  RowJob job;
  begin_job(&job, call, name);
  job.groups = scale->shape[0], job.channels = scale->shape[1];
  cut_into_rows(&job, dims_product(x->shape, 0, x->rank - 3), dims_product(x->shape, x->rank - 3, x->rank));
  if (job.rows < parallel_threads()) job.grain = max_i64(job.grain, job.rows);  // then the threads share each image
  job.work_bytes = image_work_bytes(job.columns, scale->size);
  list_streams(&job, call, scale->size);
  for (int i = 1; i <= vectors; i++) {
    if (!share_vector(&job, call, i, call->in[i])) return false;
  }
  return run_job(&job, call);
}

bool group_norm_kernel(Call *call) {
  return ATTR(call, channels_first).i ? run_groups(call, ROWS_GROUP_NORM, 2) : run_images(call, ROWS_IMAGE_NORM, 2);
}

bool group_norm_grad_kernel(Call *call) {
  if (call->in[0]->size == 0) {
    for (int i = 1; i <= 2; i++) memset(call->out[i]->data, 0, tensor_bytes(call->out[i]));
    return true;
  }
  return ATTR(call, channels_first).i ? run_groups(call, ROWS_GROUP_NORM_GRAD, 1)
                                      : run_images(call, ROWS_IMAGE_NORM_GRAD, 1);
}
