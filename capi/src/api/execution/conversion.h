// A prepared op that names the dtype of its inputs takes operands of other dtypes too, as if they were cast first.
//
// Where the op's kernel `converts`, the operand stays as it is and the attribute is marked, so that no cast is ever in
// memory as a whole. Otherwise a Cast runs, which gives the same bits. So recordings, vmap and custom devices never see
// mixed dtypes, and a value that gradients follow has its cast in the graph.
#pragma once

#include "runtime/memory/write.h"

bool names_input_dtype(const OpDef *op, const Attr *attrs);

// The caller holds a reference to each input, and these may exchange it for another.
bool convert_operands(Frame *frame, Request *request);
// The first input is still the target's value. If that must be cast, the write becomes an assignment of the result.
bool convert_write(Frame *frame, Write *write);
