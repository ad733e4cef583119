// One step of the backward pass.
#pragma once

#include "autograd/gradient.h"
#include "runtime/history/backward.h"
#include "runtime/history/node.h"

// Most steps have no more inputs and outputs than this, so their arrays can be on the stack.
enum { FEW_OPERANDS = 4 };

// Fills `in`, where `wanted`, from `out`, which it may change. Each gradient has a mask only where `mask_wanted`, and
// the frame owns its tensors.
bool chain_rule(Frame *frame, Node *node, const Step *step, Gradient *out, const bool *wanted, const bool *mask_wanted,
                Gradient *in);

MaskRule mask_rule(const Step *step);
// Whether the step's derivative for an input could turn a masked-out zero into NaN.
bool needs_mask(const Step *step, int index);
