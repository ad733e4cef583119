// What a TFE_ContextOptions names.
#pragma once

#include "runtime/scheduling/context.h"

// Copies the options out.
bool read_context_options(const TFE_ContextOptions *handle, ContextOptions *options, Status *status);
bool check_policy(Policy policy, Status *status);
