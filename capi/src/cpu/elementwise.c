// Loops come in one form, over adjacent elements of their own dtype. Whatever is laid out otherwise, has another dtype
// or is a 16-bit float is staged through small buffers a panel at a time, which keeps the extra pass in the first-level
// cache.
#include "cpu/elementwise.h"

#include <stdlib.h>
#include <string.h>

#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/stream.h"

enum {
  PANEL_BYTES = 4096,
  GRAIN_BYTES = 64 * 1024,
  COSTLY_GRAIN_BYTES = 32 * 1024,
  CACHE_LINE_BYTES = 64,
  LONG_ROW_BYTES = 768,
  LEAST_TRANSPOSED_SIZE = 4096,
};

enum { MAX_OPERANDS = 1 + ELEMENTWISE_MAX_INPUTS };

// A staged operand, and the panel that it holds: a broadcast operand often has the same one many times
// running.
typedef struct {
  _Alignas(CACHE_LINE_BYTES) char items[PANEL_BYTES];
  const char *source;
  int64_t rows, columns;
} Stage;

static Steps steps_of(const ElementMap *map, int operand) {
  return (Steps){map->it.strides[operand][1], map->it.strides[operand][0]};
}

static bool is_adjacent(Steps steps, const Panel *panel, int bytes) {
  return steps.column == bytes && (panel->rows == 1 || steps.row == panel->columns * bytes);
}

// The panel of an input as the loop takes it: where it lies, or else at `items`.
static const char *read_panel(const ElementMap *map, const Panel *panel, int operand, char *items) {
  const Conversion *conversion = &map->conversions[operand];
  const char *source = panel->at[operand];
  int bytes = conversion->from_bytes;
  bool adjacent = is_adjacent(steps_of(map, operand), panel, bytes), converts = conversion->step_count;
  if (adjacent && !converts) return source;
  _Alignas(CACHE_LINE_BYTES) char gathered[PANEL_BYTES];
  if (!adjacent) {
    copy_block(converts ? gathered : items, (Steps){panel->columns * bytes, bytes}, source, steps_of(map, operand),
               panel->rows, panel->columns, bytes);
  }
  if (converts) run_conversion(conversion, items, adjacent ? source : gathered, panel->rows * panel->columns);
  return items;
}

static const char *stage_input(const ElementMap *map, const Panel *panel, int operand, Stage *stage) {
  const char *source = panel->at[operand];
  if (stage->source == source && stage->columns == panel->columns && stage->rows >= panel->rows) return stage->items;
  const char *items = read_panel(map, panel, operand, stage->items);
  if (items == source) return items;
  stage->source = source;
  stage->rows = panel->rows;
  stage->columns = panel->columns;
  return items;
}

// Leaves a panel of the output at `to`, unless it lies ready elsewhere. Returns where it is.
static const char *compute_panel(ElementMap *map, const Panel *panel, Stage *stages, char *to) {
  if (!map->work.loop) return read_panel(map, panel, 1, to);
  const void *in[ELEMENTWISE_MAX_INPUTS];
  for (int i = 1; i <= map->work.arity; i++) in[i - 1] = stage_input(map, panel, i, &stages[i]);
  int64_t count = panel->rows * panel->columns;
  bool converts = map->conversions[0].step_count;
  if (!map->work.loop(converts ? stages[0].items : to, in, count)) atomic_store(&map->refused, true);
  if (converts) run_conversion(&map->conversions[0], to, stages[0].items, count);
  return to;
}

// Fills the output, or with `elsewhere` that memory instead.
ALWAYS_INLINE void run_panels(ElementMap *map, char *elsewhere, int64_t begin, int64_t end) {
  Stage stages[MAX_OPERANDS];
  for (int i = 1; i <= map->work.arity; i++) stages[i].source = NULL;
  _Alignas(CACHE_LINE_BYTES) char finished[PANEL_BYTES];
  int bytes = map->conversions[0].to_bytes;
  Panel panel;
  for (panel_seek(&panel, &map->it, begin, end); panel_next(&panel, &map->it, map->panel_size);) {
    char *to = elsewhere ? elsewhere + (panel.position - begin) * bytes : panel.at[0];
    bool scatters = map->scatters && !is_adjacent(steps_of(map, 0), &panel, bytes);
    const char *results = compute_panel(map, &panel, stages, scatters || map->streams ? finished : to);
    if (scatters) {
      copy_block(to, steps_of(map, 0), results, (Steps){panel.columns * bytes, bytes}, panel.rows, panel.columns,
                 bytes);
    } else if (map->streams) {
      stream_bytes(to, results, panel.rows * panel.columns * bytes);
    } else if (results != to) {
      memcpy(to, results, panel.rows * panel.columns * bytes);
    }
  }
  if (map->streams) finish_streaming();
}

void map_compute(ElementMap *map, char *to, int64_t begin, int64_t end) { run_panels(map, to, begin, end); }
static void run_range(void *map, int64_t begin, int64_t end) { run_panels(map, NULL, begin, end); }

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

static bool refuse(Status *status, const Elementwise *work) {
  return fail_because(status, work->cause, "%s", work->refusal);
}

// Such rows are better read where they lie, one at a time, than copied together.
static bool has_long_rows_apart(const ElementMap *map) {
  for (int i = 1; i <= map->work.arity; i++) {
    Steps steps = steps_of(map, i);
    int64_t bytes = map->conversions[i].from_bytes, width = map->it.shape[0] * bytes;
    if (steps.column == bytes && steps.row != 0 && steps.row != width && width >= LONG_ROW_BYTES) return true;
  }
  return false;
}

bool map_prepare(Frame *frame, ElementMap *map, const Elementwise *work, const MapOperand *operands) {
  const Tensor *out = operands[0].tensor;
  map->work = *work;
  map->widest_bytes = 1;
  map->streams = false;
  atomic_init(&map->refused, false);
  iterator_init(&map->it, out->rank, out->shape);
  bool staged = false;
  for (int i = 0; i <= work->arity; i++) {
    Tensor *x = operands[i].tensor;
    if (out->dense && is_transposed(x) && !(x = frame_own(frame, tensor_dense(x, frame->status)))) return false;
    iterator_add(&map->it, x);
    DType meant = operands[i].dtype, computed = work->widens && dtype_is_half(meant) ? TF_FLOAT : meant;
    Conversion *conversion = &map->conversions[i];
    conversion_init(conversion, i == 0 ? computed : x->dtype, meant, i == 0 ? x->dtype : computed);
    staged |= conversion->step_count > 0;
    map->widest_bytes = max_i64(map->widest_bytes, max_i64(conversion->from_bytes, conversion->to_bytes));
  }
  if (!out->dense) iterator_follow(&map->it, 0);
  iterator_merge(&map->it);
  map->scatters = !out->dense;
  staged |= map->scatters || map->it.shape[1] > 1;
  for (int i = 1; i <= work->arity; i++) staged |= map->it.strides[i][0] != map->conversions[i].from_bytes;
  // A costly loop may pass over its panel again.
  map->panel_size = staged || work->costly ? PANEL_BYTES / map->widest_bytes : out->size;
  if (has_long_rows_apart(map)) map->panel_size = min_i64(map->panel_size, map->it.shape[0]);
  return true;
}

bool run_map(Frame *frame, const Elementwise *work, const MapOperand *operands) {
  ElementMap map;
  if (!map_prepare(frame, &map, work, operands)) return false;
  const Tensor *out = operands[0].tensor;
  bool is_fresh = out->dense && out->data != operands[1].tensor->data;
  map.streams = is_fresh && !work->costly && !map.conversions[0].step_count && is_worth_streaming(tensor_bytes(out));
  if (map.streams) map.panel_size = PANEL_BYTES / map.widest_bytes;
  parallel_pass(out->size, grain_of(work, map.widest_bytes), map.widest_bytes, run_range, &map);
  return !atomic_load(&map.refused) || refuse(frame->status, work);
}

bool copy_converted(Frame *frame, Tensor *to, Tensor *from) {
  if (LIKELY(to->dtype == from->dtype)) return copy_tensor(to, from, frame->status);
  return run_map(frame, &(Elementwise){.arity = 1}, (MapOperand[]){{to, to->dtype}, {from, to->dtype}});
}

static __attribute__((noinline)) bool run_in_panels(Call *call, const Elementwise *work) {
  MapOperand operands[MAX_OPERANDS] = {{call->out[0], call_output_dtype(call, 0)}};
  for (int i = 0; i < work->arity; i++) operands[1 + i] = (MapOperand){call->in[i], call_input_dtype(call, i)};
  return run_map(call->frame, work, operands);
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
    if (x->dtype != call_input_dtype(call, i)) return run_in_panels(call, work);
    if (x->size == out->size && x->dense && out->size * bytes <= grain_of(work, 1)) {
      in[i] = x->data;
    } else if (x->size == 1 && out->size * bytes <= PANEL_BYTES) {
      copy_block(repeated[i], (Steps){0, bytes}, x->data, (Steps){0, 0}, 1, out->size, bytes);
      in[i] = repeated[i];
    } else {
      return run_in_panels(call, work);
    }
  }
  return work->loop(out->data, in, out->size) || refuse(call->status, work);
}
