// The elements of dense tensors by flat index, for kernels that are not hot loops.
#pragma once

#include "core/text.h"
#include "runtime/calls/call.h"
#include "tensorflow/protobuf/wire.h"

static inline char *element_at(const Tensor *x, int64_t index) { return x->data + index * dtype_size(x->dtype); }
static inline int64_t int_at(const Tensor *x, int64_t index) { return load_int(x->dtype, element_at(x, index)); }
static inline void set_int(Tensor *x, int64_t index, int64_t value) {
  store_int(x->dtype, element_at(x, index), value);
}

static inline Wire wire_of_cell(const TF_TString *cell) {
  const uint8_t *data = (const uint8_t *)string_data(cell);
  return (Wire){data, data + string_size(cell)};
}
static inline Wire string_at(const Tensor *x, int64_t index) { return wire_of_cell((TF_TString *)x->data + index); }
static inline Wire wire_of_attr(Attr attr) { return wire_over(attr.text, attr.count); }
static inline void text_add_wire(Text *text, Wire bytes) {
  text_append(text, (const char *)bytes.at, wire_left(bytes));
}
static inline bool is_ascii_space(uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
Wire without_outer_spaces(Wire text);

bool set_string(Tensor *x, int64_t index, Wire bytes, Status *status);
// Moves what `text` holds into a string, and leaves it empty for the next one.
bool take_string(Tensor *x, int64_t index, Text *text);
bool copy_run(Tensor *to, int64_t to_index, const Tensor *from, int64_t from_index, int64_t count, Status *status);

// These allocate an output, and give it or NULL.
Tensor *shaped_output(Call *call, int index, int rank, const int64_t *shape);
static inline Tensor *vector_output(Call *call, int index, int64_t length) {
  return shaped_output(call, index, 1, &length);
}
static inline Tensor *matrix_output(Call *call, int index, int64_t rows, int64_t columns) {
  return shaped_output(call, index, 2, (int64_t[]){rows, columns});
}
bool ints_output(Call *call, int index, const int64_t *values, int64_t count);

// Appends dimensions, unless there would be too many.
bool shape_extend(Shape *shape, int rank, const int64_t *dims, Status *status);

// A kernel that makes each string of its output from that of its first input.
bool map_strings(Call *call, void (*edit)(const Call *call, Wire input, Text *output));
