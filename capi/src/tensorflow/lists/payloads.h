// What lists and optionals share.
#pragma once

#include "core/variant.h"
#include "runtime/calls/frame.h"
#include "runtime/history/recorder.h"

// The frame owns it. NULL gives NULL.
static inline Tensor *variant_new(Frame *frame, Payload *payload) {
  Tensor *variant =
      payload && status_ok(frame->status) ? tensor_new(&host_device, TF_VARIANT, 0, NULL, frame->status) : NULL;
  if (variant) variant->buffer->owner = retain(payload);
  return frame_own(frame, variant);
}

// A new reference for the payload to hold: `item` with its history if gradients follow it, and otherwise without.
static inline Tensor *payload_keep(Frame *frame, Payload *payload, Tensor *item) {
  bool is_followed = frame->recording && recorder_follows_any(frame->recording, &item, 1);
  payload->is_followed |= is_followed;
  return is_followed ? retain(item) : tensor_detach(item, frame->status);
}
