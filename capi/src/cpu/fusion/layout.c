#include "cpu/fusion/layout.h"

#include "cpu/copy.h"
#include "cpu/iterator.h"
#include "cpu/simd/fusion/chain_loops.h"

enum { FEW_RUNS = 16 };

bool layout_of(Layout *layout, const Tensor *x, const Tensor *like) {
  Iterator it;
  iterator_init(&it, like->rank, like->shape);
  iterator_add(&it, x);
  iterator_merge(&it);
  layout->rank = 0;
  layout->item_bytes = dtype_size(x->dtype);
  for (int i = 0; i < LAYOUT_MAX_RANK; i++) {
    bool is_used = i < it.rank && it.shape[i] > 1;
    layout->dims[i] = is_used ? (Dimension){it.shape[i], it.strides[0][i]} : (Dimension){1, 0};
    layout->rank += is_used;
  }
  return it.rank <= LAYOUT_MAX_RANK;
}

int64_t layout_size(const Layout *layout) {
  int64_t size = 1;
  for (int i = 0; i < layout->rank; i++) size *= layout->dims[i].length;
  return size;
}

int64_t layout_rows(const Layout *layout, int64_t offset, int64_t block_bytes) {
  if (layout->rank == 0) return 1;
  Dimension outer = layout->dims[layout->rank - 1];
  int64_t end = offset + layout->item_bytes;
  for (int i = 0; i < layout->rank - 1; i++) end += max_i64(0, (layout->dims[i].length - 1) * layout->dims[i].step);
  return outer.length * outer.step == block_bytes && end <= outer.step ? outer.length : 1;
}

int64_t layout_locate(const Layout *layout, int64_t position) {
  int64_t offset = 0;
  const Dimension *dim = layout->dims;
  for (; position >= dim->length; position /= dim++->length) offset += position % dim->length * dim->step;
  return offset + position * dim->step;
}

static void repeat_by_doubling(char *to, int64_t filled, int64_t bytes) {
  for (; filled < bytes; filled *= 2) copy_bytes(to + filled, to, min_i64(filled, bytes - filled));
}

// Each copy takes part of one run along the innermost dimension, or several whole ones.
void layout_gather(char *to, const char *from, const Layout *layout, int64_t position, int64_t count) {
  Dimension inner = layout->dims[0], outer = layout->dims[1];
  int bytes = layout->item_bytes;
  SpreadLoop *spread = inner.step == 0 ? chain_loops()->spread[bytes] : NULL;
  while (count > 0) {
    int64_t run = position ? position / inner.length : 0, column = position - run * inner.length;
    int64_t columns = min_i64(count, inner.length - column), runs = 1;
    if (column == 0 && count >= 2 * columns) runs = min_i64(count / columns, outer.length - run % outer.length);
    const char *first = from + layout_locate(layout, position);
    if (spread) {
      spread(to, first, outer.step, runs, columns);
    } else {
      int64_t copied = outer.step == 0 ? min_i64(runs, FEW_RUNS) : runs;
      copy_block(to, (Steps){columns * bytes, bytes}, first, (Steps){outer.step, inner.step}, copied, columns, bytes);
      repeat_by_doubling(to, copied * columns * bytes, runs * columns * bytes);
    }
    to += runs * columns * bytes;
    position += runs * columns;
    count -= runs * columns;
  }
}
