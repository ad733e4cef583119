#include "base/os/folder.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool refuse(const char *action, const char *path, Status *status) {
  TF_Code code = errno == ENOENT ? TF_NOT_FOUND : errno == EACCES ? TF_PERMISSION_DENIED : TF_FAILED_PRECONDITION;
  return fail(status, code, "cannot %s %s: %s", action, path, strerror_r(errno, (char[128]){0}, 128));
}

bool make_folders_for(const char *path, Status *status) {
  char folder[PATH_MAX];
  for (const char *slash = *path ? strchr(path + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
    if (slash - path >= PATH_MAX) return invalid(status, "a path has fewer than %d bytes", PATH_MAX);
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) return refuse("make the folder", folder, status);
  }
  return true;
}

bool move_file(const char *from, const char *to, Status *status) {
  return rename(from, to) == 0 || refuse("move", from, status);
}
