#include "autograd/gradient_sum.h"

#include "autograd/gathered_parts.h"
#include "op_functions.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"

// The gradients of parts of one kind. See Gradient.
typedef struct {
  List specs, values;
} Parts;

// Terms that are smaller than the sum, and wait to be added together.
typedef struct {
  Object object;
  Tensor *like;  // has the sum's dtype, shape and device
  Parts views, gathers;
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

static void init_parts(Parts *parts) {
  list_init(&parts->specs);
  list_init(&parts->values);
}

static void release_parts(Parts *parts) {
  list_release(&parts->specs);
  list_release(&parts->values);
}

static void destroy_waiting(Object *object) {
  Waiting *waiting = (Waiting *)object;
  release(waiting->like);
  release_parts(&waiting->views);
  release_parts(&waiting->gathers);
  list_release(&waiting->sparse);
}

static Waiting *waiting_of(Sum *sum, Tensor *like, Status *status) {
  if (sum->waiting || !(sum->waiting = object_new_zeroed(sizeof(Waiting), destroy_waiting, status)))
    return sum->waiting;
  sum->waiting->like = retain(like);
  init_parts(&sum->waiting->views);
  init_parts(&sum->waiting->gathers);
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

static Tensor *with_views(Frame *frame, Tensor *total, bool is_zero, const Parts *views) {
  Tensor **specs = (Tensor **)views->specs.items, **values = (Tensor **)views->values.items;
  int count = views->values.count;
  return count == 1 && is_zero ? op_BasicIndexUpdate(frame, total, specs[0], values[0])
                               : op_BasicIndexAdd(frame, total, specs, count, values, count);
}

static Tensor *with_gathers(Frame *frame, Tensor *total, const Parts *gathers) {
  return add_gathered_parts(frame, total, (Tensor **)gathers->specs.items, (Tensor **)gathers->values.items,
                            gathers->values.count);
}

static bool add_waiting_parts(Frame *frame, Sum *sum) {
  Waiting *waiting = sum->waiting;
  bool has_views = waiting->views.values.count > 0, has_gathers = waiting->gathers.values.count > 0;
  if (!has_views && !has_gathers) return true;
  Tensor *total = sum->total ? dense(frame, sum->total) : constant_like(frame, waiting->like, 0);
  if (has_views) total = with_views(frame, total, !sum->total, &waiting->views);
  if (has_gathers) total = with_gathers(frame, total, &waiting->gathers);
  release_parts(&waiting->views);
  release_parts(&waiting->gathers);
  waiting->part_elements = 0;
  return set_total(sum, fit_gradient(frame, total, waiting->like));
}

// Parts wait until they are as large as the total. So they pay for the pass over it, and hold little more memory.
static bool add_part(Frame *frame, Sum *sum, Tensor *like, const Gradient *gradient, Tensor *part) {
  Waiting *waiting = waiting_of(sum, like, frame->status);
  if (!waiting) return false;
  Parts *parts = gradient->is_gathered ? &waiting->gathers : &waiting->views;
  if (!push(&parts->specs, gradient->spec, frame->status) || !push(&parts->values, part, frame->status)) return false;
  waiting->part_elements += part->size;
  bool waits = waiting->part_elements < like->size && parts->values.count < PT_MAX_LIST_LENGTH / 4;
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

// The term is the gradient's value or its mask.
static bool add_term(Frame *frame, Sum *sum, Tensor *like, const Gradient *gradient, Tensor *term) {
  if (!term) return false;
  if (gradient->spec) return add_part(frame, sum, like, gradient, term);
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
  return add_term(frame, &sum->value, value, &gradient, gradient.value) &&
         (!sum->masked || add_term(frame, &sum->mask, value, &gradient, gradient.mask));
}

bool gradient_sum_is_masked(const GradientSum *sum) { return sum->masked; }

Gradient gradient_sum_total(Frame *frame, GradientSum *sum) {
  Gradient total = {.value = take_total(frame, &sum->value), .unapplied = sum->unapplied};
  if (sum->masked) total.mask = dense(frame, take_total(frame, &sum->mask));
  return status_ok(frame->status) ? total : (Gradient){0};
}
