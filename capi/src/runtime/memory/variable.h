// A variable: a place that holds one immutable value at a time. Reading it is O(1), and each update is
// atomic.
#pragma once

#include "base/lock.h"
#include "runtime/calls/frame.h"

typedef struct Variable {
  Object object;
  DType dtype;
  const Device *device;
  char *name;     // its container and shared name, or NULL
  Lock lock;      // guards what follows
  Tensor *value;  // NULL until it is assigned
  PT_HandleData declared;
  // The identity that each of its values carries.
  uint64_t id;
  Node *leaf;
  bool tracked;
} Variable;

// `name` may be NULL.
Variable *variable_new(const Device *device, const PT_HandleData *declared, const char *name, Status *status);
// A resource tensor that names a Variable or a Resource, and that the frame owns. NULL gives NULL.
Tensor *resource_new(Frame *frame, void *named);
// Borrowed from the resource tensor.
Variable *variable_of(const Tensor *resource, Status *status);

// See PT_GetHandleData.
void variable_get_data(Variable *variable, PT_HandleData *data);
bool variable_set_data(Variable *variable, const PT_HandleData *data, Status *status);

// Fails when it is uninitialised.
Tensor *variable_read(Variable *variable, Status *status);
// Whether it still has a value that the caller holds. This takes no lock.
static inline bool variable_has_value(const Variable *variable, const Tensor *value) {
  return __atomic_load_n(&variable->value, __ATOMIC_RELAXED) == value;
}
// With `keep_shape`, a value of another shape is refused.
bool variable_assign(Variable *variable, Tensor *value, bool keep_shape, Status *status);
// Leaves it uninitialised.
void variable_destroy(Variable *variable);

// For runtime/memory/write.h. Locking fails when it is uninitialised, and the other three need the lock.
bool variable_lock(Variable *variable, Status *status);
// Whether its value is computed and nothing else holds its memory, so that a kernel may write to it.
bool variable_is_exclusive(const Variable *variable);
bool variable_store(Variable *variable, Tensor *value, Status *status);
static inline void variable_unlock(Variable *variable) { lock_release(&variable->lock); }

// Starts or stops backward() from following it.
bool variable_set_tracked(Variable *variable, bool tracked, Status *status);
