#include "autograd/permuted_parts.h"

#include "core/index_item.h"
#include "op_functions.h"

// Axis `i` of the step's output is axis `axes[i]` of its input.
static bool read_permutation(Frame *frame, const Step *step, int64_t *axes) {
  bool reverses = step->op == &op_table[OP_ReverseAxes];
  const Tensor *perm = step->op == &op_table[OP_Transpose] ? frame_readable(frame, step->in[1]) : NULL;
  if (!reverses && !perm) return false;
  int rank = step->in[0]->rank, first = reverses && ATTR(step, last_two).i ? rank - 2 : 0;
  for (int i = 0; i < rank; i++) {
    int64_t reversed = i < first ? i : first + rank - 1 - i;
    axes[i] = perm ? (load_int(perm->dtype, perm->data + i * dtype_size(perm->dtype)) + rank) % rank : reversed;
  }
  return true;
}

// An item for each axis. False if the spec adds an axis.
static bool spell_out(const Tensor *spec, int rank, IndexItem *items) {
  int count = spec->size / 3, axis = 0;
  for (int i = 0; i < rank; i++) items[i] = WHOLE_AXIS;
  for (const IndexItem *item = (const IndexItem *)spec->data; count-- > 0; item++) {
    if (item->step == 0 && item->stop == ITEM_ELLIPSIS) {
      if ((axis = rank - count) < 0) return false;
    } else if (axis >= rank || (item->step == 0 && item->stop == ITEM_NEW_AXIS)) {
      return false;
    } else {
      items[axis++] = *item;
    }
  }
  return true;
}

bool unpermute_part(Frame *frame, const Step *step, Gradient *part) {
  int64_t axes[MAX_RANK];
  if (!read_permutation(frame, step, axes)) return false;
  int rank = step->in[0]->rank, kept = 0;
  IndexItem given[MAX_RANK], items[MAX_RANK];
  const Tensor *spec = frame_readable(frame, part->spec);
  if (!spec || !spell_out(spec, rank, given)) return false;

  // Where each axis of the input lies in the part, unless an integer has removed it.
  int64_t places[MAX_RANK], order[MAX_RANK];
  for (int i = 0, place = 0; i < rank; i++) {
    items[axes[i]] = given[i];
    places[axes[i]] = given[i].step ? place++ : -1;
  }
  for (int axis = 0; axis < rank; axis++) {
    if (places[axis] >= 0) order[kept++] = places[axis];
  }
  part->spec = frame_ints(frame, (const int64_t *)items, 3 * rank);
  if (kept > 1) part->value = op_Transpose(frame, part->value, frame_ints(frame, order, kept));
  if (kept > 1 && part->mask) part->mask = op_Transpose(frame, part->mask, frame_ints(frame, order, kept));
  return status_ok(frame->status);
}
