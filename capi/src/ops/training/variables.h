#pragma once

#include "runtime/calls/call.h"
#include "runtime/memory/resource.h"

// The shared name that gives a new resource each time, as in TensorFlow.
#define ANONYMOUS_NAME "cd2c89b7-88b7-44c8-ad83-06c2a9158347"

// Makes the first output name a resource of that kind, and gives that. If it `is_shared`, it is the context's one for
// the attributes `container` and `shared_name`.
void *return_resource(Call *call, const ResourceKind *kind, bool is_shared);
