#pragma once

#include "runtime/calls/call.h"
#include "runtime/memory/resource.h"

// Makes the first output name a resource of that kind, and gives that. If it `is_shared`, it is the context's one for
// the attributes `container` and `shared_name`.
void *return_resource(Call *call, const ResourceKind *kind, bool is_shared);
