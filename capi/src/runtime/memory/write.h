// The one way to write. A write is `target = op(target, operands...)`, where the target is a tensor that a handle
// names, an alias or a variable. The op goes through dispatch: straight into the target's memory where it can, and
// otherwise into a result that then replaces the target's elements.
#pragma once

#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/variable.h"

typedef struct Write {
  const OpDef *op;  // has one output
  Attr *attrs;
  // The first is NULL, in place of the target. The caller holds a reference to each of the others, and releases them
  // afterwards: one that lies in the target's memory may have been exchanged for a copy.
  Tensor **inputs;
  int input_count;
} Write;

// See PT_Assign for the rules.
bool write_to_handle(Frame *frame, const TFE_TensorHandle *handle, Write *write);
// These are not recorded for gradients. A variable changes atomically.
bool write_to_alias(Frame *frame, Tensor *alias, Write *write);
bool write_to_variable(Frame *frame, Variable *variable, Write *write);

// A reference to what a target that holds `current` would hold afterwards, in host memory.
Tensor *value_after_write(const Frame *frame, Write *write, Tensor *current);

// The kernel of each op whose record says `writes_variables`, such as an optimizer's step. It runs the op's own kernel
// as one atomic change, with each of the leading resources replaced by its variable's value, dense and free to write
// to.
bool write_to_variables(Call *call);

// A write of an op that takes one operand and has no options.
#define WRITE_OF(name, operand) ((Write){&op_table[OP_##name], (Attr[OP_MAX_ATTRS]){0}, (Tensor *[]){NULL, operand}, 2})
