// Loops come in one form, over adjacent elements. Whatever is not laid out so, or is a 16-bit float, is
// staged through small buffers a panel at a time, which keeps the extra pass in the first-level cache.
#include "cpu/elementwise.h"

#include <stdlib.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/iterator.h"
#include "cpu/simd/widen.h"
#include "cpu/stream.h"

enum {
  PANEL_BYTES = 4096,
  GRAIN_BYTES = 64 * 1024,
  COSTLY_GRAIN_BYTES = 32 * 1024,
  CACHE_LINE_BYTES = 64,
  LEAST_TRANSPOSED_SIZE = 4096,
};

// Operand 0 is the output.
enum { MAX_OPERANDS = 1 + ELEMENTWISE_MAX_INPUTS };

typedef struct {
  const Elementwise *work;
  Iterator it;
  int item_bytes[MAX_OPERANDS];
  ConvertLoop convert[MAX_OPERANDS];  // between a 16-bit float and float32, or NULL
  int64_t panel_size;
  bool streams;  // the output goes past the caches
  atomic_bool refused;
} Job;

// A staged operand, and the panel that it holds: a broadcast operand often has the same one many times
// running.
typedef struct {
  _Alignas(CACHE_LINE_BYTES) char items[PANEL_BYTES];
  const char *source;
  int64_t rows, columns;
} Stage;

static const void *stage_input(const Job *job, const Panel *panel, int operand, Stage *stage) {
  const char *source = panel->at[operand];
  int bytes = job->item_bytes[operand];
  ConvertLoop widen = job->convert[operand];
  Steps steps = {job->it.strides[operand][1], job->it.strides[operand][0]}, packed = {panel->columns * bytes, bytes};
  bool adjacent = steps.column == packed.column && (panel->rows == 1 || steps.row == packed.row);
  if (adjacent && !widen) return source;
  if (stage->source == source && stage->columns == panel->columns && stage->rows >= panel->rows) return stage->items;

  stage->source = source;
  stage->rows = panel->rows;
  stage->columns = panel->columns;
  _Alignas(CACHE_LINE_BYTES) char narrow[PANEL_BYTES / 2];
  if (!adjacent) copy_block(widen ? narrow : stage->items, packed, source, steps, panel->rows, panel->columns, bytes);
  if (widen) widen(stage->items, adjacent ? source : narrow, panel->rows * panel->columns);
  return stage->items;
}

static void run_range(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  int arity = job->work->arity;
  ConvertLoop narrow = job->convert[0];
  Stage stages[MAX_OPERANDS];
  for (int i = 1; i <= arity; i++) stages[i].source = NULL;

  Panel panel;
  for (panel_seek(&panel, &job->it, begin, end); panel_next(&panel, &job->it, job->panel_size);) {
    const void *in[ELEMENTWISE_MAX_INPUTS];
    for (int i = 1; i <= arity; i++) in[i - 1] = stage_input(job, &panel, i, &stages[i]);
    int64_t count = panel.rows * panel.columns;
    if (!job->work->loop(narrow || job->streams ? stages[0].items : panel.at[0], in, count)) {
      atomic_store(&job->refused, true);
    }
    if (narrow) {
      narrow(panel.at[0], stages[0].items, count);
    } else if (job->streams) {
      stream_bytes(panel.at[0], stages[0].items, count * job->item_bytes[0]);
    }
  }
  if (job->streams) finish_streaming();
}

bool is_transposed(const Tensor *x) {
  if (x->dense || x->rank < 2 || x->size < LEAST_TRANSPOSED_SIZE) return false;
  int64_t step = llabs(x->strides[x->rank - 1]);
  if (step * dtype_size(x->dtype) < CACHE_LINE_BYTES) return false;
  for (int i = 0; i < x->rank - 1; i++) {
    if (x->shape[i] > 1 && llabs(x->strides[i]) == 1) return true;
  }
  return false;
}

static int64_t grain_of(const Elementwise *work, int item_bytes) {
  return (work->costly ? COSTLY_GRAIN_BYTES : GRAIN_BYTES) / item_bytes;
}

static bool refuse(Call *call, const Elementwise *work) {
  return fail_because(call->status, work->cause, "%s", work->refusal);
}

static __attribute__((noinline)) bool run_in_panels(Call *call, const Elementwise *work) {
  Tensor *out = call->out[0];
  Job job;
  job.work = work;
  atomic_init(&job.refused, false);
  iterator_init(&job.it, out->rank, out->shape);
  int widest = 1;
  for (int i = 0; i <= work->arity; i++) {
    Tensor *operand = i == 0 ? out : call->in[i - 1];
    if (is_transposed(operand)) operand = frame_own(call->frame, tensor_dense(operand, call->status));
    if (!operand) return false;
    iterator_add(&job.it, operand);
    bool converted = work->widens && dtype_is_half(operand->dtype);
    job.convert[i] = converted ? (i == 0 ? widen_table()->narrow : widen_table()->widen)[operand->dtype] : NULL;
    job.item_bytes[i] = dtype_size(operand->dtype);
    widest = max_i64(widest, converted ? (int)sizeof(float) : job.item_bytes[i]);
  }
  iterator_merge(&job.it);
  bool in_place = out->data == call->in[0]->data;
  job.streams = !in_place && !work->costly && !job.convert[0] && is_worth_streaming(tensor_bytes(out));
  bool staged = job.streams || work->widens || job.it.shape[1] > 1;
  for (int i = 1; i <= work->arity; i++) staged |= job.it.strides[i][0] != job.item_bytes[i];
  // A costly loop may pass over its panel again.
  job.panel_size = staged || work->costly ? PANEL_BYTES / widest : out->size;
  parallel_for(out->size, grain_of(work, widest), run_range, &job);
  return !atomic_load(&job.refused) || refuse(call, work);
}

// Most small calls have only dense operands and scalars, and need neither the iterator nor threads.
bool run_elementwise(Call *call, const Elementwise *work) {
  const Tensor *out = call->out[0];
  if (work->widens) return run_in_panels(call, work);

  _Alignas(CACHE_LINE_BYTES) char repeated[ELEMENTWISE_MAX_INPUTS][PANEL_BYTES];
  const void *in[ELEMENTWISE_MAX_INPUTS];
  for (int i = 0; i < work->arity; i++) {
    const Tensor *x = call->in[i];
    int bytes = dtype_size(x->dtype);
    if (x->size == out->size && x->dense && out->size * bytes <= grain_of(work, 1)) {
      in[i] = x->data;
    } else if (x->size == 1 && out->size * bytes <= PANEL_BYTES) {
      copy_block(repeated[i], (Steps){0, bytes}, x->data, (Steps){0, 0}, 1, out->size, bytes);
      in[i] = repeated[i];
    } else {
      return run_in_panels(call, work);
    }
  }
  return work->loop(out->data, in, out->size) || refuse(call, work);
}
