// The caller's own code in a backward pass: hooks and custom gradients.
#pragma once

#include "runtime/calls/frame.h"
#include "runtime/history/node.h"

// Runs the deleter if it fails.
Callback *callback_new(PT_GradientFunction function, void *arg, void (*deleter)(void *), Status *status);

// Passes the finished gradient of the value `id` through its hooks.
Tensor *run_hooks(Frame *frame, Node *node, uint64_t id, Tensor *grad);

// Replaces each of `outputs` with a new value, which the frame owns, whose gradient for `inputs` is `callback`.
bool record_custom_gradient(Frame *frame, Callback *callback, Tensor **inputs, int input_count, Tensor **outputs,
                            int output_count);
