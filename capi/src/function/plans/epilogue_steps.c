// Hands the element-wise steps that follow a product or a convolution to its kernel, which then runs in the place of
// the last of them. Only that one's result may be needed elsewhere, since all are computed in the same memory.
#include <math.h>

#include "cpu/fusion/roles.h"
#include "function/constants.h"
#include "function/plans/fused_steps.h"
#include "function/plans/step_epilogue.h"

enum {
  MOST_MEMBERS = 24,
  FURTHEST = 96,        // steps after the kernel, which keeps the time linear
  FEWEST_BYTES = 4096,  // up to here, a fusion of its own starts sooner
};

typedef struct {
  Plan *plan;
  int *reads;  // of each block
} Pass;

// The kernel, and then the steps that could follow it.
typedef struct {
  int count;
  int indices[MOST_MEMBERS], reads_left[MOST_MEMBERS];
  FusionStep steps[MOST_MEMBERS];
  FusionOperand operands[MOST_MEMBERS][1 + ELEMENTWISE_MAX_INPUTS];
} Members;

static int member_writing(const Members *members, int block) {
  for (int i = 0; i < members->count; i++) {
    if (members->steps[i].out.block == block) return i;
  }
  return -1;
}

static bool is_laid_out_as(const FusionOperand *operand, const Tensor *result) {
  return operand->tensor->dense && operand->tensor->size == result->size;
}

static bool describe_member(const Pass *pass, Members *members, int index) {
  const PlanStep *step = &pass->plan->steps.items[index];
  if (members->count == MOST_MEMBERS || operand_count(step) > COUNT_OF(members->operands[0])) return false;
  FusionOperand *operands = members->operands[members->count];
  for (int i = 0; i < operand_count(step); i++)
    operands[i] = fusion_operand(pass->plan, &operands_of(pass->plan, step)[i]);
  FusionStep *described = &members->steps[members->count];
  *described = fusion_step(step, operands);
  if (!described->op) return false;
  members->indices[members->count] = index;
  members->reads_left[members->count] = pass->reads[described->out.block];
  return true;
}

// A member takes each element of the others' results to the same position in its own.
static bool add_member(const Pass *pass, Members *members, int index) {
  if (!describe_member(pass, members, index)) return false;
  const FusionStep *step = &members->steps[members->count];
  const Tensor *result = members->steps[0].out.tensor;
  Role role = role_of(step);
  if (role.kind != ROLE_MAP || step->out.tensor->size != result->size) return false;
  for (int i = 0; i < step->input_count; i++) {
    int writer = member_writing(members, step->in[i].block);
    if (writer < 0) continue;
    if (i >= role.arity || !is_laid_out_as(&step->in[i], result)) return false;
    members->reads_left[writer]--;
  }
  members->count++;
  return true;
}

static bool reads_member(const Plan *plan, const PlanStep *step, const Members *members) {
  for (int i = 0; i < step->instruction.input_count; i++) {
    if (member_writing(members, operands_of(plan, step)[i].block) >= 0) return true;
  }
  return false;
}

// Leaves the longest list that ends in float32, and whose other results no other step reads.
static void find_members(const Pass *pass, Members *members) {
  const Plan *plan = pass->plan;
  int complete = 1, end = min_i64(members->indices[0] + FURTHEST, plan->steps.count);
  for (int index = members->indices[0] + 1; index < end; index++) {
    const PlanStep *step = &plan->steps.items[index];
    if (may_write(step)) break;
    if (!reads_member(plan, step, members)) continue;
    if (!add_member(pass, members, index)) break;
    int last = members->count - 1, unread = 0;
    for (int i = 0; i < last; i++) unread += members->reads_left[i];
    if (unread == 0 && members->steps[last].out.tensor->dtype == TF_FLOAT) complete = members->count;
  }
  members->count = complete;
}

static bool is_per_column(const FusionOperand *operand, const Tensor *like, int64_t width) {
  Layout layout;
  return layout_of(&layout, operand->tensor, like) && layout.rank == 2 && layout.dims[0].length == width &&
         layout.dims[0].step == sizeof(float) && layout.dims[1].step == 0;
}

static bool computes(const FusionStep *step, Variant variant) {
  return role_of(step).map.loop == element_loops()->ops[variant][TF_FLOAT];
}

// Puts member i in the Finish if it has a place there. `listed` is where its first operand from elsewhere is listed.
static bool add_to_finish(const Pass *pass, const Members *members, int i, int listed, StepEpilogue *epilogue) {
  const FusionStep *step = &members->steps[i];
  const Tensor *result = members->steps[0].out.tensor;
  int previous = members->steps[i - 1].out.block;
  if (pass->reads[previous] > 1 || epilogue->ceiling != 0) return false;
  if (computes(step, VARIANT_relu) || computes(step, VARIANT_relu6)) {
    epilogue->ceiling = computes(step, VARIANT_relu) ? INFINITY : 6;
    return true;
  }
  bool adds = computes(step, VARIANT_add);
  if (!(adds || computes(step, VARIANT_mul)) || epilogue->addend != NO_OPERAND) return false;
  const FusionOperand *other = &step->in[step->in[0].block == previous];
  bool has_bias = epilogue->bias != NO_OPERAND || epilogue->kernel_inputs > 2;
  bool fits_columns = !has_bias && is_per_column(other, step->out.tensor, result->shape[result->rank - 1]);
  int *place = fits_columns                            ? (adds ? &epilogue->bias : &epilogue->scale)
               : adds && is_laid_out_as(other, result) ? &epilogue->addend
                                                       : NULL;
  if (!place || *place != NO_OPERAND) return false;
  *place = listed;
  return true;
}

static bool list_operand(Plan *plan, Operand operand, Status *status) {
  Operand *listed = ARRAY_APPEND(&plan->operands, 1, status);
  if (listed) *listed = (Operand){operand.block, operand.offset, retain(operand.layout)};
  return listed;
}

// Lists the new step's operands, and returns how many members the kernel and the Finish account for.
static int list_operands(const Pass *pass, const Members *members, PlanStep *merged, Status *status) {
  Plan *plan = pass->plan;
  int first = merged->instruction.first_operand = plan->operands.count, finished = 1;
  for (int i = 0; i < members->count; i++) {
    const PlanStep *step = &plan->steps.items[members->indices[i]];
    if (i == finished) finished += add_to_finish(pass, members, i, plan->operands.count - first, merged->epilogue);
    for (int k = 0; k < step->instruction.input_count; k++) {
      Operand operand = operands_of(plan, step)[k];
      if (member_writing(members, operand.block) < 0) list_operand(plan, operand, status);
    }
  }
  merged->instruction.input_count = plan->operands.count - first;
  Operand out = {members->steps[members->count - 1].out.block, 0, (Tensor *)members->steps[0].out.tensor};
  if (same_layout(out.layout, plan->blocks.items[out.block].layout)) out.layout = plan->blocks.items[out.block].layout;
  list_operand(plan, out, status);
  return finished;
}

// As in fuse_steps, the fusion is left with positions among the step's operands in place of numbers of blocks.
static void fuse_rest(const Plan *plan, Members *members, int finished, PlanStep *merged, Status *status) {
  int order[MOST_MEMBERS];
  for (int i = 0; i < members->count; i++) order[i] = i;
  FusionStep *last = &members->steps[members->count - 1];
  last->is_kept = true;
  FusionGroup all = {.first = 1, members->count - 1};
  FusionGroup rest = {finished, members->count - finished, last->out.tensor->size, &members->steps[finished - 1].out};
  merged->fused_ops = name_fused_ops(members->steps, order, &all, status);
  if (rest.count > 0) merged->fusion = fusion_new(members->steps, order, &rest, status);
  const Operand *operands = operands_of(plan, merged);
  for (int i = 0, *block; merged->fusion && (block = fusion_block(merged->fusion, i)); i++) {
    int position = 0;
    while (position < merged->instruction.input_count && operands[position].block != *block) position++;
    *block = position;
  }
}

// The steps that it replaces are left empty.
static bool merge(const Pass *pass, Members *members, Status *status) {
  PlanStep *steps = pass->plan->steps.items, *kernel = &steps[members->indices[0]], merged = *kernel;
  if (!(merged.epilogue = scratch_array(1, sizeof(StepEpilogue), status))) return false;
  *merged.epilogue = empty_epilogue(kernel);
  int finished = list_operands(pass, members, &merged, status);
  if (status_ok(status)) fuse_rest(pass->plan, members, finished, &merged, status);
  for (int i = 0; i < members->count; i++) {
    if (i > 0) step_discard(&steps[members->indices[i]]);
    steps[members->indices[i]] = (PlanStep){.kind = STEP_KERNEL};
  }
  steps[members->indices[members->count - 1]] = merged;
  return status_ok(status);
}

static bool takes_epilogue(const Plan *plan, const PlanStep *step) {
  if (!packer_of(step) || step->epilogue) return false;
  const Tensor *result = operands_of(plan, step)[step->instruction.input_count].layout;
  return result->dtype == TF_FLOAT && tensor_bytes(result) > FEWEST_BYTES;
}

bool add_epilogues(Plan *plan, Status *status) {
  Pass pass = {plan, count_reads(plan, status)};
  for (int index = 0; index < plan->steps.count && status_ok(status); index++) {
    Members members;
    members.count = 0;
    if (!takes_epilogue(plan, &plan->steps.items[index]) || !describe_member(&pass, &members, index)) continue;
    members.count = 1;
    find_members(&pass, &members);
    if (members.count > 1) merge(&pass, &members, status);
  }
  drop_empty_steps(plan);
  scratch_free(pass.reads);
  return status_ok(status);
}
