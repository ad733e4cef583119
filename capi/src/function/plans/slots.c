// Threads share out a result from its start to its end, and writing a line that another core holds costs several times
// as much as writing one's own. So, where it takes little more memory, the arena is cut into slots, and each block lies
// in the middle of one. Blocks of any size then leave each half of a slot to the same half of the threads.
#include "function/plans/plan.h"

enum {
  MOST_SLOTS = 64,
  SHARED_BYTES = 8 << 10,  // a smaller block is one thread's work, and should not keep a large slot from being used
  SPARE_BYTES = 1 << 20,   // the arena may grow by half, and this
};

typedef struct {
  int64_t bytes, offset;
  int last_use;
} Slot;

typedef struct {
  Slot items[MOST_SLOTS];
  int count;
} Slots;

// The smallest free slot that is large enough; or else the largest, which grows. -1 if there are too many.
static int take_slot(Slots *slots, const Block *block, int step) {
  int64_t bytes = padded_bytes(block);
  Slot *best = NULL;
  for (Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
    if (slot->last_use >= step || (slot->bytes < SHARED_BYTES) != (bytes < SHARED_BYTES)) continue;
    if (!best || (best->bytes < bytes ? slot->bytes > best->bytes : slot->bytes >= bytes && slot->bytes < best->bytes))
      best = slot;
  }
  if (!best && slots->count == MOST_SLOTS) return -1;
  if (!best) best = &slots->items[slots->count++];
  *best = (Slot){max_i64(best->bytes, bytes), 0, block->last_use};
  return best - slots->items;
}

static bool fill_slots(const Plan *plan, Slots *slots, int *slot_of) {
  FOR_EACH(step, &plan->steps) {
    for (int i = step->instruction.input_count; step->kind != STEP_SPARE && i < operand_count(step); i++) {
      int index = operands_of(plan, step)[i].block;
      const Block *block = &plan->blocks.items[index];
      if (block->kind == BLOCK_ARENA && (slot_of[index] = take_slot(slots, block, step - plan->steps.items)) < 0)
        return false;
    }
  }
  return true;
}

void center_blocks(Plan *plan, int *slot_of) {
  Slots slots = {0};
  memset(slot_of, -1, plan->blocks.count * sizeof *slot_of);
  if (plan->arena_bytes < SHARED_BYTES || !fill_slots(plan, &slots, slot_of)) return;
  int64_t total = 0;
  for (int i = 0; i < slots.count; total += slots.items[i++].bytes) slots.items[i].offset = total;
  if (total > plan->arena_bytes + plan->arena_bytes / 2 + SPARE_BYTES) return;
  plan->arena_bytes = total;
  for (int i = 0; i < plan->blocks.count; i++) {
    if (slot_of[i] < 0) continue;
    const Slot *slot = &slots.items[slot_of[i]];
    Block *block = &plan->blocks.items[i];
    block->offset = slot->offset + ((slot->bytes - padded_bytes(block)) / 2 & -MEMORY_ALIGNMENT);
  }
}
