#pragma once

#include "core/dtype.h"
#include "tensorflow/protobuf/wire.h"

// Reads an integer, a float32 or a float64, which may have white space around it.
bool parse_number(Wire text, DType dtype, void *element, Status *status);
