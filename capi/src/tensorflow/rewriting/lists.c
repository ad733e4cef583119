// Follows the items of a list whose indices are constants, so that reading them needs no list.
#include "tensorflow/ops/partial_shape.h"
#include "tensorflow/rewriting/rules.h"

enum { MOST_ITEMS = 4096 };

// The first is what an op made. Each later one has one item set.
typedef struct KnownList {
  DType dtype;
  int64_t length;
  const Tensor *element_shape;
  Tensor **rows;  // or NULL
  const struct KnownList *earlier;
  int64_t index;
  Tensor *item;
} KnownList;

static int64_t index_in(const Tensor *tensor, int64_t limit) {
  bool is_index = is_constant(tensor) && tensor->rank == 0 && tensor->dtype == TF_INT32;
  int64_t index = is_index ? load_int(tensor->dtype, tensor->data) : -1;
  return index < limit ? index : -1;
}

// Whether an op would accept this element shape; and, unless that is NULL, the item for it.
static bool allows(const Tensor *shape, const Tensor *item) {
  if (!is_constant(shape) || shape->dtype != TF_INT32 || !shape->dense || shape->size > MAX_RANK) return false;
  const int32_t *given = (const int32_t *)shape->data;
  if (shape->rank != 1) return shape->rank == 0 && *given == -1;
  int64_t dims[MAX_RANK];
  for (int i = 0; i < shape->size; i++) {
    if ((dims[i] = given[i]) < -1) return false;
  }
  return !item || fits_partial_shape(item, shape->size, dims);
}

// NULL if it is not set.
static Tensor *item_at(const KnownList *list, int64_t index) {
  while (list->earlier && list->index != index) list = list->earlier;
  return list->earlier ? list->item : list->rows ? list->rows[index] : NULL;
}

// The step stays, in case an op that is not followed here needs the list itself.
static void know(Rewriter *rewriter, Step *step, KnownList list) {
  KnownList *kept = rewriter_array(rewriter, 1, sizeof *kept);
  if (kept) *kept = list;
  symbol_of(step->out[0])->list = kept;
  step->is_harmless = true;
}

static void know_reserved(Rewriter *rewriter, Step *step, DType dtype) {
  int64_t length = index_in(step->in[1], MOST_ITEMS);
  if (length >= 0 && allows(step->in[0], NULL))
    know(rewriter, step, (KnownList){dtype, length, .element_shape = step->in[0]});
}

static void know_rows(Rewriter *rewriter, Step *step, DType dtype) {
  Tensor *x = step->in[0];
  int64_t length = has_shape(x) && x->dtype == dtype && x->rank > 0 ? x->shape[0] : 0;
  Tensor **rows = length > 0 && length < MOST_ITEMS ? rewriter_array(rewriter, length, sizeof *rows) : NULL;
  if (rows && op_Unpack(&rewriter->frame, x, length, 0, rows) && has_shape(rows[0]) && allows(step->in[1], rows[0]))
    know(rewriter, step, (KnownList){dtype, length, step->in[1], .rows = rows});
}

static void know_set(Rewriter *rewriter, Step *step, const KnownList *list) {
  int64_t index = index_in(step->in[1], list->length);
  Tensor *item = step->in[2];
  if (index >= 0 && has_shape(item) && item->dtype == list->dtype && allows(list->element_shape, item))
    know(rewriter, step, (KnownList){list->dtype, list->length, list->element_shape, NULL, list, index, item});
}

static Tensor *get_item(const Step *step, const KnownList *list) {
  int64_t index = index_in(step->in[1], list->length);
  return index >= 0 && allows(step->in[2], NULL) ? item_at(list, index) : NULL;
}

static Tensor *stack_items(Rewriter *rewriter, const Step *step, const KnownList *list) {
  int64_t expected = ATTR(step, num_elements).is_set ? ATTR(step, num_elements).i : -1;
  bool suits = list->length > 0 && (expected == -1 || expected == list->length) && allows(step->in[1], NULL);
  Tensor **items = suits ? rewriter_array(rewriter, list->length, sizeof *items) : NULL;
  for (int64_t i = 0; items && i < list->length; i++) {
    if (!(items[i] = item_at(list, i)) || !same_shape(items[i], items[0])) return NULL;
  }
  return items ? op_Pack(&rewriter->frame, items, list->length, 0) : NULL;
}

bool simplify_list_step(Rewriter *rewriter, Step *step) {
  DType dtype = ATTR(step, element_dtype).i;
  if (is_op(step, OP_TensorListReserve)) know_reserved(rewriter, step, dtype);
  if (is_op(step, OP_TensorListFromTensor)) know_rows(rewriter, step, dtype);
  const KnownList *list = dtype && step->input_count && symbol_of(step->in[0]) ? symbol_of(step->in[0])->list : NULL;
  if (!list || list->dtype != dtype) return false;
  if (is_op(step, OP_TensorListSetItem)) know_set(rewriter, step, list);
  Tensor *value = is_op(step, OP_TensorListGetItem) ? get_item(step, list)
                  : is_op(step, OP_TensorListStack) ? stack_items(rewriter, step, list)
                                                    : NULL;
  if (value) step->out[0] = value;
  return value != NULL;
}
