// Undoes Snappy's compression.
#pragma once

#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/wire.h"

// Points `bytes` at what they stand for, in the frame's memory.
bool snappy_expand(Frame *frame, Wire *bytes);
