// The built-in ops, as TensorFlow describes its own.
#pragma once

#include "runtime/calls/op.h"
#include "tensorflow/protobuf/wire.h"

// The serialized OpDef. Empty for NULL, and for an op that was registered at run time.
Wire op_signature(const OpDef *op);
