// A step that can be fused waits in an open group, which it shares with the waiting steps that it reads. A group
// closes, and takes its place in the order, when a step that cannot join it needs one of its results. So open groups
// never read each other, and no order of closing them is wrong.
#include "base/memory.h"
#include "cpu/fusion/roles.h"

enum {
  SHARED_ROW_BYTES = 4096,  // rows grow no wider than this so that two groups can merge
  MAX_OPERANDS = 8192,      // bounds the memory that a fusion works in
  SMALL_BYTES = 4096,       // up to here, even a single step starts sooner as a fusion
  NO_STEP = -1,
};

typedef struct {
  int64_t rows, bytes;  // as in a Role
  int operands;
} Extent;

// A group is a tree of steps, whose root is its latest step and speaks for it.
typedef struct {
  int parent;
  int first, next;  // list the group's steps in order
  bool is_open;
  Extent extent;
} Member;

typedef struct {
  FusionStep *steps;
  Member *members;
  int *writers;  // the step that writes each block, if it can be fused
  int *order;
  FusionGroup *groups;
  int ordered, group_count;
} Grouping;

static int64_t common_divisor(int64_t a, int64_t b) { return b == 0 || a == b ? a : common_divisor(b, a % b); }

static int root_of(Member *members, int step) {
  while (members[step].parent != step) step = members[step].parent = members[members[step].parent].parent;
  return step;
}

static int group_writing(const Grouping *grouping, const FusionOperand *operand) {
  int writer = grouping->writers[operand->block];
  return writer == NO_STEP ? NO_STEP : root_of(grouping->members, writer);
}

static void close_group(Grouping *grouping, int root) {
  Member *member = &grouping->members[root];
  if (!member->is_open) return;
  member->is_open = false;
  FusionGroup *group = &grouping->groups[grouping->group_count++];
  *group = (FusionGroup){.first = grouping->ordered, .rows = member->extent.rows};
  for (int step = member->first; step != NO_STEP; step = grouping->members[step].next, group->count++) {
    grouping->order[grouping->ordered++] = step;
  }
  if (group->count == 1 && member->extent.bytes > SMALL_BYTES) group->rows = 0;
}

// The most rows that let a step read all that it needs from a group, tile by tile.
static int64_t rows_between(const Grouping *grouping, int root, const FusionStep *step, const Role *role) {
  int64_t rows = grouping->members[root].extent.rows;
  for (int i = 0; i < role->arity; i++) {
    const FusionOperand *operand = &step->in[i];
    if (group_writing(grouping, operand) != root) continue;
    const Tensor *written = grouping->steps[grouping->writers[operand->block]].out.tensor;
    Layout layout;
    layout_of(&layout, operand->tensor, read_as(step, role, i));
    rows = common_divisor(rows, layout_rows(&layout, operand->offset, tensor_bytes(written)));
  }
  return rows;
}

static void try_to_merge(Grouping *grouping, int root, int index, const Role *role) {
  Member *earlier = &grouping->members[root], *later = &grouping->members[index];
  const FusionStep *step = &grouping->steps[index];
  Extent a = earlier->extent, b = later->extent;
  Extent both = {rows_between(grouping, root, step, role), max_i64(a.bytes, b.bytes), a.operands + b.operands};
  if (role->kind == ROLE_FINAL_REDUCTION) {
    // The reducer may ask for any range of elements.
    if (both.rows != step->in[0].tensor->size) return;
  } else {
    both.rows = common_divisor(both.rows, b.rows);
    int64_t widest = max_i64(SHARED_ROW_BYTES, max_i64(a.bytes / a.rows, b.bytes / b.rows));
    if (both.bytes / both.rows > widest || both.operands > MAX_OPERANDS) return;
  }
  earlier->parent = index;
  earlier->is_open = false;
  earlier->next = later->first;
  later->first = earlier->first;
  later->extent = both;
}

static void add_step(Grouping *grouping, int index) {
  const FusionStep *step = &grouping->steps[index];
  Role role = step->is_barrier ? (Role){ROLE_NONE} : role_of(step);
  bool waits = role.kind != ROLE_NONE && role.kind != ROLE_FINAL_REDUCTION;
  grouping->members[index] = (Member){index, index, NO_STEP, true, {waits ? role.rows : 0, role.bytes, role.arity}};
  for (int i = 0; i < step->input_count; i++) {
    int root = group_writing(grouping, &step->in[i]);
    if (root == NO_STEP || root == index) continue;
    bool may_merge = role.kind != ROLE_NONE && i < role.arity && grouping->members[root].is_open;
    if (may_merge) try_to_merge(grouping, root, index, &role);
    if (grouping->members[root].parent == index) continue;
    close_group(grouping, root);
    grouping->steps[grouping->writers[step->in[i].block]].is_kept = true;
  }
  if (role.kind != ROLE_NONE) grouping->writers[step->out.block] = index;
  if (waits) return;
  close_group(grouping, index);
  grouping->steps[index].is_kept = true;
}

int fusion_group(FusionStep *steps, int count, int block_count, int *order, FusionGroup *groups, Status *status) {
  Grouping grouping = {.steps = steps, .order = order, .groups = groups};
  grouping.members = scratch_array(count, sizeof(Member), status);
  grouping.writers = grouping.members ? scratch_array(block_count, sizeof(int), status) : NULL;
  bool ok = grouping.writers;
  for (int i = 0; ok && i < block_count; i++) grouping.writers[i] = NO_STEP;
  for (int index = 0, settled = 0; ok && index <= count; index++) {
    while ((index == count || steps[index].is_barrier) && settled < index) close_group(&grouping, settled++);
    if (index < count) add_step(&grouping, index);
  }
  scratch_free(grouping.members);
  scratch_free(grouping.writers);
  return ok ? grouping.group_count : -1;
}
