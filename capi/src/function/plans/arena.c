// Gives each block that only kernels use an offset in one arena, which blocks share when their lifetimes allow.
#include "function/plans/plan.h"

// Looking at no more gaps than this keeps the time linear.
enum { MAX_GAPS = 64 };

typedef struct {
  int64_t offset, bytes;
} Gap;

typedef struct {
  Gap gaps[MAX_GAPS];
  int gap_count;
  int64_t end;
} Arena;

static Gap remove_gap(Arena *arena, int index) {
  Gap gap = arena->gaps[index];
  arena->gaps[index] = arena->gaps[--arena->gap_count];
  return gap;
}

static void give_back(Arena *arena, Gap freed) {
  for (int i = arena->gap_count - 1; i >= 0; i--) {
    Gap *gap = &arena->gaps[i];
    if (gap->offset + gap->bytes != freed.offset && freed.offset + freed.bytes != gap->offset) continue;
    freed = (Gap){min_i64(gap->offset, freed.offset), gap->bytes + freed.bytes};
    remove_gap(arena, i);
  }
  int index = arena->gap_count < MAX_GAPS ? arena->gap_count++ : -1;
  for (int i = 0; index < 0 && i < MAX_GAPS; i++) {
    if (arena->gaps[i].bytes < freed.bytes) index = i;
  }
  if (index >= 0) arena->gaps[index] = freed;
}

// The smallest gap that is large enough; or else the end, with any gap that is there.
static int64_t take(Arena *arena, int64_t bytes) {
  int best = -1, last = -1;
  for (int i = 0; i < arena->gap_count; i++) {
    const Gap *gap = &arena->gaps[i];
    if (gap->bytes >= bytes && (best < 0 || gap->bytes < arena->gaps[best].bytes)) best = i;
    if (gap->offset + gap->bytes == arena->end) last = i;
  }
  Gap gap = best >= 0 || last >= 0 ? remove_gap(arena, best >= 0 ? best : last) : (Gap){arena->end, 0};
  if (gap.bytes > bytes) give_back(arena, (Gap){gap.offset + bytes, gap.bytes - bytes});
  arena->end = max_i64(arena->end, gap.offset + bytes);
  return gap.offset;
}

// What an instruction or the caller gets may outlive the run, and strings need their own buffer to free them.
static void find_lifetimes(Plan *plan) {
  Block *blocks = plan->blocks.items;
  FOR_EACH(step, &plan->steps) {
    for (int i = 0; i < operand_count(step); i++) {
      Block *block = &blocks[operands_of(plan, step)[i].block];
      if (block->kind != BLOCK_CONSTANT && block->kind != BLOCK_PARAMETER) block->last_use = step - plan->steps.items;
      if (block->kind == BLOCK_ARENA && (step->kind == STEP_INSTRUCTION || block->layout->dtype == TF_STRING)) {
        block->kind = BLOCK_HEAP;
      }
    }
  }
  FOR_EACH(result, &plan->results) {
    blocks[result->block].last_use = NEVER;
    if (blocks[result->block].kind == BLOCK_ARENA) blocks[result->block].kind = BLOCK_HEAP;
  }
}

static void assign_offsets(Plan *plan, int *is_placed) {
  Arena arena = {0};
  memset(is_placed, 0, plan->blocks.count * sizeof *is_placed);
  FOR_EACH(step, &plan->steps) {
    if (step->kind == STEP_SPARE) continue;
    const Operand *operands = operands_of(plan, step);
    for (int i = step->instruction.input_count; i < operand_count(step); i++) {
      Block *block = &plan->blocks.items[operands[i].block];
      if ((is_placed[operands[i].block] = block->kind == BLOCK_ARENA))
        block->offset = take(&arena, padded_bytes(block));
    }
    for (int i = 0; i < operand_count(step); i++) {
      const Block *block = &plan->blocks.items[operands[i].block];
      if (!is_placed[operands[i].block] || block->last_use != step - plan->steps.items) continue;
      is_placed[operands[i].block] = false;
      give_back(&arena, (Gap){block->offset, padded_bytes(block)});
    }
  }
  plan->arena_bytes = arena.end;
}

bool place_blocks(Plan *plan, Status *status) {
  int *is_placed = scratch_array(plan->blocks.count, sizeof *is_placed, status);
  if (!is_placed) return false;
  find_lifetimes(plan);
  assign_offsets(plan, is_placed);
  center_blocks(plan, is_placed);
  scratch_free(is_placed);
  return true;
}
