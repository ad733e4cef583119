#pragma once

#include "runtime/calls/frame.h"

// Whether this is an alias of numbers on the host that no gradient follows. `recording` may be NULL.
bool is_plain_alias(Tensor *tensor, const Recording *recording);
