// What file.c and folder.c need of each system. Paths are UTF-8 on Windows. A call that fails sets errno.
#pragma once

#include <stdio.h>

#include "base/common.h"
#include "base/os/paths.h"

typedef struct {
  bool is_regular;
  int64_t bytes;
} FileFacts;

// Neither stream passes to a child process. Opening does not wait for a pipe's writer.
FILE *system_open(const char *path, FileFacts *facts);
// Fails with EEXIST if there is a file already.
FILE *system_create(const char *path);
// Waits until what has been flushed is on disk.
bool system_sync(FILE *file);

// Follows symbolic links.
bool system_resolve(const char *path, char resolved[PATH_BYTES], FileFacts *facts);
bool system_may_write(const char *path);
bool system_copy_permissions(const char *from, const char *to);

bool system_rename(const char *from, const char *to);
bool system_make_folder(const char *path);
// A file, or an empty folder.
bool system_remove(const char *path);

// The result may or may not lie in `room`.
const char *system_error_text(int error, char *room, size_t bytes);
