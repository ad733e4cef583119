// A text file with a key and a value on each line.
#pragma once

#include "runtime/calls/call.h"

// Reads the file that the call's second input names, as its attributes say. The frame owns the two vectors.
bool read_vocabulary(Call *call, DType key_dtype, DType value_dtype, Tensor **keys, Tensor **values);
