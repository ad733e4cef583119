#include "base/os/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_BYTES >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

enum { ALL_PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO };

static FileFacts facts_of(const struct stat *file) { return (FileFacts){S_ISREG(file->st_mode), file->st_size}; }

// Takes the descriptor, which may be that of a failed call.
static FILE *stream_over(int descriptor, const char *mode) {
  FILE *file = descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
  if (!file && descriptor >= 0) close(descriptor);
  return file;
}

FILE *system_open(const char *path, FileFacts *facts) {
  FILE *file = stream_over(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), "rb");
  struct stat found;
  *facts = file && fstat(fileno(file), &found) == 0 ? facts_of(&found) : (FileFacts){0};
  return file;
}

FILE *system_create(const char *path) {
  return stream_over(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "wb");
}

bool system_sync(FILE *file) { return fsync(fileno(file)) == 0; }

bool system_resolve(const char *path, char resolved[PATH_BYTES], FileFacts *facts) {
  struct stat found;
  if (!realpath(path, resolved) || stat(resolved, &found) != 0) return false;
  *facts = facts_of(&found);
  return true;
}

bool system_may_write(const char *path) { return access(path, W_OK) == 0; }

bool system_copy_permissions(const char *from, const char *to) {
  struct stat found;
  return stat(from, &found) == 0 && chmod(to, found.st_mode & ALL_PERMISSIONS) == 0;
}

bool system_rename(const char *from, const char *to) { return rename(from, to) == 0; }
bool system_make_folder(const char *path) { return mkdir(path, ALL_PERMISSIONS) == 0; }
bool system_remove(const char *path) { return remove(path) == 0; }

// glibc's strerror_r returns the text, and the standard one a code.
static const char *returned_text(const char *text, const char *room) { return text; }
static const char *written_text(int code, const char *room) { return code == 0 ? room : "an unknown error"; }

const char *system_error_text(int error, char *room, size_t bytes) {
  __auto_type result = strerror_r(error, room, bytes);
  return _Generic(result, int: written_text, default: returned_text)(result, room);
}
