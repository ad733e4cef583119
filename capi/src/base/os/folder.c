#include "base/os/folder.h"

#include <errno.h>

#include "base/os/file_system.h"

static bool refuse(const char *action, const char *path, Status *status) {
  TF_Code code = errno == ENOENT ? TF_NOT_FOUND : errno == EACCES ? TF_PERMISSION_DENIED : TF_FAILED_PRECONDITION;
  return fail(status, code, "cannot %s %s: %s", action, path, system_error_text(errno, (char[128]){0}, 128));
}

// It starts from the innermost, so that it never has to tell a folder from a root, such as a drive or a server.
static bool make_folder(char *folder, size_t length) {
  while (length > 0 && is_path_separator(folder[length - 1])) length--;
  if (length == 0) return true;
  char separator = folder[length];
  folder[length] = '\0';
  bool is_there = system_make_folder(folder) || errno == EEXIST;
  if (!is_there && errno == ENOENT && make_folder(folder, folder_length(folder)))
    is_there = system_make_folder(folder) || errno == EEXIST;
  if (is_there) folder[length] = separator;  // or else the name stays that of the folder that failed
  return is_there;
}

bool make_folders_for(const char *path, Status *status) {
  char folder[PATH_BYTES];
  size_t length = folder_length(path);
  if (length >= PATH_BYTES) return invalid(status, "a path has fewer than %d bytes", PATH_BYTES);
  snprintf(folder, sizeof folder, "%.*s", (int)length, path);
  return make_folder(folder, length) || refuse("make the folder", folder, status);
}

bool move_file(const char *from, const char *to, Status *status) {
  return system_rename(from, to) || refuse("move", from, status);
}

void remove_path(const char *path) { system_remove(path); }
