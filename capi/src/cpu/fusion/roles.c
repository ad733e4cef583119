#include "cpu/fusion/roles.h"

#include "cpu/reductions/reduce_pass.h"
#include "ops.h"
#include "ops/arrays/copies.h"
#include "ops/math/reductions.h"

static const struct {
  bool (*kernel)(Call *call);
  Fold fold;
  Yield yield;
} reductions[] = {
    {sum_kernel, FOLD_SUM, YIELD_TOTAL},     {mean_kernel, FOLD_SUM, YIELD_MEAN},
    {max_kernel, FOLD_MAX, YIELD_TOTAL},     {min_kernel, FOLD_MIN, YIELD_TOTAL},
    {prod_kernel, FOLD_PROD, YIELD_TOTAL},   {arg_max_kernel, FOLD_MAX, YIELD_INDEX},
    {arg_min_kernel, FOLD_MIN, YIELD_INDEX},
};

static bool is_plain(const Tensor *x) { return x->dtype != TF_STRING && !dtype_is_opaque(x->dtype); }

static bool reduces_last_axes(const Tensor *x, uint32_t axes) {
  bool has_begun = false;
  for (int axis = 0; axis < x->rank; axis++) {
    if (x->shape[axis] == 1) continue;
    if (has_begun && !(axes >> axis & 1)) return false;
    has_begun = axes >> axis & 1;
  }
  return true;
}

// The reducer's order follows the layout, and a fusion's values are dense. That of a complex product also follows how
// many rows are read at a time.
static void find_reduction(Role *role, const FusionStep *step) {
  const Tensor *x = step->in[0].tensor;
  if (!x->dense || x->size == 0 || (step->op->kernel == prod_kernel && dtype_is_complex(x->dtype))) return;
  for (int i = 0; i < COUNT_OF(reductions); i++) {
    if (step->op->kernel != reductions[i].kernel) continue;
    role->fold = reductions[i].fold;
    role->yield = reductions[i].yield;
    role->axes = ((const ReductionPlan *)step->plan)->axes;
    role->arity = 1;
    bool widens;
    const FoldLoops *loops = fold_loops(role->fold, x->dtype, &widens);
    role->bytes = x->size * dtype_size(widens ? loops->total : x->dtype);
    bool is_short = role->bytes / role->rows <= FOLD_ROW_BYTES;
    role->kind = is_short && reduces_last_axes(x, role->axes) ? ROLE_ROW_REDUCTION : ROLE_FINAL_REDUCTION;
  }
}

static void find_kind(Role *role, const FusionStep *step) {
  const OpDef *op = step->op;
  const FusionOperand *last = &step->in[step->input_count - 1];
  const Tensor *first = step->in[0].tensor, *out = step->out.tensor;
  if (!is_plain(first) || !is_plain(out)) return;
  if (op->kernel == reshape_copy_kernel) {
    role->kind = ROLE_MAP;
    role->arity = 1;
  } else if (op->kernel == join_kernel) {
    const JoinPlan *plan = step->plan;
    role->kind = plan->count <= ROLE_MAX_INPUTS ? ROLE_JOIN : ROLE_NONE;
    role->arity = plan->count;
    role->rows = dims_product(out->shape, 0, plan->axis);
  } else if (foresee_elementwise(op, first, last->tensor, last->is_known, out, &role->map)) {
    role->kind = ROLE_MAP;
    role->arity = role->map.arity;
    role->bytes = max_i64(role->bytes, out->size * max_i64(dtype_size(first->dtype), role->map.widens ? 4 : 1));
  } else {
    find_reduction(role, step);
  }
}

Role role_of(const FusionStep *step) {
  if (!step->op || step->input_count == 0 || step->out.tensor->size == 0) return (Role){ROLE_NONE};
  Role role = {.rows = step->out.tensor->size, .bytes = tensor_bytes(step->out.tensor)};
  find_kind(&role, step);
  if (role.kind == ROLE_JOIN && role.bytes / role.rows > FOLD_ROW_BYTES) role.kind = ROLE_NONE;
  for (int i = 0; role.kind != ROLE_NONE && i < role.arity; i++) {
    const Tensor *x = step->in[i].tensor, *like = read_as(step, &role, i);
    Layout layout;
    if (is_transposed(x) || (like->rank > LAYOUT_MAX_RANK && !layout_of(&layout, x, like))) role.kind = ROLE_NONE;
  }
  return role;
}
