// Reads tensorflow.TensorShapeProto and tensorflow.TensorProto.
#pragma once

#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/wire.h"

// An unknown rank is -1.
bool parse_shape_proto(Wire message, Shape *shape, Status *status);
// The frame owns the result, which is on the host.
Tensor *parse_tensor_proto(Frame *frame, Wire message);
