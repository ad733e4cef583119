// Einsum, as views, sums and batched products of two operands at a time.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "ops.h"
#include "ops/linear/einsum_equation.h"
#include "ops/linear/matrices.h"

typedef uint64_t LabelSet;

// The operands that are left. Once simplified, none has a label twice or an axis of length 1.
typedef struct {
  Frame *frame;
  DType dtype;  // of the result. An operand may have a narrower one
  int count;
  Tensor **values;
  Subscripts *subscripts;
  Equation equation;
  int64_t lengths[EINSUM_MAX_LABELS];
} Einsum;

static LabelSet label_bit(int label) { return (LabelSet)1 << label; }

static LabelSet labels_of(const Subscripts *subscripts) {
  LabelSet set = 0;
  for (int axis = 0; axis < subscripts->rank; axis++) set |= label_bit(subscripts->labels[axis]);
  return set;
}

static int axis_of(const Subscripts *subscripts, int label) {
  return (int)((const uint8_t *)memchr(subscripts->labels, label, subscripts->rank) - subscripts->labels);
}

// Appends the labels of `from` that are in `set`.
static void append_labels(Subscripts *to, Subscripts from, LabelSet set) {
  for (int axis = 0; axis < from.rank; axis++) {
    if (set & label_bit(from.labels[axis])) to->labels[to->rank++] = from.labels[axis];
  }
}

static Subscripts select_labels(const Subscripts *from, LabelSet set) {
  Subscripts selected = {0};
  append_labels(&selected, *from, set);
  return selected;
}

static double size_of(const Einsum *einsum, LabelSet set) {
  double size = 1;
  for (; set; set &= set - 1) size *= (double)einsum->lengths[__builtin_ctzll(set)];
  return size;
}

// The labels of the output and of every operand but these two, which may be the same.
static LabelSet needed_beyond(const Einsum *einsum, int first, int second) {
  LabelSet set = labels_of(&einsum->equation.output);
  for (int i = 0; i < einsum->count; i++) {
    if (i != first && i != second) set |= labels_of(&einsum->subscripts[i]);
  }
  return set;
}

static Tensor *reshape_to(Frame *frame, Tensor *value, const Shape *shape) {
  if (!value || dims_equal(value->rank, value->shape, shape->rank, shape->dims)) return value;
  return op_Reshape(frame, value, frame_ints(frame, shape->dims, shape->rank));
}

static void shape_of_labels(const Einsum *einsum, const Subscripts *subscripts, Shape *shape) {
  shape->rank = subscripts->rank;
  for (int axis = 0; axis < shape->rank; axis++) shape->dims[axis] = einsum->lengths[subscripts->labels[axis]];
}

static Tensor *reshape_to_labels(const Einsum *einsum, Tensor *value, const Subscripts *subscripts) {
  Shape shape;
  shape_of_labels(einsum, subscripts, &shape);
  return reshape_to(einsum->frame, value, &shape);
}

// An operand with its axes in the order of `wanted`.
static Tensor *arrange(const Einsum *einsum, int index, const Subscripts *wanted) {
  const Subscripts *present = &einsum->subscripts[index];
  if (memcmp(present->labels, wanted->labels, wanted->rank) == 0) return einsum->values[index];
  int64_t order[MAX_RANK];
  for (int axis = 0; axis < wanted->rank; axis++) order[axis] = axis_of(present, wanted->labels[axis]);
  return op_Transpose(einsum->frame, einsum->values[index], frame_ints(einsum->frame, order, wanted->rank));
}

// TensorFlow.js matches parts of these messages, so they keep the words and spelling that it expects.
static ShapeText unspaced_shape(const Tensor *value) {
  ShapeText shape = dims_text(value->rank, value->shape);
  for (char *space; (space = strchr(shape.text, ' '));) memmove(space, space + 1, strlen(space));
  return shape;
}

static bool find_lengths(Einsum *einsum, Status *status) {
  for (int label = 0; label < einsum->equation.label_count; label++) einsum->lengths[label] = 1;
  for (int i = 0; i < einsum->count; i++) {
    const Subscripts *subscripts = &einsum->subscripts[i];
    const Tensor *value = einsum->values[i];
    for (int axis = 0; axis < value->rank; axis++) {
      int label = subscripts->labels[axis];
      int64_t length = value->shape[axis], *known = &einsum->lengths[label];
      int64_t expected = value->shape[axis_of(subscripts, label)];  // a diagonal does not broadcast
      if (length == expected && length != 1 && *known != 1) expected = *known;
      if (length != expected) {
        return invalid(status, "label '%c' needs dimension %" PRId64 " at axis %d of the input shaped %s",
                       einsum->equation.names[label], expected, axis, unspaced_shape(value).text);
      }
      if (length != 1) *known = length;
    }
  }
  return true;
}

static void drop_unit_axes(Einsum *einsum, int index) {
  Subscripts *subscripts = &einsum->subscripts[index];
  LabelSet kept = 0;
  for (int axis = 0; axis < subscripts->rank; axis++) {
    if (einsum->values[index]->shape[axis] != 1) kept |= label_bit(subscripts->labels[axis]);
  }
  *subscripts = select_labels(subscripts, kept);
  einsum->values[index] = reshape_to_labels(einsum, einsum->values[index], subscripts);
}

// Replaces two axes by their diagonal, which goes last.
static void take_diagonal(Einsum *einsum, int index, int first, int second) {
  Subscripts *subscripts = &einsum->subscripts[index];
  int rank = subscripts->rank, label = subscripts->labels[first], placed = 0;
  int64_t order[MAX_RANK];
  for (int axis = 0; axis < rank; axis++) {
    if (axis == first || axis == second) continue;
    subscripts->labels[placed] = subscripts->labels[axis];
    order[placed++] = axis;
  }
  order[placed] = first;
  order[placed + 1] = second;
  subscripts->labels[placed] = label;
  subscripts->rank--;
  Frame *frame = einsum->frame;
  einsum->values[index] =
      op_MatrixDiagPart(frame, op_Transpose(frame, einsum->values[index], frame_ints(frame, order, rank)));
}

static void take_diagonals(Einsum *einsum, int index) {
  const Subscripts *subscripts = &einsum->subscripts[index];
  for (int axis = 1; axis < subscripts->rank; axis++) {
    int first = axis_of(subscripts, subscripts->labels[axis]);
    if (first == axis) continue;
    take_diagonal(einsum, index, first, axis);
    axis = 0;
  }
}

static Tensor *in_result_dtype(const Einsum *einsum, Tensor *value) {
  return value && value->dtype != einsum->dtype ? op_Cast(einsum->frame, value, einsum->dtype, false) : value;
}

// Sums over the labels that nothing else has.
static void sum_own_axes(Einsum *einsum, int index) {
  Subscripts *subscripts = &einsum->subscripts[index];
  LabelSet needed = needed_beyond(einsum, index, index);
  int64_t axes[MAX_RANK];
  int count = 0;
  for (int axis = 0; axis < subscripts->rank; axis++) {
    if (!(needed & label_bit(subscripts->labels[axis]))) axes[count++] = axis;
  }
  if (count == 0) return;
  *subscripts = select_labels(subscripts, needed);
  einsum->values[index] = op_Sum(einsum->frame, in_result_dtype(einsum, einsum->values[index]),
                                 frame_ints(einsum->frame, axes, count), false);
}

// An operand as a batch of matrices. Only the rows and the columns are merged, since products read any
// strides.
static Tensor *as_matrices(const Einsum *einsum, int index, Subscripts batch, Subscripts rows, Subscripts columns) {
  Shape shape;
  shape_of_labels(einsum, &batch, &shape);
  const Subscripts *sides[] = {&rows, &columns};
  for (int side = 0; side < 2; side++) {
    Shape merged;
    shape_of_labels(einsum, sides[side], &merged);
    shape.dims[shape.rank++] = dims_product(merged.dims, 0, merged.rank);
    append_labels(&batch, *sides[side], ~(LabelSet)0);
  }
  return reshape_to(einsum->frame, arrange(einsum, index, &batch), &shape);
}

static Tensor *multiply_matrices(const Einsum *einsum, Tensor *left, Tensor *right) {
  if (!left || !right) return NULL;
  bool is_mixed = left->dtype != einsum->dtype || right->dtype != einsum->dtype;
  if (columns_of(left) != 1) return (is_mixed ? op_MixedProduct : op_MatrixProduct)(einsum->frame, left, right);
  return op_Mul(einsum->frame, in_result_dtype(einsum, left), in_result_dtype(einsum, right));
}

// A batch of dot products is faster element-wise, unless the terms of each are many and adjacent.
static bool suits_elementwise(const Einsum *einsum, int first, int second, LabelSet terms) {
  const Subscripts *left = &einsum->subscripts[first];
  const Tensor *x = einsum->values[first], *y = einsum->values[second];
  if (!x || !y || dtype_is_half(x->dtype) || dtype_is_half(y->dtype)) return false;
  if (labels_of(left) != labels_of(&einsum->subscripts[second]) || labels_of(left) == terms) return false;
  return size_of(einsum, terms) < SHORT_DOT || !(terms & label_bit(left->labels[left->rank - 1]));
}

static void remove_operand(Einsum *einsum, int index) {
  einsum->count--;
  einsum->values[index] = einsum->values[einsum->count];
  einsum->subscripts[index] = einsum->subscripts[einsum->count];
}

// Replaces two operands by their product. `first` is the lower index.
static bool contract(Einsum *einsum, int first, int second) {
  const Subscripts *left = &einsum->subscripts[first], *right = &einsum->subscripts[second];
  LabelSet shared = labels_of(left) & labels_of(right), needed = needed_beyond(einsum, first, second);
  if (suits_elementwise(einsum, first, second, shared & ~needed)) {
    einsum->values[first] = op_Mul(einsum->frame, einsum->values[first], arrange(einsum, second, left));
    remove_operand(einsum, second);
    sum_own_axes(einsum, first);
    return einsum->values[first] != NULL;
  }
  Subscripts batch = select_labels(left, shared & needed), terms = select_labels(left, shared & ~needed);
  Subscripts rows = select_labels(left, ~shared), columns = select_labels(right, ~shared);
  if (batch.rank + max_i64(rows.rank + columns.rank, 2) > MAX_RANK) {
    return invalid(einsum->frame->status, "a partial result has more than %d dimensions", MAX_RANK);
  }
  Tensor *product = multiply_matrices(einsum, as_matrices(einsum, first, batch, rows, terms),
                                      as_matrices(einsum, second, batch, terms, columns));
  append_labels(&batch, rows, ~shared);
  append_labels(&batch, columns, ~shared);
  einsum->values[first] = reshape_to_labels(einsum, product, &batch);
  einsum->subscripts[first] = batch;
  remove_operand(einsum, second);
  return product != NULL;
}

// Greedy: the pair whose product is smallest beside its operands. Outer products wait until nothing else is
// left.
static bool contract_best_pair(Einsum *einsum) {
  LabelSet output = labels_of(&einsum->equation.output), once = 0, twice = 0, thrice = 0;
  for (int i = 0; i < einsum->count; i++) {
    LabelSet labels = labels_of(&einsum->subscripts[i]);
    thrice |= twice & labels;
    twice |= once & labels;
    once |= labels;
  }
  int first = 0, second = 1;
  double least = INFINITY;
  for (int i = 0; i < einsum->count; i++) {
    for (int j = i + 1; j < einsum->count; j++) {
      LabelSet left = labels_of(&einsum->subscripts[i]), right = labels_of(&einsum->subscripts[j]);
      LabelSet kept = (left ^ right) | (left & right & (output | thrice));
      double growth = size_of(einsum, kept) - size_of(einsum, left) - size_of(einsum, right);
      if (!(left & right) || growth >= least) continue;
      least = growth;
      first = i;
      second = j;
    }
  }
  return contract(einsum, first, second);
}

static bool read_equation(Call *call, Einsum *einsum) {
  const Attr *text = &ATTR(call, equation);
  if (einsum_parse(text->text, text->count, einsum->subscripts, einsum->count, &einsum->equation, call->status) &&
      find_lengths(einsum, call->status)) {
    return true;
  }
  char context[160];
  snprintf(context, sizeof context, "equation '%.128s'", text->text);
  return fail_within(call->status, context);
}

bool compose_contract(Call *call) {
  Frame *frame = call->frame;
  Einsum einsum = {.frame = frame, .dtype = call_output_dtype(call, 0), .count = call->input_count};
  einsum.values = frame_array(frame, einsum.count, sizeof *einsum.values);
  einsum.subscripts = frame_array(frame, einsum.count, sizeof *einsum.subscripts);
  if (!einsum.values || !einsum.subscripts) return false;
  for (int i = 0; i < einsum.count; i++) {
    einsum.values[i] = call->in[i];
    einsum.subscripts[i].rank = call->in[i]->rank;
  }
  if (!read_equation(call, &einsum)) return false;

  for (int i = 0; i < einsum.count; i++) {
    drop_unit_axes(&einsum, i);
    take_diagonals(&einsum, i);
  }
  for (int i = 0; i < einsum.count; i++) sum_own_axes(&einsum, i);
  while (einsum.count > 1) {
    if (!contract_best_pair(&einsum)) return false;
  }
  Subscripts order = select_labels(&einsum.equation.output, labels_of(&einsum.subscripts[0]));
  Tensor *result = reshape_to_labels(&einsum, arrange(&einsum, 0, &order), &einsum.equation.output);
  return call_return(call, 0, result == call->in[0] ? op_Identity(frame, result) : result);
}

bool compose_einsum(Call *call) {
  const char *text = ATTR(call, equation).text, *arrow = strstr(text, "->");
  if (!arrow || strstr(arrow + 1, "->")) return invalid(call->status, "Expecting exactly one '->' in '%.128s'", text);
  int terms = 1;
  for (const char *at = text; at < arrow; at++) terms += *at == ',';
  if (terms > 2) return invalid(call->status, "'%.128s' has more than 2 input tensors: use Contract", text);
  if (terms != call->input_count)
    return invalid(call->status, "Expected %d inputs but got: %d", terms, call->input_count);
  return compose_contract(call);
}
