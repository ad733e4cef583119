#include "base/os/file_system.h"

#include "base/os/windows/win32.h"
// These need windows.h.
#include <aclapi.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>

// NULL on failure. Others may read, write and rename the file meanwhile, as under POSIX. It may be a folder.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
  wchar_t wide[PATH_BYTES];
  if (!to_wide_path(path, wide)) return NULL;
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(wide, access, sharing, NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  return handle != INVALID_HANDLE_VALUE || set_errno() ? handle : NULL;
}

static FileFacts facts_of(HANDLE handle) {
  FILE_STANDARD_INFO found;
  if (GetFileType(handle) != FILE_TYPE_DISK) return (FileFacts){0};
  if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &found, sizeof found)) return (FileFacts){0};
  return (FileFacts){!found.Directory, found.EndOfFile.QuadPart};
}

// Takes the handle, which may be that of a failed call.
static FILE *stream_over(HANDLE handle, const char *mode) {
  if (!handle) return NULL;
  int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
  FILE *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
  if (!file) descriptor >= 0 ? _close(descriptor) : CloseHandle(handle);
  return file;
}

FILE *system_open(const char *path, FileFacts *facts) {
  HANDLE handle = open_handle(path, GENERIC_READ, OPEN_EXISTING);
  if (handle) *facts = facts_of(handle);
  return stream_over(handle, "rb");
}

FILE *system_create(const char *path) { return stream_over(open_handle(path, GENERIC_WRITE, CREATE_NEW), "wb"); }

bool system_sync(FILE *file) { return _commit(_fileno(file)) == 0; }

// Some drives cannot give a final name, and those have no links either.
bool system_resolve(const char *path, char resolved[PATH_BYTES], FileFacts *facts) {
  HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  if (!handle) return false;
  *facts = facts_of(handle);
  wchar_t wide[PATH_BYTES];
  DWORD length = GetFinalPathNameByHandleW(handle, wide, PATH_BYTES, FILE_NAME_NORMALIZED);
  CloseHandle(handle);
  return ((length > 0 && length < PATH_BYTES) || to_wide_path(path, wide)) && from_wide(wide, resolved);
}

bool system_may_write(const char *path) {
  HANDLE handle = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
  return handle && CloseHandle(handle);
}

// The list of who may use the file, and whether that follows its folder's. A drive may keep no such lists.
bool system_copy_permissions(const char *from, const char *to) {
  wchar_t source[PATH_BYTES], target[PATH_BYTES];
  if (!to_wide_path(from, source) || !to_wide_path(to, target)) return false;
  PSECURITY_DESCRIPTOR security = NULL;
  ACL *list = NULL;
  DWORD error =
      GetNamedSecurityInfoW(source, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL, &security);
  SECURITY_DESCRIPTOR_CONTROL control;
  if (!error && list && GetSecurityDescriptorControl(security, &control, &(DWORD){0})) {
    DWORD inheritance =
        control & SE_DACL_PROTECTED ? PROTECTED_DACL_SECURITY_INFORMATION : UNPROTECTED_DACL_SECURITY_INFORMATION;
    error =
        SetNamedSecurityInfoW(target, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, NULL, NULL, list, NULL);
  }
  LocalFree(security);
  SetLastError(error);
  return !error || error == ERROR_NOT_SUPPORTED || set_errno();
}

// ReplaceFile would keep the permissions by itself, but may fail with the old file gone.
bool system_rename(const char *from, const char *to) {
  wchar_t source[PATH_BYTES], target[PATH_BYTES];
  return to_wide_path(from, source) && to_wide_path(to, target) &&
         (MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING) || set_errno());
}

// A drive or a share is there, but refuses to be made in other words than a folder does.
bool system_make_folder(const char *path) {
  wchar_t wide[PATH_BYTES];
  if (!to_wide_path(path, wide)) return false;
  if (CreateDirectoryW(wide, NULL)) return true;
  set_errno();
  if (GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES) errno = EEXIST;
  return false;
}

bool system_remove(const char *path) {
  wchar_t wide[PATH_BYTES];
  return to_wide_path(path, wide) && (DeleteFileW(wide) || RemoveDirectoryW(wide) || set_errno());
}

const char *system_error_text(int error, char *room, size_t bytes) {
  strerror_s(room, bytes, error);
  return room;
}
