// An op that runs functions batches itself, in its composition.
#pragma once

#include "runtime/calls/frame.h"

// Opens a frame for its ops on the stacks, which acts as its caller's does. `within` is the frame of its call.
void frame_open_on_stacks(Frame *frame, const Frame *within);
