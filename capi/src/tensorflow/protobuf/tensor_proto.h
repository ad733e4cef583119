// Reads and writes tensorflow.TensorShapeProto and tensorflow.TensorProto.
#pragma once

#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/writer.h"

// An unknown rank is -1.
bool parse_shape_proto(Wire message, Shape *shape, Status *status);
// The frame owns the result, which is on the host.
Tensor *parse_tensor_proto(Frame *frame, Wire message);

// Each writes one field. A negative rank is unknown, and the tensor is dense and on the host.
void put_shape(Text *out, uint32_t number, int rank, const int64_t *dims);
void put_tensor(Text *out, uint32_t number, const Tensor *tensor);
