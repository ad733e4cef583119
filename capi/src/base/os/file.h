// Regular files, read or written from start to end.
#pragma once

#include <stdio.h>

#include "base/common.h"
#include "base/status.h"

// The caller closes it.
FILE *file_open(const char *path, int64_t *bytes, Status *status);
// Fails if there are fewer bytes left.
bool file_read(FILE *file, void *data, size_t bytes, Status *status);

// Has `write` fill a draft, which takes the place and the permissions of any file at `path` once it is on disk. After a
// failure, nothing has changed.
bool file_replace(const char *path, bool (*write)(FILE *draft, void *arg), void *arg, Status *status);
// A new file, which the caller closes. Fails if there is one at `path`.
FILE *file_create(const char *path, Status *status);
bool file_write(FILE *file, const void *data, size_t bytes, Status *status);
// Hands what has been written to the system.
bool file_flush(FILE *file, Status *status);
