// Folders, and the names in them.
#pragma once

#include "base/status.h"

// Makes each folder on the way to the last slash of `path`, unless it is there.
bool make_folders_for(const char *path, Status *status);
// Replaces any file at `to`.
bool move_file(const char *from, const char *to, Status *status);
