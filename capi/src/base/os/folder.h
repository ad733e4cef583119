// Folders, and the names in them.
#pragma once

#include "base/status.h"

// Makes each folder on the way to the last separator of `path`, unless it is there.
bool make_folders_for(const char *path, Status *status);
// Removes a file or an empty folder, if it can.
void remove_path(const char *path);
// Replaces any file at `to`.
bool move_file(const char *from, const char *to, Status *status);
