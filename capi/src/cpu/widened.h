// For kernels that compute only in wide dtypes.
#pragma once

#include "runtime/calls/call.h"

// Runs `kernel` with 16-bit floats as float32 and narrow integers as int64. That goes for each input and output
// that has the first output's dtype, of which there may be three each.
bool run_widened(Call *call, bool (*kernel)(Call *call));
