// Turns each step into the ops that do what its kernel would.
#include "base/memory.h"
#include "cpu/fusion/reader.h"
#include "cpu/fusion/roles.h"

// How many plain loops a costly one is worth, and how many bytes it takes to end the fold of one run.
enum { COSTLY = 6, FOLD_ROW_COST = 256 };

static int emit_conversion(Draft *draft, ConvertLoop loop, int64_t width, int out, int x) {
  return emit_unary(draft, (TileOp){TILE_CONVERT, width, .convert = loop}, out, x);
}

// Copies `runs` equal parts of each row of `x` to places `spacing` bytes apart.
static void emit_scatter(Draft *draft, int out, int x, int64_t runs, int64_t length, int item_bytes, int64_t spacing) {
  emit_unary(draft, (TileOp){TILE_SCATTER, runs, .runs = {length, item_bytes, .spacing = spacing}}, out, x);
}

static void emit_copy(Draft *draft, int out, int x, int64_t width, int item_bytes) {
  emit_unary(draft, (TileOp){TILE_COPY, .width = width * item_bytes}, out, x);
}

static Layout input_layout(const FusionStep *step, const Role *role, int index) {
  Layout layout;
  layout_of(&layout, step->in[index].tensor, read_as(step, role, index));
  return layout;
}

static int read_input(Reader *reader, const FusionStep *step, const Role *role, int index) {
  Layout layout = input_layout(step, role, index);
  return read_adjacent(reader, &step->in[index], &layout);
}

static const Arithmetic *step_arithmetic(const FusionStep *step, const Role *role) {
  return role->kind == ROLE_MAP ? arithmetic_of(role->map.loop, step->out.tensor->dtype) : NULL;
}

static bool lower_arithmetic(Reader *reader, const FusionStep *step, const Role *role, int out) {
  Draft *draft = reader->draft;
  const Tensor *result = step->out.tensor;
  DraftOp op = {{TILE_CHAIN, result->size / draft->rows, .chain = {chain_loops()->by_dtype[result->dtype], 0, 0}},
                .values = {out, NO_VALUE, NO_VALUE, NO_VALUE},
                step_arithmetic(step, role)};
  for (int i = 0; i < role->arity; i++) {
    Layout layout = input_layout(step, role, i);
    if ((op.in[i] = read_for_chain(reader, &step->in[i], &layout, &op.op.chain.length)) == NO_VALUE) return false;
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
  emit(draft, (TileOp){TILE_MAP, width, .map = map->loop}, result, in[0], in[1], in[2]);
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

  TileOp fold = {TILE_FOLD, width, .runs = {length, role->bytes / input->size, .loops = loops}};
  emit_unary(draft, fold, totals, x);
  draft->row_cost += role->bytes / draft->rows + width * FOLD_ROW_COST;
  if (role->yield == YIELD_INDEX) {
    fold.opcode = TILE_FIND;
    emit(draft, fold, out, x, totals, NO_VALUE);
    return;
  }
  if (role->yield == YIELD_MEAN) {
    emit_unary(draft, (TileOp){TILE_DIVIDE, width, .runs = {length, .dtype = loops->total}}, totals, totals);
  }
  if (!is_result) emit_conversion(draft, widen_table()->narrow[dtype], width, out, totals);
}

// Where a step's result goes: to its block if it is kept, or else to the reduction that alone needs it in memory.
static int add_result(Draft *draft, const FusionStep *step, int reduced_block) {
  const Tensor *out = step->out.tensor;
  int64_t width = out->size / draft->rows, row_bytes = width * dtype_size(out->dtype);
  if (step->is_kept)
    return add_port(draft, (Port){step->out.block, .span = draft->rows, width, .row_step = row_bytes}, row_bytes);
  return add_value(draft, (Location){step->out.block == reduced_block ? BASE_PRODUCED : BASE_REGISTERS, 0}, row_bytes);
}

static bool lower_ending(Reader *reader, const FusionStep *step, const Role *role) {
  Draft *draft = reader->draft;
  int x = read_input(reader, step, role, 0), bytes = dtype_size(step->in[0].tensor->dtype);
  if (x != NO_VALUE && draft->values[x].location.base != BASE_PRODUCED) {
    emit_copy(draft, add_value(draft, (Location){BASE_PRODUCED, 0}, bytes), x, 1, bytes);
  }
  return x != NO_VALUE;
}

static bool lower_step(Reader *reader, const FusionStep *step, int reduced_block) {
  Draft *draft = reader->draft;
  Role role = role_of(step);
  if (role.kind == ROLE_FINAL_REDUCTION) return lower_ending(reader, step, &role);
  int block = step->out.block, inputs[ROLE_MAX_INPUTS];
  if (step_arithmetic(step, &role)) {
    int out = add_result(draft, step, reduced_block);
    return lower_arithmetic(reader, step, &role, out) && note_result(reader, block, out);
  }
  for (int i = 0; i < role.arity; i++) {
    if (step->in[i].tensor->size > 0 && (inputs[i] = read_input(reader, step, &role, i)) == NO_VALUE) return false;
  }
  bool is_idle_copy = role.kind == ROLE_MAP && !role.map.loop && !step->is_kept && block != reduced_block;
  if (is_idle_copy) return note_result(reader, block, inputs[0]);
  int out = add_result(draft, step, reduced_block);
  if (role.kind == ROLE_MAP) lower_map(draft, step, &role.map, out, inputs);
  if (role.kind == ROLE_JOIN) lower_join(draft, step, &role, out, inputs);
  if (role.kind == ROLE_ROW_REDUCTION) lower_row_reduction(draft, step, &role, out, inputs[0]);
  return note_result(reader, block, out);
}

// Fewer and wider rows, if each then holds whole runs of an operand that a chain can read where it lies.
static int64_t rows_for_runs(int64_t rows, const FusionStep *steps, const int *members, int count) {
  int64_t fewer = rows, bytes = 0;
  for (int i = 0; i < count; i++) {
    const FusionStep *step = &steps[members[i]];
    Role role = role_of(step);
    bytes = max_i64(bytes, role.bytes);
    for (int k = 0; fewer == rows && k < role.arity && step_arithmetic(step, &role); k++) {
      Layout layout = input_layout(step, &role, k);
      int64_t run = preferred_run(&layout), runs = run ? layout_size(&layout) / run : rows;
      if (rows % runs == 0) fewer = runs;
    }
  }
  return bytes / fewer <= FOLD_ROW_BYTES ? fewer : rows;
}

// Loops and chains may read an input again after they have written, so they are given a copy.
static bool copy_overwritten(Reader *reader) {
  Draft *draft = reader->draft;
  const FusionOperand *input = draft->overwritten;
  int bytes = dtype_size(input->tensor->dtype), copy = add_register(draft, bytes);
  emit_copy(draft, copy, add_port(draft, (Port){input->block, .span = draft->rows, 1, .row_step = bytes}, bytes), 1,
            bytes);
  return note_result(reader, input->block, copy);
}

bool draft_lower(Draft *draft, const FusionStep *steps, const int *members, int count, int reduced_block,
                 Status *status) {
  int64_t inputs = draft->overwritten != NULL, numbers = 0;
  for (int i = 0; i < count; i++) {
    const FusionStep *step = &steps[members[i]];
    inputs += step->input_count;
    for (int k = 0; k < step->input_count; k++) numbers += step->in[k].is_known;
  }
  if (reduced_block < 0 && !draft->overwritten && draft->rows > 1)
    draft->rows = rows_for_runs(draft->rows, steps, members, count);
  Reader reader = {.draft = draft, .status = status};
  bool ok = (draft->values = scratch_array(3 * inputs + 2 * count, sizeof(TileValue), status)) &&
            (draft->ops = scratch_array(2 * inputs + 3 * count, sizeof(DraftOp), status)) &&
            (draft->ports = scratch_array(inputs + count, sizeof(Port), status)) &&
            (draft->layouts = scratch_array(2 * inputs, sizeof(Layout), status)) &&
            (draft->constants = scratch_array(numbers, REPEATED_NUMBER_BYTES + MEMORY_ALIGNMENT, status)) &&
            (reader.reads = scratch_array(inputs, sizeof(Read), status)) &&
            (!draft->overwritten || copy_overwritten(&reader));
  for (int i = 0; ok && i < count; i++) ok = lower_step(&reader, &steps[members[i]], reduced_block);
  reader_free(&reader);
  return ok;
}

void draft_free(Draft *draft) {
  scratch_free(draft->values);
  scratch_free(draft->ops);
  scratch_free(draft->ports);
  scratch_free(draft->layouts);
  scratch_free(draft->constants);
}
