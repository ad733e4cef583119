// Which device an op runs on, and how its inputs get there.
#pragma once

#include "runtime/calls/call.h"

typedef struct {
  const Device *device;
  Tensor **inputs;    // with each packed one replaced by its component; the frame owns what is new
  bool needs_shapes;  // the library will read the shapes of its tensors on a custom device
  bool stays_whole;   // it must not be taken apart, since only its custom device knows its resources
} Placement;

bool place(Frame *frame, const OpDef *op, Tensor **inputs, int count, Placement *placement);

// Runs the call on its device if that is a custom one and takes it, and then sets `*done`. Otherwise the call is left
// with a physical device, and inputs in host memory.
bool offer_to_custom_device(Call *call, const Device *requested, bool needs_shapes, bool *done);

// Says that a result was made on `device`, wherever its memory is.
void label_output(Tensor *output, const Device *device);

// The composition of DeviceCopy.
bool device_copy(Call *call);
