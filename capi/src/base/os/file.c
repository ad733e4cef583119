#include "base/os/file.h"

#include <errno.h>
#include <stdatomic.h>

#include "base/os/errors.h"
#include "base/os/file_system.h"
#include "base/os/process.h"

static TF_Code code_of(int error) {
  if (error == ENOENT || error == ENOTDIR) return TF_NOT_FOUND;
  if (error == EFBIG) return TF_RESOURCE_EXHAUSTED;
  TF_Code code = code_of_errno(error);
  return code == TF_PERMISSION_DENIED || code == TF_RESOURCE_EXHAUSTED ? code : TF_FAILED_PRECONDITION;
}

// Reports errno unless the call worked.
static bool check(bool worked, Status *status) {
  return worked || fail(status, code_of(errno), "%s", system_error_text(errno, (char[128]){0}, 128));
}

static bool check_regular(const FileFacts *facts, Status *status) {
  return facts->is_regular || fail(status, TF_FAILED_PRECONDITION, "it is not a regular file");
}

FILE *file_open(const char *path, int64_t *bytes, Status *status) {
  FileFacts facts;
  FILE *file = system_open(path, &facts);
  if (!check(file != NULL, status)) return NULL;
  *bytes = facts.bytes;
  if (check_regular(&facts, status)) return file;
  fclose(file);
  return NULL;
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
  FILE *file = system_create(path);
  check(file != NULL, status);
  return file;
}

// It lies in the target's folder, so that renaming it is atomic.
static FILE *new_draft(const char *target, char *path, size_t room, Status *status) {
  static atomic_uint drafts;
  FILE *draft;
  do {
    snprintf(path, room, "%.*s.saving-%d-%u", (int)folder_length(target), target, process_id(), drafts++);
  } while (!(draft = system_create(path)) && errno == EEXIST);
  check(draft != NULL, status);
  return draft;
}

bool file_replace(const char *path, bool (*write)(FILE *draft, void *arg), void *arg, Status *status) {
  char resolved[PATH_BYTES], draft_path[PATH_BYTES + 64];
  FileFacts old;
  bool exists = system_resolve(path, resolved, &old);
  if (!check(exists || errno == ENOENT, status)) return false;
  if (exists && !(check_regular(&old, status) && check(system_may_write(resolved), status))) return false;
  const char *target = exists ? resolved : path;
  FILE *draft = new_draft(target, draft_path, sizeof draft_path, status);
  if (!draft) return false;
  bool ok = check(!exists || system_copy_permissions(target, draft_path), status) && write(draft, arg) &&
            check(fflush(draft) == 0 && system_sync(draft), status);
  ok = check(fclose(draft) == 0, ok ? status : NULL) && ok && check(system_rename(draft_path, target), status);
  if (!ok) system_remove(draft_path);
  return ok;
}
