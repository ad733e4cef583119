#include "autograd/gradient_sum.h"

#include "op_functions.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"

// Terms that are smaller than the sum, and wait to be added together.
typedef struct {
  Object object;
  Tensor *like;       // has the sum's dtype, shape and device
  List specs, parts;  // for BasicIndexAdd
  int64_t part_elements;
  List sparse;  // sums of ever fewer sparse terms, merged as the bits of a binary counter carry
  int64_t sparse_count;
} Waiting;

typedef struct {
  Tensor *total;
  Waiting *waiting;
} Sum;

struct GradientSum {
  Object object;
  Sum value, mask;
  bool masked, unapplied;
};

static void destroy_waiting(Object *object) {
  Waiting *waiting = (Waiting *)object;
  release(waiting->like);
  list_release(&waiting->specs);
  list_release(&waiting->parts);
  list_release(&waiting->sparse);
}

static Waiting *waiting_of(Sum *sum, Tensor *like, Status *status) {
  if (sum->waiting || !(sum->waiting = object_new_zeroed(sizeof(Waiting), destroy_waiting, status)))
    return sum->waiting;
  sum->waiting->like = retain(like);
  list_init(&sum->waiting->specs);
  list_init(&sum->waiting->parts);
  list_init(&sum->waiting->sparse);
  return sum->waiting;
}

static void clear(Sum *sum) {
  release(sum->total);
  release(sum->waiting);
  *sum = (Sum){0};
}

static bool set_total(Sum *sum, Tensor *total) {
  Tensor *previous = sum->total;
  sum->total = retain(total);
  release(previous);
  return total != NULL;
}

static bool push(List *list, Tensor *tensor, Status *status) {
  return tensor && list_push(list, tensor, status) && retain(tensor);
}

static Tensor *pop(Frame *frame, List *list) { return frame_own(frame, list->items[--list->count]); }

static Tensor *dense(Frame *frame, Tensor *tensor) {
  return tensor && tensor->form == TENSOR_SPARSE ? frame_own(frame, tensor_value(tensor, frame->status)) : tensor;
}

static bool add_waiting_parts(Frame *frame, Sum *sum) {
  Waiting *waiting = sum->waiting;
  Tensor **specs = (Tensor **)waiting->specs.items, **parts = (Tensor **)waiting->parts.items;
  int count = waiting->parts.count;
  if (count == 0) return true;
  Tensor *total = sum->total ? dense(frame, sum->total) : constant_like(frame, waiting->like, 0);
  total = count == 1 && !sum->total ? op_BasicIndexUpdate(frame, total, specs[0], parts[0])
                                    : op_BasicIndexAdd(frame, total, specs, count, parts, count);
  list_release(&waiting->specs);
  list_release(&waiting->parts);
  waiting->part_elements = 0;
  return set_total(sum, fit_gradient(frame, total, waiting->like));
}

// Parts wait until they are as large as the total. So they pay for the pass over it, and hold little more memory.
static bool add_part(Frame *frame, Sum *sum, Tensor *like, Tensor *spec, Tensor *part) {
  Waiting *waiting = waiting_of(sum, like, frame->status);
  if (!waiting || !push(&waiting->specs, spec, frame->status) || !push(&waiting->parts, part, frame->status))
    return false;
  waiting->part_elements += part->size;
  bool waits = waiting->part_elements < like->size && waiting->parts.count < PT_MAX_LIST_LENGTH / 4;
  return waits || add_waiting_parts(frame, sum);
}

static bool add_sparse(Frame *frame, Sum *sum, Tensor *like, Tensor *term) {
  Waiting *waiting = waiting_of(sum, like, frame->status);
  if (!waiting) return false;
  for (int64_t carries = waiting->sparse_count++; carries & 1; carries >>= 1) {
    term = sparse_add(frame, pop(frame, &waiting->sparse), term);
  }
  return push(&waiting->sparse, term, frame->status);
}

static bool add_whole(Frame *frame, Sum *sum, Tensor *term) {
  return set_total(sum, sum->total ? sparse_add(frame, sum->total, term) : term);
}

static bool add_term(Frame *frame, Sum *sum, Tensor *like, Tensor *spec, Tensor *term) {
  if (!term) return false;
  if (spec) return add_part(frame, sum, like, spec, term);
  return term->form == TENSOR_SPARSE && sum->total ? add_sparse(frame, sum, like, term) : add_whole(frame, sum, term);
}

// Empties the sum, and hands its total to the frame.
static Tensor *take_total(Frame *frame, Sum *sum) {
  bool ok = !sum->waiting || add_waiting_parts(frame, sum);
  while (ok && sum->waiting && sum->waiting->sparse.count > 0) {
    ok = add_whole(frame, sum, pop(frame, &sum->waiting->sparse));
  }
  Tensor *total = ok ? sum->total : NULL;
  if (ok) sum->total = NULL;
  clear(sum);
  return frame_own(frame, total);
}

static void destroy_gradient_sum(Object *object) {
  clear(&((GradientSum *)object)->value);
  clear(&((GradientSum *)object)->mask);
}

static bool apply_mask_to_sum(Frame *frame, GradientSum *sum) {
  if (!sum->unapplied) return true;
  sum->unapplied = false;
  Gradient so_far = {.value = sum->value.total, .mask = sum->mask.total, .unapplied = true};
  return set_total(&sum->value, apply_mask(frame, &so_far));
}

bool gradient_sum_add(Frame *frame, GradientSum **place, Tensor *value, Gradient gradient) {
  GradientSum *sum = *place;
  if (!sum) {
    if (!(sum = *place = object_new_zeroed(sizeof *sum, destroy_gradient_sum, frame->status))) return false;
    sum->masked = gradient.mask != NULL;
    sum->unapplied = gradient.unapplied;
  } else if (gradient.mask && gradient.mask == sum->mask.total && !sum->mask.waiting && !gradient.spec) {
    // Paths within one branch share its mask.
    sum->unapplied |= gradient.unapplied;
    return add_whole(frame, &sum->value, gradient.value);
  } else {
    if (!apply_mask_to_sum(frame, sum)) return false;
    apply_mask(frame, &gradient);
    sum->masked &= gradient.mask != NULL;
    if (!sum->masked) clear(&sum->mask);
  }
  return add_term(frame, &sum->value, value, gradient.spec, gradient.value) &&
         (!sum->masked || add_term(frame, &sum->mask, value, gradient.spec, gradient.mask));
}

bool gradient_sum_is_masked(const GradientSum *sum) { return sum->masked; }

Gradient gradient_sum_total(Frame *frame, GradientSum *sum) {
  Gradient total = {.value = take_total(frame, &sum->value), .unapplied = sum->unapplied};
  if (sum->masked) total.mask = dense(frame, take_total(frame, &sum->mask));
  return status_ok(frame->status) ? total : (Gradient){0};
}
