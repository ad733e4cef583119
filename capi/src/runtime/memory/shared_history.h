// What a write means for the gradients of the tensors that share its storage.
//
// A recorded write through one alias gives the storage's base a new history. The other aliases catch up when they are
// next used, each as a new view of that base.
#pragma once

#include "runtime/calls/frame.h"

// These refuse a write that gradients could not follow, and one that they would not see. The latter accepts NULL.
bool check_recorded_write(const Recording *recording, const Tensor *target, Status *status);
bool check_unrecorded_write(const Recording *recording, const Tensor *target, Status *status);

// The base that the storage will have once `value` has replaced the elements of `alias`. The frame owns it.
Tensor *base_after_write(Frame *frame, const Tensor *alias, Tensor *value);
// For when that has happened.
void storage_set_base(const Tensor *alias, Tensor *base);

// A header like that of an alias that is behind its storage's history, brought up to date.
Tensor *alias_caught_up(const Tensor *alias, Status *status);
