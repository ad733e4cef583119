// Turns each step into the ops that do what its kernel would.
#include "base/containers/id_map.h"
#include "base/memory.h"
#include "cpu/copy.h"
#include "cpu/fusion/draft.h"
#include "cpu/fusion/roles.h"

// In elements. Shorter runs and repetitions are gathered for each tile, since ending the tile at each would cost more.
enum { LONG_RUN = 256, LONG_REPETITION = 2048, SHORT_PERIOD = 512 };
// Shorter runs of one number are repeated too, since a chain starts anew for each.
enum { LONG_SPREAD = 64 };
// A known number is repeated ahead of time if that takes no more than this.
enum { CONSTANT_BYTES = 256 };
// How many plain loops a costly one is worth, and how many bytes it takes to end the fold of one run.
enum { COSTLY = 6, FOLD_ROW_COST = 256 };

// Two operands with the same source have the same elements. It has no padding.
typedef struct {
  int64_t block, offset;  // for a known number, -1 and nothing
  char number[MAX_ITEM_BYTES];
  Layout layout;
} Source;

typedef struct {
  Source source;
  int value;
} Read;

typedef struct {
  Draft *draft;
  Status *status;
  IdMap results;  // a TileValue for each block that the group writes, by its number plus one
  IdMap by_hash;  // a Read for each Source
  Read *reads;
  int read_count;
} Lowering;

static int add_value(Draft *draft, Place place, int64_t row_bytes) {
  int value = draft->value_count++;
  draft->values[value] = (TileValue){place, value, row_bytes, .widened = NO_VALUE};
  return value;
}

static int add_register(Draft *draft, int64_t row_bytes) {
  return add_value(draft, (Place){BASE_REGISTERS, 0}, row_bytes);
}

// Another value in the same tile, `offset` bytes on.
static int add_part(Draft *draft, int whole, int64_t offset, int64_t row_bytes) {
  Place place = draft->values[whole].place;
  int part = add_value(draft, (Place){place.base, place.offset + offset}, row_bytes);
  draft->values[part].owner = draft->values[whole].owner;
  return part;
}

static int add_layout(Draft *draft, const Layout *layout) {
  draft->layouts[draft->layout_count] = *layout;
  return draft->layout_count++;
}

static int add_port(Draft *draft, Port port) {
  draft->ports[draft->port_count] = port;
  return add_value(draft, (Place){BASE_FIRST_PORT + draft->port_count++, 0}, port.row_bytes);
}

static int emit(Draft *draft, TileOp op, int out, int x, int y, int z) {
  draft->ops[draft->op_count++] = (DraftOp){op, .values = {out, x, y, z}};
  draft->row_cost += draft->values[out].row_bytes;
  return out;
}

static int emit_unary(Draft *draft, TileOp op, int out, int x) { return emit(draft, op, out, x, NO_VALUE, NO_VALUE); }

static int emit_conversion(Draft *draft, ConvertLoop loop, int64_t width, int out, int x) {
  return emit_unary(draft, (TileOp){DO_CONVERT, width, .convert = loop}, out, x);
}

static int emit_gather(Draft *draft, Opcode opcode, const Layout *layout, int64_t width, int x) {
  TileOp gather = {opcode, width, .layout = add_layout(draft, layout)};
  return emit_unary(draft, gather, add_register(draft, width * layout->item_bytes), x);
}

// Copies `runs` equal parts of each row of `x` to places `spacing` bytes apart.
static void emit_scatter(Draft *draft, int out, int x, int64_t runs, int64_t length, int item_bytes, int64_t spacing) {
  emit_unary(draft, (TileOp){DO_SCATTER, runs, .runs = {length, item_bytes, .spacing = spacing}}, out, x);
}

static void emit_copy(Draft *draft, int out, int x, int64_t width, int item_bytes) {
  emit_unary(draft, (TileOp){DO_COPY, .width = width * item_bytes}, out, x);
}

static int read_block(Draft *draft, const FusionOperand *operand, const Layout *layout, int64_t width) {
  int64_t size = width * draft->rows;
  Port port = {operand->block, .offset = operand->offset, .span = draft->rows, .width = width};
  port.row_bytes = width * layout->item_bytes;
  if (layout_is_dense(layout)) return add_port(draft, port);

  port.layout = add_layout(draft, layout);
  Dimension inner = layout->dims[0], outer = layout->dims[1];
  int64_t period = inner.step == 0 ? 1 : inner.length;
  int64_t repetition = inner.step == 0 ? inner.length : outer.step == 0 ? inner.length * outer.length : 1;
  bool repeats = repetition > period && period <= max_i64(width, SHORT_PERIOD) && repetition % width == 0;
  if (repeats && repetition >= (repetition == size ? LONG_RUN : LONG_REPETITION)) {
    port.span = repetition / width;
    port.period = period;
    if (width % period == 0) port.row_bytes = 0;
    return add_port(draft, port);
  }
  if (inner.step == layout->item_bytes && inner.length >= LONG_RUN && inner.length % width == 0) {
    port.span = inner.length / width;
    return add_port(draft, port);
  }
  port.row_bytes = 0;
  return emit_gather(draft, DO_LOAD, layout, width, add_port(draft, port));
}

static int read_result(Draft *draft, int result, int64_t offset, const Layout *layout, int64_t width) {
  int64_t row_bytes = width * layout->item_bytes;
  if (layout_is_dense(layout) && row_bytes == draft->values[result].row_bytes) return result;
  int part = add_part(draft, result, offset, row_bytes);
  return layout_is_dense(layout) ? part : emit_gather(draft, DO_GATHER, layout, width, part);
}

static int read_number(Draft *draft, const char *number, int item_bytes, int64_t size) {
  int alignment = size == 1 ? item_bytes : MEMORY_ALIGNMENT;
  int offset = divide_up(draft->constant_bytes, alignment) * alignment;
  copy_block(draft->constants + offset, (Steps){0, item_bytes}, number, (Steps){0, 0}, 1, size, item_bytes);
  draft->constant_bytes = offset + size * item_bytes;
  return add_value(draft, (Place){BASE_CONSTANTS, offset}, 0);
}

static uint64_t hash_of(const Source *source) {
  uint64_t words[sizeof *source / sizeof(uint64_t)], hash = 0;
  memcpy(words, source, sizeof words);
  for (int i = 0; i < COUNT_OF(words); i++) hash = ((hash << 23 | hash >> 41) ^ words[i]) * 0x9e3779b97f4a7c15;
  return hash | 1;
}

// The elements that `layout` picks from an operand, made adjacent. NO_VALUE if memory runs out.
static int read_operand(Lowering *lowering, const FusionOperand *operand, const Layout *layout) {
  Draft *draft = lowering->draft;
  Read *read = &lowering->reads[lowering->read_count++];
  Source *source = &read->source;
  *source = (Source){operand->block, operand->offset, .layout = *layout};
  bool is_number = operand->is_known && layout->rank <= 1 && layout->dims[0].step == 0;
  if (is_number) {
    source->block = source->offset = -1;
    memcpy(source->number, operand->tensor->data, layout->item_bytes);
  }

  Read **earlier = (Read **)id_map_insert(&lowering->by_hash, hash_of(source), lowering->status);
  if (!earlier) return NO_VALUE;
  if (*earlier && memcmp(&(*earlier)->source, source, sizeof *source) == 0) return (*earlier)->value;
  *earlier = read;

  // A single element in several rows has a width of 0, and stays where it is.
  int64_t size = layout_size(layout), width = size / draft->rows;
  TileValue **result = (TileValue **)id_map_find(&lowering->results, operand->block + 1);
  if (result) return read->value = read_result(draft, *result - draft->values, operand->offset, layout, width);
  if (is_number && size * layout->item_bytes <= CONSTANT_BYTES) {
    return read->value = read_number(draft, source->number, layout->item_bytes, size);
  }
  return read->value = read_block(draft, operand, layout, width);
}

static int read_input(Lowering *lowering, const FusionStep *step, const Role *role, int index) {
  Layout layout;
  layout_of(&layout, step->in[index].tensor, read_as(step, role, index));
  return read_operand(lowering, &step->in[index], &layout);
}

// A chain reads an operand that is the same along the innermost dimension without repeating it.
static bool lower_arithmetic(Lowering *lowering, const FusionStep *step, const Role *role, const Arithmetic *arithmetic,
                             int out) {
  Draft *draft = lowering->draft;
  const Tensor *result = step->out.tensor;
  DraftOp op = {{DO_CHAIN, result->size / draft->rows, .chain = {chain_loops()->by_dtype[result->dtype], 0, 0}},
                .values = {out, NO_VALUE, NO_VALUE, NO_VALUE},
                arithmetic};
  for (int i = 0; i < role->arity; i++) {
    Layout layout;
    layout_of(&layout, step->in[i].tensor, read_as(step, role, i));
    Dimension inner = layout.dims[0];
    bool is_run = inner.length >= LONG_SPREAD && op.op.width % inner.length == 0 && !op.op.chain.length;
    if (inner.step == 0 && (layout.rank == 1 || is_run)) {
      op.spreads[i] = layout.rank == 1 ? SPREAD_OVER_ALL : SPREAD_OVER_RUN;
      if (layout.rank > 1) op.op.chain.length = inner.length;
      layout_drop_innermost(&layout);
    }
    if ((op.in[i] = read_operand(lowering, &step->in[i], &layout)) == NO_VALUE) return false;
  }
  draft->ops[draft->op_count++] = op;
  draft->row_cost += draft->values[out].row_bytes / 2;
  return true;
}

static int widened(Draft *draft, int x, DType dtype, int64_t width) {
  TileValue *value = &draft->values[x];
  if (value->widened == NO_VALUE || value->widened_from != dtype) {
    int wide = add_register(draft, width * dtype_size(dtype_wide(dtype)));
    value->widened = emit_conversion(draft, widen_table()->widen[dtype], width, wide, x);
    value->widened_from = dtype;
  }
  return value->widened;
}

static void lower_map(Draft *draft, const FusionStep *step, const Elementwise *map, int out, const int *inputs) {
  DType dtype = step->out.tensor->dtype;
  int64_t width = step->out.tensor->size / draft->rows;
  if (!map->loop) return emit_copy(draft, out, inputs[0], width, dtype_size(dtype));
  int in[] = {NO_VALUE, NO_VALUE, NO_VALUE};
  for (int i = 0; i < map->arity; i++) {
    DType from = step->in[i].tensor->dtype;
    in[i] = map->widens && dtype_is_half(from) ? widened(draft, inputs[i], from, width) : inputs[i];
  }
  bool narrows = map->widens && dtype_is_half(dtype);
  int result = narrows ? add_register(draft, width * sizeof(float)) : out;
  emit(draft, (TileOp){DO_MAP, width, .map = map->loop}, result, in[0], in[1], in[2]);
  if (map->costly) draft->row_cost += COSTLY * draft->values[result].row_bytes;
  if (narrows) emit_conversion(draft, widen_table()->narrow[dtype], width, out, result);
}

static void lower_join(Draft *draft, const FusionStep *step, const Role *role, int out, const int *inputs) {
  int item_bytes = dtype_size(step->out.tensor->dtype);
  int64_t runs = role->rows / draft->rows, spacing = role->bytes / role->rows, offset = 0;
  for (int i = 0; i < role->arity; i++) {
    int64_t length = step->in[i].tensor->size / role->rows;
    if (length == 0) continue;
    int part = add_part(draft, out, offset, runs * length * item_bytes);
    if (role->rows == 1) {
      emit_copy(draft, part, inputs[i], length, item_bytes);
    } else {
      emit_scatter(draft, part, inputs[i], runs, length, item_bytes, spacing);
    }
    offset += length * item_bytes;
  }
}

static void lower_row_reduction(Draft *draft, const FusionStep *step, const Role *role, int out, int x) {
  const Tensor *input = step->in[0].tensor;
  DType dtype = step->out.tensor->dtype;
  int64_t width = role->rows / draft->rows, length = input->size / role->rows;
  bool widens;
  const FoldLoops *loops = fold_loops(role->fold, input->dtype, &widens);
  if (widens) x = widened(draft, x, input->dtype, width * length);
  bool is_result = role->yield != YIELD_INDEX && dtype_size(loops->total) == dtype_size(dtype);
  int totals = is_result ? out : add_register(draft, width * dtype_size(loops->total));

  TileOp fold = {DO_FOLD, width, .runs = {length, role->bytes / input->size, .loops = loops}};
  emit_unary(draft, fold, totals, x);
  draft->row_cost += role->bytes / draft->rows + width * FOLD_ROW_COST;
  if (role->yield == YIELD_INDEX) {
    fold.opcode = DO_FIND;
    emit(draft, fold, out, x, totals, NO_VALUE);
    return;
  }
  if (role->yield == YIELD_MEAN) {
    emit_unary(draft, (TileOp){DO_DIVIDE, width, .runs = {length, .dtype = loops->total}}, totals, totals);
  }
  if (!is_result) emit_conversion(draft, widen_table()->narrow[dtype], width, out, totals);
}

// Where a step's result goes: to its block if it is kept, or else to the reduction that alone needs it in memory.
static int add_result(Draft *draft, const FusionStep *step, int reduced_block) {
  const Tensor *out = step->out.tensor;
  int64_t width = out->size / draft->rows, row_bytes = width * dtype_size(out->dtype);
  if (step->is_kept) return add_port(draft, (Port){step->out.block, .span = draft->rows, width, row_bytes});
  return add_value(draft, (Place){step->out.block == reduced_block ? BASE_PRODUCT : BASE_REGISTERS, 0}, row_bytes);
}

static bool lower_ending(Lowering *lowering, const FusionStep *step, const Role *role) {
  Draft *draft = lowering->draft;
  int x = read_input(lowering, step, role, 0), bytes = dtype_size(step->in[0].tensor->dtype);
  if (x != NO_VALUE && draft->values[x].place.base != BASE_PRODUCT) {
    emit_copy(draft, add_value(draft, (Place){BASE_PRODUCT, 0}, bytes), x, 1, bytes);
  }
  return x != NO_VALUE;
}

static bool lower_step(Lowering *lowering, const FusionStep *step, int reduced_block) {
  Draft *draft = lowering->draft;
  Role role = role_of(step);
  if (role.kind == ROLE_FINAL_REDUCTION) return lower_ending(lowering, step, &role);
  int out = add_result(draft, step, reduced_block), inputs[ROLE_MAX_INPUTS];
  void **result = id_map_insert(&lowering->results, step->out.block + 1, lowering->status);
  if (!result) return false;
  *result = &draft->values[out];

  const Arithmetic *arithmetic = role.kind == ROLE_MAP ? arithmetic_of(role.map.loop, step->out.tensor->dtype) : NULL;
  if (arithmetic) return lower_arithmetic(lowering, step, &role, arithmetic, out);
  for (int i = 0; i < role.arity; i++) {
    if (step->in[i].tensor->size > 0 && (inputs[i] = read_input(lowering, step, &role, i)) == NO_VALUE) return false;
  }
  if (role.kind == ROLE_MAP) lower_map(draft, step, &role.map, out, inputs);
  if (role.kind == ROLE_JOIN) lower_join(draft, step, &role, out, inputs);
  if (role.kind == ROLE_ROW_REDUCTION) lower_row_reduction(draft, step, &role, out, inputs[0]);
  return true;
}

bool draft_lower(Draft *draft, const FusionStep *steps, const int *members, int count, int reduced_block,
                 Status *status) {
  int64_t inputs = 0, numbers = 0;
  for (int i = 0; i < count; i++) {
    const FusionStep *step = &steps[members[i]];
    inputs += step->input_count;
    for (int k = 0; k < step->input_count; k++) numbers += step->in[k].is_known;
  }
  Lowering lowering = {.draft = draft, .status = status};
  bool ok = (draft->values = scratch_array(3 * inputs + 2 * count, sizeof(TileValue), status)) &&
            (draft->ops = scratch_array(2 * inputs + 3 * count, sizeof(DraftOp), status)) &&
            (draft->ports = scratch_array(inputs + count, sizeof(Port), status)) &&
            (draft->layouts = scratch_array(2 * inputs, sizeof(Layout), status)) &&
            (draft->constants = scratch_array(numbers, CONSTANT_BYTES + MEMORY_ALIGNMENT, status)) &&
            (lowering.reads = scratch_array(inputs, sizeof(Read), status));
  for (int i = 0; ok && i < count; i++) ok = lower_step(&lowering, &steps[members[i]], reduced_block);
  scratch_free(lowering.reads);
  id_map_free(&lowering.results);
  id_map_free(&lowering.by_hash);
  return ok;
}

void draft_free(Draft *draft) {
  scratch_free(draft->values);
  scratch_free(draft->ops);
  scratch_free(draft->ports);
  scratch_free(draft->layouts);
  scratch_free(draft->constants);
}
