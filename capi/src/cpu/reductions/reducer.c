#include "cpu/reductions/reducer.h"

#include <string.h>

#include "base/memory.h"
#include "cpu/copy.h"
#include "cpu/reductions/reduce_pass.h"

// A row at least this long is worth reducing first, even if another axis is longer.
enum { LONG_ROW = 32 };

// In the iterator, a dimension that is still to be reduced is one along which the output stands still.
static bool is_reduced(const Iterator *it, int dim) { return it->strides[PASS_OUTPUT][dim] == 0 && it->shape[dim] > 1; }

// Lists the dimensions in the order in which they lie in memory.
static void list_dimensions(Iterator *it, const Tensor *out, const Tensor *x, uint32_t axes, bool may_reverse) {
  int64_t *in_steps = it->strides[PASS_INPUT], *out_steps = it->strides[PASS_OUTPUT];
  int64_t out_step = dtype_size(out->dtype);
  it->rank = 0;
  it->operands = 2;
  it->size = x->size;
  it->data[PASS_INPUT] = x->data;
  it->data[PASS_OUTPUT] = out->data;
  for (int axis = x->rank - 1; axis >= 0; axis--) {
    int64_t length = x->shape[axis], step = x->strides[axis] * dtype_size(x->dtype);
    bool reduced = axes >> axis & 1;
    if (step < 0 && reduced && may_reverse) {
      it->data[PASS_INPUT] += (length - 1) * step;
      step = -step;
    }
    int dim = it->rank++;
    for (; dim > 0 && step_order(in_steps[dim - 1]) > step_order(step); dim--) {
      it->shape[dim] = it->shape[dim - 1];
      in_steps[dim] = in_steps[dim - 1];
      out_steps[dim] = out_steps[dim - 1];
    }
    it->shape[dim] = length;
    in_steps[dim] = step;
    out_steps[dim] = reduced ? 0 : out_step;
    if (!reduced) out_step *= length;
  }
  iterator_merge(it);
}

// Takes the next dimension to reduce out of the iterator, and says whether it was the last.
static bool take_dimension(ReducePass *pass) {
  Iterator *it = &pass->others;
  int chosen = -1, candidates = 0;
  for (int dim = 0; dim < it->rank; dim++) {
    if (!is_reduced(it, dim)) continue;
    candidates++;
    bool settled = chosen == 0 && it->shape[0] >= LONG_ROW;
    if (chosen < 0 || (!settled && it->shape[dim] > it->shape[chosen])) chosen = dim;
  }
  if (chosen < 0) {
    pass->length = 1;
    pass->step = 0;
    return true;
  }
  pass->length = it->shape[chosen];
  pass->step = it->strides[PASS_INPUT][chosen];
  it->size = it->size == pass->length ? 1 : it->size / pass->length;
  it->shape[chosen] = 1;
  iterator_merge(it);
  return candidates == 1;
}

// Makes the partial totals of a pass the input of the next.
static void read_partials(ReducePass *pass) {
  Iterator *it = &pass->others;
  while (it->rank > 0 && it->shape[it->rank - 1] == 1) it->rank--;
  it->shape[it->rank] = pass->blocks;
  it->strides[PASS_OUTPUT][it->rank++] = 0;
  it->size *= pass->blocks;
  it->data[PASS_INPUT] = pass->partials;
  pass->in_dtype = pass->loops->total;
  pass->in_indices = pass->partial_indices;
  pass->producer = NULL;
  int64_t step = dtype_size(pass->in_dtype);
  for (int dim = 0; dim < it->rank; step *= it->shape[dim++]) it->strides[PASS_INPUT][dim] = step;
  iterator_merge(it);
}

static bool run_passes(ReducePass *pass, Status *status) {
  bool last_dimension = take_dimension(pass);
  pass_prepare(pass);
  if (last_dimension && pass->blocks == 1) {
    pass->partials = NULL;
    pass_run(pass);
    return true;
  }

  int64_t count = pass->blocks * pass->others.size;
  size_t index_bytes = pass->yield == YIELD_INDEX ? sizeof(int64_t) : 0;
  char *memory = scratch_array(count, index_bytes + dtype_size(pass->loops->total), status);
  if (!memory) return false;
  pass->partial_indices = index_bytes ? (int64_t *)memory : NULL;
  pass->partials = memory + count * index_bytes;
  pass_run(pass);
  read_partials(pass);
  bool ok = run_passes(pass, status);
  scratch_free(memory);
  return ok;
}

// Fills `out` with the reduction of one short row, without the cost of setting up a pass.
static void reduce_row(const ReducePass *pass, Tensor *out, const Tensor *x) {
  _Alignas(16) char total[16], spare[16];
  pass->loops->rows(total, x->data, 1, x->size, 0);
  if (pass->yield == YIELD_INDEX) {
    int64_t index;
    pass->loops->find_in_rows(&index, total, x->data, 1, x->size, 0);
    store_int(out->dtype, out->data, index);
    return;
  }
  // Bools are folded as bytes, among which the minimum of nothing is 255.
  if (out->dtype == TF_BOOL) total[0] &= 1;
  int item_bytes = dtype_size(out->dtype);
  copy_block(out->data, (Steps){0, item_bytes}, finish_totals(pass, total, 1, spare), (Steps){0, 0}, 1, out->size,
             item_bytes);
}

static void describe(ReducePass *pass, const Tensor *out, const Tensor *x, Fold fold, Yield yield) {
  pass->fold = fold;
  pass->yield = yield;
  pass->in_dtype = x->dtype;
  pass->out_dtype = out->dtype;
  pass->folded_count = out->size == 1 ? x->size : x->size / out->size;
  pass->in_indices = NULL;
  pass->producer = NULL;
  pass->is_doubtful = NULL;
  pass->loops = fold_loops(fold, x->dtype, &pass->widens);
}

bool reduce(Tensor *out, const Tensor *x, uint32_t axes, Fold fold, Yield yield, Status *status) {
  ReducePass pass;
  describe(&pass, out, x, fold, yield);
  bool one_row = out->size == 1 && x->dense && tensor_bytes(x) <= FOLD_ROW_BYTES;
  if (x->size == 0 || (one_row && !pass.widens)) {
    reduce_row(&pass, out, x);
    return true;
  }
  // Whether all or any are true is usually settled by the first few.
  if (out->dtype == TF_BOOL && out->size == 1 && x->dense && memchr(x->data, fold == FOLD_MAX, FOLD_ROW_BYTES)) {
    *out->data = fold == FOLD_MAX;
    return true;
  }
  list_dimensions(&pass.others, out, x, axes, yield != YIELD_INDEX);
  return run_passes(&pass, status);
}

void reduce_prepare(ReducePass *first, const Tensor *out, const Tensor *x, uint32_t axes, Fold fold, Yield yield) {
  describe(first, out, x, fold, yield);
  list_dimensions(&first->others, out, x, axes, false);
}

bool reduce_produced(const ReducePass *first, char *out, Producer *producer, Status *status) {
  ReducePass pass = *first;
  pass.producer = producer;
  pass.is_doubtful = &producer->is_doubtful;
  pass.others.data[PASS_INPUT] = (char *)producer;
  pass.others.data[PASS_OUTPUT] = out;
  return run_passes(&pass, status);
}
