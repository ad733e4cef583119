// The files that models and their ops name. Errors begin with the path.
#pragma once

#include "base/os/file.h"
#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/wire.h"

// While a model loads, its thread may read only within `folder`, and write nothing. NULL lifts that.
void confine_files(const char *folder);
// Whatever changes a file asks first.
bool check_may_write(const char *path, Status *status);

// A path in the frame's memory. Both give NULL once the frame has failed.
PRINTF_LIKE(2) const char *format_path(Frame *frame, const char *format, ...);
// From a string tensor of one element.
const char *path_in(Frame *frame, Tensor *tensor);

// The caller closes it.
FILE *open_for_reading(const char *path, int64_t *bytes, Status *status);
// Into the frame's memory.
bool read_whole_file(Frame *frame, const char *path, Wire *contents);
// As file_replace, making the folders on the way.
bool write_whole_file(const char *path, bool (*write)(FILE *draft, void *arg), void *arg, Status *status);
