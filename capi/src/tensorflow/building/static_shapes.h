// What is known of a graph's tensors without a run. It may be less than could be known, but is never wrong.
#pragma once

#include "runtime/calls/frame.h"
#include "tensorflow/graph/graph.h"

// The graph is locked. NULL only when memory runs out.
StaticTensor *static_tensor(Graph *graph, Endpoint output, Status *status);

// All that is known of the shape, whether declared or inferred.
void static_shape(const StaticTensor *tensor, Shape *shape);
// Refuses a shape that contradicts what is known.
bool declare_shape(Graph *graph, StaticTensor *tensor, StaticShape shape, Status *status);

// The value if it is known, or else NULL. The frame owns it.
struct Tensor *static_value(Frame *frame, Graph *graph, Endpoint output);
