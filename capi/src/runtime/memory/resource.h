// What a resource tensor names when that is not a variable: a table, say.
#pragma once

#include "base/lock.h"
#include "runtime/calls/frame.h"

typedef struct Resource Resource;

typedef struct {
  const char *name;                   // for messages
  size_t bytes;                       // of a struct that starts with a Resource, and starts zeroed
  void (*clear)(Resource *resource);  // frees what that holds
} ResourceKind;

struct Resource {
  Object object;
  const ResourceKind *kind;
  char *name;  // its container and shared name, or NULL
  Lock lock;   // guards the rest of its struct
};

// `name` may be NULL.
Resource *resource_of_kind(const ResourceKind *kind, const char *name, Status *status);
// Borrowed from the tensor. NULL, with the status set, unless it names one of that kind; a NULL kind accepts any.
void *resource_named_by(const Tensor *tensor, const ResourceKind *kind, Status *status);
