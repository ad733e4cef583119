// Gathers and scatters. Both walk three operands over the selected shape: the elements in order, the indexed
// tensor, which stands still along the indices' dimensions, and the offsets, which stand still along the
// others.
#include "cpu/arrays/gather.h"

#include "base/blocking.h"
#include "base/memory.h"
#include "base/threads/parallel.h"
#include "core/strings.h"
#include "cpu/arrays/offsets.h"
#include "cpu/conversion.h"
#include "cpu/copy.h"
#include "cpu/iterator.h"
#include "cpu/simd/move.h"
#include "ops.h"

enum { ORDERED, INDEXED, OFFSETS };
enum { INLINE_OFFSETS = 128, PREFETCH_ROWS = 4, WIDE_ROW_BYTES = 128, ELEMENT_GRAIN = 8 * 1024 };
enum { PREFETCH_ELEMENTS = 32, CACHED_ELEMENTS = 32 * 1024, CONVERTED_ELEMENTS = 512 };

typedef struct Transfer Transfer;
typedef void PanelLoop(Transfer *transfer, const Panel *panel, int share);

struct Transfer {
  Iterator it;
  PanelLoop *loop;
  // A scatter converts updates of another dtype, and its loop then finds them adjacent.
  Conversion conversion;
  Steps ordered_steps;
  // A scatter keeps its order on several threads because each walks all rows, and writes those of its own
  // share.
  int shares;
  atomic_bool out_of_memory;
  // Where each index is used once, a table of offsets would only add traffic, so the indices stand in for it.
  bool direct;
  IndexedAxis axis;
  atomic_bool out_of_range;
};

// Moves `count` adjacent elements one way or the other. False when a string cannot be allocated.
typedef bool Move(char *ordered, char *indexed, int64_t count);

ALWAYS_INLINE int share_of(int64_t offset, int shares) {
  uint64_t hash = (uint64_t)offset * 0x9e3779b97f4a7c15 >> 32;
  return (int)(hash * shares >> 32);
}

ALWAYS_INLINE bool move_by_offsets(char *ordered, int64_t ordered_step, char *indexed, int64_t indexed_step,
                                   const char *offsets, int64_t offset_step, int64_t count, Move *move) {
  bool ok = true;
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; i++) {
    int64_t offset = *(const int64_t *)(offsets + i * offset_step);
    if (LIKELY(offset != SKIPPED_OFFSET))
      ok &= move(ordered + i * ordered_step, indexed + i * indexed_step + offset, 1);
  }
  return ok;
}

// Without the prefetch, updates at random places wait for memory one at a time.
ALWAYS_INLINE bool move_by_indices(Transfer *transfer, char *ordered, int64_t ordered_step, char *indexed,
                                   int64_t indexed_step, const int64_t *indices, int64_t count, Move *move) {
  const IndexedAxis axis = transfer->axis;
  const int64_t prefetched = axis.length > CACHED_ELEMENTS ? count - PREFETCH_ELEMENTS : 0;
  bool ok = true;
  for (int64_t i = 0; i < count; i++, ordered += ordered_step, indexed += indexed_step) {
    if (i < prefetched) {
      __builtin_prefetch((char *)((uintptr_t)indexed + (uint64_t)indices[i + PREFETCH_ELEMENTS] * axis.stride));
    }
    int64_t position = indices[i];
    if (UNLIKELY(!is_within(&axis, position)) && !is_within(&axis, position = wrap_index(&axis, position))) {
      atomic_store(&transfer->out_of_range, true);
      break;
    }
    ok &= move(ordered, indexed + position * axis.stride, 1);
  }
  return ok;
}

ALWAYS_INLINE void walk_panel(Transfer *transfer, const Panel *panel, int share, Move *move, int bytes) {
  const Iterator *it = &transfer->it;
  const Steps ordered_steps = transfer->ordered_steps;
  const Steps indexed_steps = {it->strides[INDEXED][1], it->strides[INDEXED][0]};
  const Steps offset_steps = {it->strides[OFFSETS][1], it->strides[OFFSETS][0]};
  const int64_t rows = panel->rows, columns = panel->columns;
  const int shares = transfer->shares;
  const bool whole_rows = offset_steps.column == 0 && ordered_steps.column == bytes && indexed_steps.column == bytes;
  const bool fills_rows = offset_steps.column == 0 && ordered_steps.column == 0 && indexed_steps.column == bytes;
  char *ordered = panel->at[ORDERED], *indexed = panel->at[INDEXED];
  const char *offsets = panel->at[OFFSETS];
  bool ok = true;
  for (int64_t row = 0; row < rows; row++) {
    if (whole_rows) {
      int64_t offset = *(const int64_t *)offsets;
      if (row + PREFETCH_ROWS < rows) {
        __builtin_prefetch(
            (char *)((uintptr_t)indexed + *(const int64_t *)(offsets + PREFETCH_ROWS * offset_steps.row)));
      }
      bool mine = shares == 1 || share_of(offset, shares) == share;
      if (mine && offset != SKIPPED_OFFSET) ok &= move(ordered, indexed + offset, columns);
    } else if (fills_rows) {
      int64_t offset = *(const int64_t *)offsets;
      for (int64_t i = 0; offset != SKIPPED_OFFSET && i < columns; i++) {
        ok &= move(ordered, indexed + offset + i * bytes, 1);
      }
    } else if (transfer->direct) {
      ok &= move_by_indices(transfer, ordered, ordered_steps.column, indexed, indexed_steps.column,
                            (const int64_t *)offsets, columns, move);
    } else if (ordered_steps.column == bytes && indexed_steps.column == 0 && offset_steps.column == sizeof(int64_t)) {
      ok &= move_by_offsets(ordered, bytes, indexed, 0, offsets, sizeof(int64_t), columns, move);
    } else {
      ok &= move_by_offsets(ordered, ordered_steps.column, indexed, indexed_steps.column, offsets, offset_steps.column,
                            columns, move);
    }
    ordered += ordered_steps.row;
    indexed += indexed_steps.row;
    offsets += offset_steps.row;
  }
  if (!ok) atomic_store(&transfer->out_of_memory, true);
}

// Defines a PanelLoop from the statement that moves `count` elements of `bytes` each.
#define DEFINE_LOOP(name, bytes, statement)                                     \
  ALWAYS_INLINE bool name##_move(char *ordered, char *indexed, int64_t count) { \
    statement;                                                                  \
    return true;                                                                \
  }                                                                             \
  static void name(Transfer *transfer, const Panel *panel, int share) {         \
    walk_panel(transfer, panel, share, name##_move, bytes);                     \
  }

#define DEFINE_COPIES(bytes)                                                       \
  DEFINE_LOOP(gather_##bytes, bytes, copy_bytes(ordered, indexed, count *(bytes))) \
  DEFINE_LOOP(assign_##bytes, bytes, copy_bytes(indexed, ordered, count *(bytes)))

#define DEFINE_ADD(name, Type) \
  DEFINE_LOOP(add_##name, sizeof(Type), for (int64_t i = 0; i < count; i++)((Type *)indexed)[i] += ((Type *)ordered)[i])

DEFINE_COPIES(1)
DEFINE_COPIES(2)
DEFINE_COPIES(4)
DEFINE_COPIES(8)
DEFINE_COPIES(16)
DEFINE_LOOP(gather_string, sizeof(TF_TString), if (!copy_elements(TF_STRING, ordered, indexed, count)) return false)
DEFINE_LOOP(assign_string, sizeof(TF_TString), if (!copy_elements(TF_STRING, indexed, ordered, count)) return false)
DEFINE_ADD(bool, bool)
DEFINE_ADD(1, uint8_t)
DEFINE_ADD(2, uint16_t)
DEFINE_ADD(4, uint32_t)
DEFINE_ADD(8, uint64_t)
DEFINE_ADD(float32, float)
DEFINE_ADD(float64, double)
DEFINE_ADD(complex64, float _Complex)
DEFINE_ADD(complex128, double _Complex)

static int log_size(DType dtype) { return __builtin_ctz(dtype_size(dtype)); }

static PanelLoop *gather_loop(DType dtype) {
  static PanelLoop *const loops[] = {gather_1, gather_2, gather_4, gather_8, gather_16};
  return dtype == TF_STRING ? gather_string : loops[log_size(dtype)];
}

static PanelLoop *assign_loop(DType dtype) {
  static PanelLoop *const loops[] = {assign_1, assign_2, assign_4, assign_8, assign_16};
  return dtype == TF_STRING ? assign_string : loops[log_size(dtype)];
}

static PanelLoop *add_loop(DType dtype) {
  static PanelLoop *const integer_loops[] = {add_1, add_2, add_4, add_8};
  switch (dtype) {
    case TF_BOOL: return add_bool;
    case TF_FLOAT: return add_float32;
    case TF_DOUBLE: return add_float64;
    case TF_COMPLEX64: return add_complex64;
    case TF_COMPLEX128: return add_complex128;
    default: return integer_loops[log_size(dtype)];
  }
}

static void start_walk(Iterator *it, const Selection *selection, const Tensor *ordered, const Tensor *x,
                       int64_t *offsets) {
  const Shape *picks = &selection->picks;
  int rank = selection->shape.rank, batch = selection->batch_dims;
  int first = selection->axis, end = first + (selection->along ? 1 : picks->rank - batch);
  int64_t x_strides[MAX_RANK], offset_strides[MAX_RANK], run = 1;
  for (int i = rank - 1; i >= 0; i--) {
    bool picked = i >= first && i < end;
    int axis = i < first ? i : i - rank + x->rank;
    x_strides[i] = picked || x->shape[axis] == 1 ? 0 : x->strides[axis];
    int64_t length = selection->along || i < batch ? picks->dims[i] : picked ? picks->dims[i - first + batch] : 1;
    offset_strides[i] = length == 1 ? 0 : run;
    run *= length;
  }
  iterator_init(it, rank, selection->shape.dims);
  iterator_add(it, ordered);
  iterator_add_memory(it, x->data, x_strides, dtype_size(x->dtype));
  iterator_add_memory(it, offsets, offset_strides, sizeof *offsets);
  iterator_merge(it);
}

static Steps ordered_steps_in_memory(const Iterator *it) {
  return (Steps){it->strides[ORDERED][1], it->strides[ORDERED][0]};
}

static __attribute__((noinline)) void walk_converting(Transfer *transfer, int64_t begin, int64_t end, int share) {
  _Alignas(MAX_ITEM_BYTES) char gathered[CONVERTED_ELEMENTS * MAX_ITEM_BYTES], converted[sizeof gathered];
  const int bytes = transfer->conversion.from_bytes;
  Panel panel;
  for (panel_seek(&panel, &transfer->it, begin, end); panel_next(&panel, &transfer->it, CONVERTED_ELEMENTS);) {
    copy_block(gathered, (Steps){panel.columns * bytes, bytes}, panel.at[ORDERED],
               ordered_steps_in_memory(&transfer->it), panel.rows, panel.columns, bytes);
    run_conversion(&transfer->conversion, converted, gathered, panel.rows * panel.columns);
    Panel staged = panel;
    staged.at[ORDERED] = converted;
    transfer->loop(transfer, &staged, share);
  }
}

static void walk_share(Transfer *transfer, int64_t begin, int64_t end, int share) {
  if (transfer->conversion.step_count) return walk_converting(transfer, begin, end, share);
  Panel panel;
  for (panel_seek(&panel, &transfer->it, begin, end); panel_next(&panel, &transfer->it, INT64_MAX);) {
    transfer->loop(transfer, &panel, share);
  }
}

static void gather_range(void *transfer, int64_t begin, int64_t end) { walk_share(transfer, begin, end, 0); }

static void scatter_shares(void *arg, int64_t begin, int64_t end) {
  Transfer *transfer = arg;
  for (int64_t share = begin; share < end; share++) walk_share(transfer, 0, transfer->it.size, (int)share);
}

typedef void Schedule(Transfer *transfer, int item_bytes);

static void schedule_gather(Transfer *transfer, int item_bytes) {
  bool by_rows = transfer->it.strides[OFFSETS][0] == 0 && transfer->it.shape[0] * item_bytes >= WIDE_ROW_BYTES;
  parallel_for(transfer->it.size, by_rows ? COPY_GRAIN_BYTES / item_bytes : ELEMENT_GRAIN, gather_range, transfer);
}

static void schedule_scatter(Transfer *transfer, int item_bytes) {
  const Iterator *it = &transfer->it;
  bool wide_rows = it->strides[OFFSETS][0] == 0 && it->strides[ORDERED][0] == item_bytes &&
                   it->strides[INDEXED][0] == item_bytes && it->shape[0] * item_bytes >= WIDE_ROW_BYTES;
  int64_t grains = it->size * item_bytes / COPY_GRAIN_BYTES;
  if (grains > 0) before_blocking();
  if (wide_rows && grains > 1) transfer->shares = (int)min_i64(parallel_threads(), grains);
  parallel_for(transfer->shares, 1, scatter_shares, transfer);
}

static bool walk(Transfer *transfer, Schedule *schedule, const Selection *selection, const Tensor *ordered,
                 const Tensor *x, int64_t *offsets, Status *status) {
  transfer->shares = 1;
  atomic_init(&transfer->out_of_memory, false);
  atomic_init(&transfer->out_of_range, false);
  start_walk(&transfer->it, selection, ordered, x, offsets);
  const int bytes = dtype_size(x->dtype);
  transfer->ordered_steps = transfer->conversion.step_count ? (Steps){transfer->it.shape[0] * bytes, bytes}
                                                            : ordered_steps_in_memory(&transfer->it);
  schedule(transfer, bytes);
  return !atomic_load(&transfer->out_of_memory) || fail(status, TF_RESOURCE_EXHAUSTED, "out of memory for a string");
}

static bool run_transfer(const Selection *selection, const Tensor *ordered, const Tensor *x, Tensor *const *indices,
                         PanelLoop *loop, Schedule *schedule, Status *status) {
  int64_t size = dims_product(selection->shape.dims, 0, selection->shape.rank);
  if (size == 0) return true;
  int64_t count = dims_product(selection->picks.dims, 0, selection->picks.rank), few[INLINE_OFFSETS];
  Transfer transfer;
  transfer.loop = loop;
  conversion_init(&transfer.conversion, ordered->dtype, x->dtype, x->dtype);
  transfer.axis = indexed_axis(selection, x, 0);
  transfer.direct = count == size && count > INLINE_OFFSETS && selection->depth == 1 && indices[0]->dense &&
                    indices[0]->dtype == TF_INT64 &&
                    (schedule == schedule_gather || are_all_within(&transfer.axis, indices[0]));
  if (transfer.direct) {
    if (!walk(&transfer, schedule, selection, ordered, x, (int64_t *)indices[0]->data, status)) return false;
    if (!atomic_load(&transfer.out_of_range)) return true;
    transfer.direct = false;  // the table's maker knows what to do about that
  }
  int64_t *offsets = count <= INLINE_OFFSETS ? few : scratch_array(count, sizeof *offsets, status);
  bool ok = offsets && resolve_offsets(offsets, selection, x, indices, status) &&
            walk(&transfer, schedule, selection, ordered, x, offsets, status);
  if (offsets != few) scratch_free(offsets);
  return ok;
}

bool gather_kernel(Call *call) {
  const Selection *selection = CALL_PLAN(call, Selection);
  if (selection->bounds >= BOUNDS_SKIP_NEGATIVE) zeros_kernel(call);
  const Tensor *x = call->in[0];
  return run_transfer(selection, call->out[0], x, call->in + 1, gather_loop(x->dtype), schedule_gather, call->status);
}

bool scatter_into(Tensor *target, const Selection *selection, Tensor *const *indices, const Tensor *updates,
                  bool accumulate, Status *status) {
  PanelLoop *loop = accumulate ? add_loop(target->dtype) : assign_loop(target->dtype);
  return run_transfer(selection, updates, target, indices, loop, schedule_scatter, status);
}

bool scatter_kernel(Call *call) {
  Frame *frame = call->frame;
  const Selection *selection = CALL_PLAN(call, Selection);
  Tensor *out = call->out[0], *updates = call->in[call->input_count - 1];
  bool accumulate = ATTR(call, accumulate).i;
  if (!accumulate || !dtype_is_half(out->dtype)) {
    return copy_unless_same(out, call->in[0], call->status) &&
           scatter_into(out, selection, call->in + 1, updates, accumulate, call->status);
  }
  Tensor *sums = frame_readable(frame, op_Cast(frame, call->in[0], TF_FLOAT, false));
  if (updates->dtype != out->dtype) updates = op_Cast(frame, updates, out->dtype, false);
  updates = frame_readable(frame, op_Cast(frame, updates, TF_FLOAT, false));
  if (!updates || !scatter_into(sums, selection, call->in + 1, updates, true, call->status)) return false;
  Tensor *rounded = frame_readable(frame, op_Cast(frame, sums, out->dtype, false));
  return rounded && copy_tensor(out, rounded, call->status);
}
