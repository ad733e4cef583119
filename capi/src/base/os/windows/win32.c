#include "base/os/windows/win32.h"

#include <errno.h>
#include <wchar.h>

static int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    default: return EIO;
  }
}

bool set_errno(void) {
  errno = errno_of(GetLastError());
  return false;
}

bool to_wide(const char *text, wchar_t wide[PATH_BYTES]) {
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_BYTES) || set_errno();
}

bool from_wide(const wchar_t *wide, char text[PATH_BYTES]) {
  return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, PATH_BYTES, NULL, NULL) || set_errno();
}

static void replace_start(wchar_t *text, size_t length, const wchar_t *start) {
  wmemmove(text + wcslen(start), text + length, wcslen(text + length) + 1);
  wmemcpy(text, start, wcslen(start));
}

bool to_wide_path(const char *path, wchar_t wide[PATH_BYTES]) {
  // A folder's name must leave room for a file's of 12 characters.
  enum { ROOM = PATH_BYTES - sizeof "\\\\?\\UNC", SHORT = MAX_PATH - 12 };
  wchar_t given[PATH_BYTES];
  if (!to_wide(path, given)) return false;
  DWORD length = GetFullPathNameW(given, ROOM, wide, NULL);
  if (length == 0 || length >= ROOM) {
    errno = length ? ENAMETOOLONG : ENOENT;
    return false;
  }
  if (length < SHORT) return true;
  if (wide[1] == L':') {
    replace_start(wide, 0, L"\\\\?\\");
  } else if (wide[2] != L'?' && wide[2] != L'.') {
    replace_start(wide, 1, L"\\\\?\\UNC");  // a server's share
  }
  return true;
}
