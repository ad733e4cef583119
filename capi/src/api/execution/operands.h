// The words that PT_Execute takes as operands.
#pragma once

#include "runtime/calls/frame.h"

static inline bool is_literal(int64_t word) { return word >= PT_LITERAL_INT && word <= PT_LITERAL_INTS; }

// Converts the literal number at `word` to an element of that dtype.
bool store_literal(const int64_t *word, DType dtype, void *element, Status *status);

// Appends a reference to the value of each operand to `inputs`. With `viewed`, a first operand that is a handle is made
// an alias, which is stored there and which the frame owns.
bool read_operands(Frame *frame, const OpDef *op, Attr *attrs, const int64_t *words, int word_count, List *inputs,
                   Tensor **viewed);
