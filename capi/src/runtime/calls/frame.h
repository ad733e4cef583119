// A frame is where C code runs ops: it says on which context and device, under which tapes, and it owns every
// tensor made in it until it closes. After a failure each further call on it returns NULL, so that formulas
// nest and are checked once:
//
//   Tensor *y = op_Mul(frame, x, op_Sigmoid(frame, x));
#pragma once

#include "base/containers/list.h"
#include "core/observer.h"
#include "core/tensor.h"
#include "runtime/calls/op.h"

typedef struct Context Context;
typedef struct Interceptor Interceptor;
typedef struct Recording Recording;

typedef struct Frame {
  Status *status;
  Context *context;
  const Device *device;            // NULL places each op with its inputs
  const Recording *recording;      // NULL when gradients are not being recorded
  const Interceptor *interceptor;  // NULL runs its ops at once
  const OpDef *outermost;          // the caller's op, if its ops are the parts of one
  bool obeys_policy;               // its ops are the caller's own, and not the parts of a larger piece of work
  List owned;
} Frame;

static inline void frame_open(Frame *frame, Context *context, const Device *device, const Recording *recording,
                              Status *status) {
  frame->status = status;
  frame->context = context;
  frame->device = device;
  frame->recording = recording;
  frame->interceptor = UNLIKELY(observer) ? observer->interceptor : NULL;
  frame->outermost = NULL;
  frame->obeys_policy = false;
  list_init(&frame->owned);
}

// A frame with the settings of `parent`, for temporaries that should go early.
static inline void frame_open_within(Frame *frame, const Frame *parent) {
  frame_open(frame, parent->context, parent->device, parent->recording, parent->status);
  frame->interceptor = parent->interceptor;
  frame->outermost = parent->outermost;
}

static inline void frame_close(Frame *frame) {
  while (frame->owned.count > 0) release(frame->owned.items[--frame->owned.count]);
  list_clear(&frame->owned);
}

// Hands a reference to a counted object over to the frame, and returns the object. Accepts NULL.
void *frame_own(Frame *frame, void *object);
// Uninitialised memory that lasts as long as the frame.
void *frame_array(Frame *frame, int64_t count, size_t item_bytes);

// Constants, on the host.
Tensor *frame_scalar(Frame *frame, DType dtype, double value);
Tensor *frame_scalar_like(Frame *frame, const Tensor *like, double value);
Tensor *frame_int(Frame *frame, int64_t value);                      // an int64 scalar
Tensor *frame_ints(Frame *frame, const int64_t *values, int count);  // an int64 vector
Tensor *frame_shape(Frame *frame, const Tensor *tensor);             // its shape, as an int64 vector
Tensor *frame_zeros(Frame *frame, DType dtype, int rank, const int64_t *shape);
// Zeros that take no memory: one element, broadcast.
Tensor *zeros_view(Frame *frame, DType dtype, int rank, const int64_t *shape);

// A recorded broadcast to the shape of `like`, or `tensor` itself when it has that shape.
Tensor *frame_broadcast_like(Frame *frame, Tensor *tensor, const Tensor *like);
// A recorded copy to the device, or `tensor` itself when it is there.
Tensor *frame_to_device(Frame *frame, Tensor *tensor, const Device *device);
// A recorded Reshape.
Tensor *reshaped(Frame *frame, Tensor *x, int rank, const int64_t *shape);

// Another layout over the memory of `base`, starting `offset` elements from its first. NULL strides mean
// dense. This is not recorded, so it is for kernels, and for compositions that declare their own gradient.
Tensor *frame_view(Frame *frame, const Tensor *base, int64_t offset, int rank, const int64_t *shape,
                   const int64_t *strides);
// The same with elements of another dtype, in which the strides count. The offset is in bytes.
Tensor *frame_view_as(Frame *frame, const Tensor *base, DType dtype, int64_t offset, int rank, const int64_t *shape,
                      const int64_t *strides);
// The tensor, dense, computed, and in host memory. Outside a kernel, elements are read only through this and
// the read_ functions of runtime/calls/call.h.
Tensor *frame_readable(Frame *frame, Tensor *tensor);

// Flattens the inputs of an op that takes lists. NULL, with a count of zero, on failure.
typedef struct {
  Tensor *const *tensors;
  int count;
} TensorRun;
Tensor **frame_join(Frame *frame, const TensorRun *runs, int run_count, int *count);
