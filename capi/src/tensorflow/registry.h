// The built-in ops, as TensorFlow describes its own.
#pragma once

#include "tensorflow/protobuf/wire.h"

// A serialized OpList: the ops of the table, in its order, and then those that only graphs have.
Wire all_signatures(void);
// The serialized OpDef. Empty if there is no such op, or it was registered at run time.
Wire op_signature(const char *name);
// The same in any serialized OpList.
Wire op_list_find(Wire list, Wire name);
