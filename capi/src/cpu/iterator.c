#include "cpu/iterator.h"

#include <stdlib.h>

void iterator_init(Iterator *it, int rank, const int64_t *shape) {
  it->rank = rank;
  it->operands = 0;
  it->size = 1;
  for (int i = 0; i < rank; i++) it->size *= it->shape[i] = shape[rank - 1 - i];
}

void iterator_add(Iterator *it, const Tensor *tensor) {
  int operand = it->operands++;
  it->data[operand] = tensor->data;
  for (int i = 0; i < it->rank; i++) {
    int axis = tensor->rank - 1 - i;
    bool broadcast = axis < 0 || tensor->shape[axis] == 1;
    it->strides[operand][i] = broadcast ? 0 : tensor->strides[axis] * dtype_size(tensor->dtype);
  }
}

void iterator_add_memory(Iterator *it, void *data, const int64_t *strides, int item_bytes) {
  int operand = it->operands++;
  it->data[operand] = data;
  for (int i = 0; i < it->rank; i++) it->strides[operand][i] = strides[it->rank - 1 - i] * item_bytes;
}

static void swap_i64(int64_t *a, int64_t *b) {
  int64_t first = *a;
  *a = *b;
  *b = first;
}

void iterator_swap(Iterator *it, int a, int b) {
  swap_i64(&it->shape[a], &it->shape[b]);
  for (int k = 0; k < it->operands; k++) swap_i64(&it->strides[k][a], &it->strides[k][b]);
}

void iterator_follow(Iterator *it, int operand) {
  const int64_t *steps = it->strides[operand];
  for (int i = 1; i < it->rank; i++) {
    for (int j = i; j > 0 && llabs(steps[j - 1]) > llabs(steps[j]); j--) iterator_swap(it, j - 1, j);
  }
}

static bool continues(const Iterator *it, int inner, int outer) {
  for (int k = 0; k < it->operands; k++) {
    if (it->strides[k][outer] != it->strides[k][inner] * it->shape[inner]) return false;
  }
  return true;
}

void iterator_merge(Iterator *it) {
  int rank = 0;
  for (int i = 0; i < it->rank; i++) {
    if (it->shape[i] == 1) continue;
    if (rank > 0 && continues(it, rank - 1, i)) {
      it->shape[rank - 1] *= it->shape[i];
      continue;
    }
    it->shape[rank] = it->shape[i];
    for (int k = 0; k < it->operands; k++) it->strides[k][rank] = it->strides[k][i];
    rank++;
  }
  for (; rank < 2; rank++) {
    it->shape[rank] = 1;
    for (int k = 0; k < it->operands; k++) it->strides[k][rank] = 0;
  }
  it->rank = rank;
}

void panel_seek(Panel *panel, const Iterator *it, int64_t begin, int64_t end) {
  panel->rows = panel->columns = 0;
  panel->position = begin;
  panel->end = end;
  for (int i = 0; i < it->rank; i++) {
    panel->index[i] = begin ? begin % it->shape[i] : 0;
    if (begin) begin /= it->shape[i];
  }
}

bool panel_next(Panel *panel, const Iterator *it, int64_t limit) {
  panel->position += panel->rows * panel->columns;
  int64_t room = min_i64(limit, panel->end - panel->position);
  if (room <= 0) return false;

  int64_t *index = panel->index;
  index[0] += panel->columns;
  if (index[0] == it->shape[0]) {
    index[0] = 0;
    index[1] += panel->rows;
    for (int i = 1; index[i] == it->shape[i]; i++) {
      index[i] = 0;
      index[i + 1]++;
    }
  }

  panel->columns = min_i64(room, it->shape[0] - index[0]);
  bool several_rows = index[0] == 0 && room / 2 >= it->shape[0];
  panel->rows = several_rows ? min_i64(room / it->shape[0], it->shape[1] - index[1]) : 1;
  for (int k = 0; k < it->operands; k++) {
    int64_t offset = 0;
    for (int i = 0; i < it->rank; i++) offset += index[i] * it->strides[k][i];
    panel->at[k] = it->data[k] + offset;
  }
  return true;
}
