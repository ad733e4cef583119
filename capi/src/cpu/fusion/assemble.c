// Gives a draft's values their registers, and packs the fusion into one piece of memory.
#include <string.h>

#include "base/memory.h"
#include "cpu/fusion/draft.h"
#include "cpu/fusion/roles.h"

enum {
  TOUCHED_BYTES = 32 * 1024,  // of all that one tile touches
  LEAST_ROW_BYTES = 1024,     // a loop over fewer is mostly overhead, so the tile may rather leave the cache
  // A multiple of these leaves no tail to a chain, to other loops, and to a fold.
  STRIP_ROWS = 256,
  VECTOR_ROWS = 64,
  FOLD_ROWS = 16,
  SEARCHED_REGISTERS = 16,
};

// What an owning value's register is. Values that take turns in one have the same `first`.
typedef struct {
  int last_use;
  int freed_at;  // in the entry of `first`
  int first;     // the first value that it held
  int32_t offset;
} Register;

static size_t aligned(size_t bytes) { return (bytes + MEMORY_ALIGNMENT - 1) & -MEMORY_ALIGNMENT; }

static bool needs_register(const Draft *draft, int value) {
  return value != NO_VALUE && draft->values[value].location.base == BASE_REGISTERS;
}

// Takes the register of the right size that was freed last, since it is the likeliest to be in the cache. A tile
// must have been freed before the op at `start`, for loops and chains may read their operands again after writing.
static int take_register(const Draft *draft, const Register *registers, int owner, int start, int *freed,
                         int *freed_count) {
  for (int i = *freed_count - 1; i >= 0 && i >= *freed_count - SEARCHED_REGISTERS; i--) {
    int first = freed[i];
    if (draft->values[first].row_bytes != draft->values[owner].row_bytes) continue;
    if (registers[first].freed_at >= start && !draft->values[first].is_strip) continue;
    memmove(freed + i, freed + i + 1, (--*freed_count - i) * sizeof *freed);
    return first;
  }
  return owner;
}

static void share_registers(const Draft *draft, Register *registers, int *freed) {
  for (int i = 0; i < draft->value_count; i++) registers[i].first = NO_VALUE;
  for (int i = 0; i < draft->op_count; i++) {
    for (int k = 0; k < OP_VALUES; k++) {
      int value = draft->ops[i].values[k];
      if (needs_register(draft, value)) registers[draft->values[value].owner].last_use = i;
    }
  }
  for (int i = 0, start = 0, freed_count = 0; i < draft->op_count; i++) {
    if (draft->ops[i].op.opcode != TILE_LINK) start = i;
    for (int k = 0; k < OP_VALUES; k++) {
      int value = draft->ops[i].values[k];
      if (!needs_register(draft, value)) continue;
      Register *held = &registers[draft->values[value].owner];
      if (held->first == NO_VALUE)
        held->first = take_register(draft, registers, draft->values[value].owner, start, freed, &freed_count);
      if (held->last_use != i) continue;
      freed[freed_count++] = held->first;
      registers[held->first].freed_at = i;
      held->last_use = -1;
    }
  }
}

static int64_t choose_tile_rows(const Draft *draft, const Register *registers) {
  // A lone chain reads its ports only once, so they need not stay in the cache.
  bool is_lone = draft->op_count - draft->link_count == 1;
  int64_t total = 0, widest = 1;
  for (int i = 0; i < draft->value_count; i++) {
    const Port *port = port_of(draft, i);
    if (registers[i].first == i || (port && (port->period || !is_lone))) total += draft->values[i].row_bytes;
    widest = max_i64(widest, draft->values[i].row_bytes);
  }
  // Prefetched lines need room too.
  int64_t room = draft->outgrows_caches ? TOUCHED_BYTES / 2 : TOUCHED_BYTES;
  int64_t rows = max_i64(room / max_i64(total, widest), divide_up(LEAST_ROW_BYTES, widest));
  int64_t unit = rows > STRIP_ROWS      ? STRIP_ROWS
                 : rows > VECTOR_ROWS   ? VECTOR_ROWS
                 : rows > FOLD_ROWS / 2 ? FOLD_ROWS
                                        : 1;
  return min_i64(draft->rows, (rows + unit / 2) / unit * unit);
}

static Location location_of(const Draft *draft, const Register *registers, int value) {
  if (value == NO_VALUE) return (Location){BASE_REGISTERS, 0};
  Location location = draft->values[value].location;
  if (needs_register(draft, value)) location.offset += registers[registers[draft->values[value].owner].first].offset;
  return location;
}

static void locate_values(const Draft *draft, Register *registers, Fusion *fusion) {
  fusion->is_one_tile = fusion->tile_rows == fusion->rows && !fusion->ending && !fusion->streams;
  for (int i = 0; i < draft->value_count; i++) {
    registers[i].offset = fusion->register_bytes;
    if (registers[i].first != i) continue;
    const TileValue *value = &draft->values[i];
    fusion->register_bytes += value->is_strip ? CHAIN_STRIP_BYTES : aligned(fusion->tile_rows * value->row_bytes);
  }
  for (int i = 0; i < draft->port_count; i++) {
    Port *port = &fusion->ports[i];
    fusion->row_bytes = max_i64(fusion->row_bytes, port->row_step);
    fusion->is_one_tile &= port->span == fusion->rows && !port->period;
    if (!port->period) continue;
    port->stage = fusion->register_bytes;
    int64_t count = fusion->tile_rows * port->width + port->period - 1;
    fusion->register_bytes += aligned(count * draft->layouts[port->layout].item_bytes);
  }
  for (int i = 0, links = 0; i < draft->op_count; i++) {
    TileOp op = draft->ops[i].op;
    op.out = location_of(draft, registers, draft->ops[i].out);
    for (int k = 0; k < ELEMENTWISE_MAX_INPUTS; k++) op.in[k] = location_of(draft, registers, draft->ops[i].in[k]);
    if (op.opcode == TILE_LINK) {
      fusion->links[links++] = (Link){op.link.kind, op.link.moves, op.link.pitch, op.in[0]};
    } else {
      fusion->ops[fusion->op_count++] = op;
    }
  }
}

// Takes `bytes` from the front of `*memory`, with a copy of `contents` unless that is NULL.
static void *carve(char **memory, const void *contents, size_t bytes) {
  char *part = *memory;
  *memory += aligned(bytes);
  return contents ? memcpy(part, contents, bytes) : part;
}

static Fusion *pack(const Draft *draft, const FusionStep *ending, Status *status) {
  size_t code_bytes = (draft->op_count - draft->link_count) * sizeof(TileOp);
  size_t link_bytes = draft->link_count * sizeof(Link), port_bytes = draft->port_count * sizeof(Port);
  size_t layout_bytes = draft->layout_count * sizeof(Layout), ending_bytes = ending ? sizeof(ReducePass) : 0;
  size_t bytes = aligned(sizeof(Fusion)) + aligned(port_bytes) + aligned(code_bytes) + aligned(link_bytes) +
                 aligned(draft->constant_bytes) + aligned(layout_bytes) + ending_bytes;
  char *memory = scratch_array(bytes, 1, status);
  if (!memory) return NULL;
  Fusion *fusion = carve(&memory, &(Fusion){.rows = draft->rows, .row_cost = draft->row_cost}, sizeof(Fusion));
  fusion->streams = draft->outgrows_caches;
  fusion->port_count = draft->port_count;
  fusion->ports = carve(&memory, draft->ports, port_bytes);
  fusion->ops = carve(&memory, NULL, code_bytes);
  fusion->links = carve(&memory, NULL, link_bytes);
  fusion->constants = carve(&memory, draft->constants, draft->constant_bytes);
  fusion->layouts = carve(&memory, draft->layouts, layout_bytes);
  if (!ending) return fusion;
  Role role = role_of(ending);
  fusion->ending = (ReducePass *)memory;
  fusion->ending_block = ending->out.block;
  reduce_prepare(fusion->ending, ending->out.tensor, ending->in[0].tensor, role.axes, role.fold, role.yield);
  return fusion;
}

Fusion *fusion_new(const FusionStep *steps, const int *order, const FusionGroup *group, Status *status) {
  const int *members = order + group->first;
  const FusionStep *last = &steps[members[group->count - 1]];
  const FusionStep *ending = role_of(last).kind == ROLE_FINAL_REDUCTION ? last : NULL;
  Draft draft = {.rows = group->rows, .row_cost = 1, .overwritten = group->overwritten};
  Register *registers = NULL;
  int *freed = NULL;
  Fusion *fusion = NULL;
  if (draft_lower(&draft, steps, members, group->count, ending ? ending->in[0].block : -1, status) &&
      draft_chain(&draft, status) && (registers = scratch_array(draft.value_count, sizeof *registers, status)) &&
      (freed = scratch_array(draft.value_count, sizeof *freed, status)) && (fusion = pack(&draft, ending, status))) {
    share_registers(&draft, registers, freed);
    fusion->tile_rows = choose_tile_rows(&draft, registers);
    locate_values(&draft, registers, fusion);
  }
  scratch_free(freed);
  scratch_free(registers);
  draft_free(&draft);
  return fusion;
}

void fusion_free(Fusion *fusion) { scratch_free(fusion); }

int *fusion_block(Fusion *fusion, int index) {
  if (index < fusion->port_count) return &fusion->ports[index].block;
  return fusion->ending && index == fusion->port_count ? &fusion->ending_block : NULL;
}
