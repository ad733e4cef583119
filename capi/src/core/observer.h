// While a thread records or plans a function, an interceptor sees its ops, and its observer is told of all else that
// happens to its tensors. The observer knows a tensor by the mark in its header, which clones and views inherit.
#pragma once

#include "base/common.h"
#include "base/object.h"
#include "base/status.h"

typedef struct Node Node;
typedef struct Tensor Tensor;
struct Frame;
struct Interceptor;
struct Variable;
struct Write;

typedef struct {
  // Of the frames that open meanwhile.
  const struct Interceptor *interceptor;

  // These are all that an op's rule or composition can cause.
  void (*copied)(Tensor *copy, const Tensor *original);
  void (*elements_read)(const Tensor *tensor);

  // What follows cannot be replayed, for this reason.
  void (*stop)(const char *reason);
  // The function's results can be replayed, but their gradients cannot.
  void (*hides_gradients)(void);

  void (*handle_made)(const TFE_TensorHandle *handle);
  void (*handle_used)(const TFE_TensorHandle *handle, Tensor *tensor);
  // Whether a handle's tensor was there before the recording began.
  bool (*is_parameter)(const Tensor *tensor);
  // A new alias: of a storage that begins with `value`, or else a view of `source`, or with no `value` its twin.
  void (*alias_made)(Tensor *alias, const Tensor *source, const Tensor *value);
  // These take over the value that was read, and give what stands for it.
  Tensor *(*tensor_read)(const Tensor *tensor, Tensor *value, Status *status);
  Tensor *(*variable_read)(const struct Variable *variable, Tensor *value, Status *status);
  Tensor *(*sparse_read)(const Tensor *sparse, Tensor **rows, Tensor *values);

  // A new value that names the place `alias`: see function/references.h.
  void (*reference_made)(Tensor *reference, const Tensor *alias);

  // These stand in for the functions that call them. A write has an alias or a variable.
  bool (*write)(struct Frame *frame, Tensor *alias, struct Variable *variable, struct Write *write);
  // Gradients are about to follow a write to a handle's tensor.
  void (*followed_write)(const Tensor *target);
  // Whether the value `id` is a parameter, whose accumulated gradient the next three then deal with.
  bool (*owns_gradient)(uint64_t id);
  bool (*accumulate)(struct Frame *frame, Node *node, uint64_t id, Tensor *grad);
  bool (*set_gradient)(struct Frame *frame, const Tensor *value, Tensor *grad);
  Tensor *(*lend_gradient)(struct Frame *frame, const Tensor *value);
  // A backward pass begins, on the tape with this serial number, or on none for zero.
  void (*differentiates)(uint64_t tape);
} Observer;

extern _Thread_local const Observer *observer;

#define OBSERVE(event, ...) (UNLIKELY(observer) ? observer->event(__VA_ARGS__) : (void)0)

// A dry run records a callable without running its kernels or its writes. Once it meets what cannot be recorded, each
// further use of a tensor fails, since nothing may take effect and no element may be seen.
typedef enum { NO_DRY_RUN, DRY_RUN, STOPPED_DRY_RUN } DryRun;
extern _Thread_local DryRun dry_run_state;

static inline bool dry_run_goes_on(Status *status) {
  return LIKELY(dry_run_state != STOPPED_DRY_RUN) ||
         fail(status, TF_FAILED_PRECONDITION, "this cannot be done in a dry run");
}

// Takes over `tensor`, and gives it back unless a dry run has stopped.
static inline Tensor *unless_stopped(Tensor *tensor, Status *status) {
  if (dry_run_goes_on(status)) return tensor;
  release(tensor);
  return NULL;
}
