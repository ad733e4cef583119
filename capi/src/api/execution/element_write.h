// `x[i, j] = number`. As a view does in PT_Index, a store that nobody watches has no need of dispatch.
#pragma once

#include "runtime/calls/frame.h"

// Takes the operands of BasicIndexUpdate in place. False leaves the write, and any error in them, to the op.
bool write_element(const Frame *frame, const int64_t *words, int word_count);
