// Putting back what a recording's parameters held before it.
#pragma once

#include "base/containers/array.h"
#include "runtime/calls/frame.h"

typedef struct {
  const TFE_TensorHandle *handle;
  Tensor *value, *gradient;
} EarlierState;

typedef ARRAY(EarlierState) UndoLog;

// No observer may be watching either of these.
void undo_log_add(UndoLog *log, const TFE_TensorHandle *handle, Status *status);
void undo_log_restore(const UndoLog *log, Status *status);
void undo_log_free(UndoLog *log);
