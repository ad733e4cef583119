// The functions that a context knows by name. Whoever adds them provides the source.
#pragma once

#include "runtime/calls/op.h"
#include "runtime/scheduling/context.h"

typedef struct {
  Object object;
  struct Function *function;
  Ints dtypes;  // of its results
  const char *name;
  Object *memory;  // of those two
} NamedFunction;

typedef struct FunctionSource {
  Object object;
  NamedFunction *(*find)(Context *context, const char *name, Status *status);
} FunctionSource;

// A reference. NULL with the status untouched if there is none of that name.
static inline NamedFunction *context_function(Context *context, const char *name, Status *status) {
  FunctionSource *source = context->functions;
  return source && name ? source->find(context, name, status) : NULL;
}
