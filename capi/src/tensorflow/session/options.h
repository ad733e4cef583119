// What a TF_SessionOptions names.
#pragma once

#include "runtime/scheduling/context.h"

// A new context, as the options ask. They may be NULL.
Context *context_for_session(const TF_SessionOptions *options, Status *status);
