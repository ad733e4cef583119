#include "cpu/fusion/reader.h"

#include <stdlib.h>

#include "base/memory.h"

// In elements. Shorter spans are gathered for each tile, since ending the tile at each would cost more.
enum { LONG_SPAN = 256, LONG_REPETITION = 2048, SHORT_PERIOD = 512 };
// A chain starts anew for each run. That is cheaper than gathering sooner than it is cheaper than a stage.
enum { LONG_RUN = 48, LONG_REPEATED_RUN = 256 };

bool note_result(Reader *reader, int block, int value) {
  void **result = id_map_insert(&reader->results, block + 1, reader->status);
  if (result) *result = &reader->draft->values[value];
  return result;
}

static int find_result(const Reader *reader, int block) {
  void **result = id_map_find(&reader->results, block + 1);
  return result ? (TileValue *)*result - reader->draft->values : NO_VALUE;
}

static int add_layout(Draft *draft, const Layout *layout) {
  draft->layouts[draft->layout_count] = *layout;
  return draft->layout_count++;
}

static int emit_gather(Draft *draft, Opcode opcode, const Layout *layout, int64_t width, int x) {
  TileOp gather = {opcode, width, .layout = add_layout(draft, layout)};
  return emit_unary(draft, gather, add_register(draft, width * layout->item_bytes), x);
}

static int read_block(Draft *draft, const FusionOperand *operand, const Layout *layout, Form form, int64_t width) {
  int64_t size = width * draft->rows, row_bytes = width * layout->item_bytes;
  Port port = {operand->block, .offset = operand->offset, .span = draft->rows, width, .row_step = row_bytes};
  if (layout_is_dense(layout)) return add_port(draft, port, row_bytes);

  port.layout = add_layout(draft, layout);
  Dimension inner = layout->dims[0], outer = layout->dims[1];
  if (form != FORM_ADJACENT) {
    port.span = inner.length * outer.length / width;
    port.row_step = width / inner.length * outer.step;
    return add_port(draft, port, inner.step && outer.step ? row_bytes : 0);
  }
  int64_t period = inner.step == 0 ? 1 : inner.length;
  int64_t repetition = inner.step == 0 ? inner.length : outer.step == 0 ? inner.length * outer.length : 1;
  bool repeats = repetition > period && period <= max_i64(width, SHORT_PERIOD) && repetition % width == 0;
  if (repeats && repetition >= (repetition == size ? LONG_SPAN : LONG_REPETITION)) {
    port.span = repetition / width;
    port.period = period;
    if (width % period == 0) port.row_step = 0;
    return add_port(draft, port, row_bytes);
  }
  if (inner.step == layout->item_bytes && inner.length >= LONG_SPAN && inner.length % width == 0) {
    port.span = inner.length / width;
    return add_port(draft, port, row_bytes);
  }
  port.row_step = 0;
  return emit_gather(draft, TILE_LOAD, layout, width, add_port(draft, port, 0));
}

static int read_result(Draft *draft, int result, int64_t offset, const Layout *layout, Form form, int64_t width) {
  int64_t row_bytes = width * layout->item_bytes;
  if (form == FORM_ADJACENT && layout_is_dense(layout) && row_bytes == draft->values[result].row_bytes) return result;
  int part = add_part(draft, result, offset, row_bytes);
  return form != FORM_ADJACENT || layout_is_dense(layout) ? part : emit_gather(draft, TILE_GATHER, layout, width, part);
}

static int read_number(Draft *draft, const char *number, int item_bytes, int64_t size) {
  int alignment = size == 1 ? item_bytes : MEMORY_ALIGNMENT;
  int offset = divide_up(draft->constant_bytes, alignment) * alignment;
  copy_block(draft->constants + offset, (Steps){0, item_bytes}, number, (Steps){0, 0}, 1, size, item_bytes);
  draft->constant_bytes = offset + size * item_bytes;
  return add_value(draft, (Location){BASE_CONSTANTS, offset}, 0);
}

static uint64_t hash_of(const Source *source) {
  uint64_t words[sizeof *source / sizeof(uint64_t)], hash = 0;
  memcpy(words, source, sizeof words);
  for (int i = 0; i < COUNT_OF(words); i++) hash = ((hash << 23 | hash >> 41) ^ words[i]) * 0x9e3779b97f4a7c15;
  return hash | 1;
}

static int read_as_form(Reader *reader, const FusionOperand *operand, const Layout *layout, Form form) {
  Draft *draft = reader->draft;
  Read *read = &reader->reads[reader->read_count++];
  Source *source = &read->source;
  *source = (Source){operand->block, operand->offset, .form = form, *layout};
  bool is_number = operand->is_known && layout_is_uniform(layout);
  if (is_number) {
    source->block = source->offset = -1;
    memcpy(source->number, operand->tensor->data, layout->item_bytes);
  }
  Read **earlier = (Read **)id_map_insert(&reader->by_hash, hash_of(source), reader->status);
  if (!earlier) return NO_VALUE;
  if (*earlier && memcmp(&(*earlier)->source, source, sizeof *source) == 0) return (*earlier)->value;
  *earlier = read;

  // A single element that serves several rows has a width of 0, and stays where it is.
  int64_t size = layout_size(layout), width = size / draft->rows;
  int result = find_result(reader, operand->block);
  if (result != NO_VALUE) {
    read->value = read_result(draft, result, operand->offset, layout, form, width);
  } else if (is_number && size * layout->item_bytes <= REPEATED_NUMBER_BYTES) {
    read->value = read_number(draft, source->number, layout->item_bytes, size);
  } else {
    read->value = read_block(draft, operand, layout, form, width);
  }
  if (form != FORM_ADJACENT) {
    draft->values[read->value].form = form;
    draft->values[read->value].pitch = layout->dims[1].step;
  }
  return read->value;
}

int read_adjacent(Reader *reader, const FusionOperand *operand, const Layout *layout) {
  return read_as_form(reader, operand, layout, FORM_ADJACENT);
}

int64_t preferred_run(const Layout *layout) {
  Dimension inner = layout->dims[0], outer = layout->dims[1];
  bool is_readable =
      layout->rank >= 2 && (inner.step == 0 || inner.step == layout->item_bytes) && llabs(outer.step) <= INT32_MAX;
  return is_readable && inner.length >= (outer.step ? LONG_RUN : LONG_REPEATED_RUN) ? inner.length : 0;
}

int read_for_chain(Reader *reader, const FusionOperand *operand, const Layout *layout, int32_t *length) {
  if (layout->rank == 1 && layout_is_uniform(layout)) {
    Layout one = *layout;
    one.rank = 0, one.dims[0].length = 1;
    return read_as_form(reader, operand, &one, FORM_NUMBERS);
  }
  // The runs must be evenly spaced throughout a tile, and only a port can end one early.
  int64_t run = preferred_run(layout), plane = run * layout->dims[1].length;
  int64_t width = layout_size(layout) / reader->draft->rows;
  bool has_spans = find_result(reader, operand->block) == NO_VALUE && plane >= LONG_SPAN && plane % width == 0;
  if (!run || width % run || (*length && *length != run) || (layout->rank > 2 && !has_spans)) {
    return read_adjacent(reader, operand, layout);
  }
  *length = run;
  return read_as_form(reader, operand, layout, layout->dims[0].step ? FORM_RUNS : FORM_NUMBERS);
}

void reader_free(Reader *reader) {
  scratch_free(reader->reads);
  id_map_free(&reader->results);
  id_map_free(&reader->by_hash);
}
