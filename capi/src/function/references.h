// A reference is a value that names a place. Given one as an argument, a function that an op runs has that very place
// as its parameter, and can write to it.
#pragma once

#include "runtime/calls/frame.h"

Tensor *reference_new(const TFE_TensorHandle *place, Status *status);
// Borrowed from the value, or NULL if that is no reference.
TFE_TensorHandle *referred_place(const Tensor *value);
