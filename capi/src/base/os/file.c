#include "base/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static TF_Code code_of(int error) {
  if (error == ENOENT || error == ENOTDIR) return TF_NOT_FOUND;
  if (error == EACCES || error == EPERM || error == EROFS) return TF_PERMISSION_DENIED;
  bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG || error == ENOMEM || error == EMFILE;
  return is_full ? TF_RESOURCE_EXHAUSTED : TF_FAILED_PRECONDITION;
}

// Reports errno unless the call worked.
static bool check(bool worked, Status *status) {
  return worked || fail(status, code_of(errno), "%s", strerror_r(errno, (char[128]){0}, 128));
}

static bool check_regular(const struct stat *facts, Status *status) {
  return S_ISREG(facts->st_mode) || fail(status, TF_FAILED_PRECONDITION, "it is not a regular file");
}

FILE *file_open(const char *path, int64_t *bytes, Status *status) {
  // Opening a pipe would otherwise wait for a writer.
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat facts;
  FILE *file = NULL;
  if (check(descriptor >= 0 && fstat(descriptor, &facts) == 0, status) && check_regular(&facts, status)) {
    *bytes = facts.st_size;
    check((file = fdopen(descriptor, "rb")) != NULL, status);
  }
  if (!file && descriptor >= 0) close(descriptor);
  return file;
}

bool file_read(FILE *file, void *data, size_t bytes, Status *status) {
  if (fread(data, 1, bytes, file) == bytes) return true;
  return check(!ferror(file), status) && fail(status, TF_DATA_LOSS, "it shrank while it was being read");
}

bool file_write(FILE *file, const void *data, size_t bytes, Status *status) {
  return check(fwrite(data, 1, bytes, file) == bytes, status);
}

bool file_flush(FILE *file, Status *status) { return check(fflush(file) == 0, status); }

FILE *file_create(const char *path, Status *status) {
  FILE *file = fopen(path, "wbxe");
  check(file != NULL, status);
  return file;
}

// It lies in the target's folder, so that renaming it is atomic.
static FILE *new_draft(const char *target, char *path, size_t room, Status *status) {
  static atomic_uint drafts;
  const char *slash = strrchr(target, '/');
  FILE *draft;
  do {
    snprintf(path, room, "%.*s.saving-%d-%u", slash ? (int)(slash + 1 - target) : 0, target, getpid(), drafts++);
  } while (!(draft = fopen(path, "wbxe")) && errno == EEXIST);
  check(draft != NULL, status);
  return draft;
}

bool file_replace(const char *path, bool (*write)(FILE *draft, void *arg), void *arg, Status *status) {
  char resolved[PATH_MAX], draft_path[PATH_MAX + 64];
  struct stat old;
  bool exists = realpath(path, resolved) && stat(resolved, &old) == 0;
  if (!check(exists || errno == ENOENT, status)) return false;
  if (exists && !(check_regular(&old, status) && check(access(resolved, W_OK) == 0, status))) return false;
  const char *target = exists ? resolved : path;
  FILE *draft = new_draft(target, draft_path, sizeof draft_path, status);
  if (!draft) return false;
  bool ok = check(!exists || fchmod(fileno(draft), old.st_mode & ACCESSPERMS) == 0, status) && write(draft, arg) &&
            check(fflush(draft) == 0 && fsync(fileno(draft)) == 0, status);
  ok = check(fclose(draft) == 0, ok ? status : NULL) && ok && check(rename(draft_path, target) == 0, status);
  if (!ok) unlink(draft_path);
  return ok;
}
