#include "base/os/library.h"

#include "base/os/windows/win32.h"

static bool is_path(const char *name) { return folder_length(name) > 0; }

static bool to_wide_name(const char *name, wchar_t wide[PATH_BYTES]) {
  return is_path(name) ? to_wide_path(name, wide) : to_wide(name, wide);
}

// A library given by its path finds those that lie beside it. One given by name is looked for in the program's folder,
// the system's and those added with AddDllDirectory, and then along PATH, but never in the current folder.
Library *library_open(const char *name) {
  wchar_t wide[PATH_BYTES], found[PATH_BYTES];
  if (!to_wide_name(name, wide)) return NULL;
  const DWORD beside = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR;
  HMODULE library = LoadLibraryExW(wide, NULL, is_path(name) ? beside : LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const wchar_t *folders = library || is_path(name) ? NULL : _wgetenv(L"PATH");
  DWORD length = folders && *folders ? SearchPathW(folders, wide, NULL, PATH_BYTES, found, NULL) : 0;
  if (length > 0 && length < PATH_BYTES) library = LoadLibraryExW(found, NULL, beside);
  return (Library *)library;
}

Library *library_open_loaded(const char *name) {
  wchar_t wide[PATH_BYTES];
  HMODULE library;
  return to_wide_name(name, wide) && GetModuleHandleExW(0, wide, &library) ? (Library *)library : NULL;
}

Library *library_open_copy(Library *original) { return NULL; }
void library_close(Library *library) { FreeLibrary((HMODULE)library); }

void *library_symbol(Library *library, const char *name) { return GetProcAddress((HMODULE)library, name); }

static HMODULE own_library(DWORD flags) {
  HMODULE self = NULL;
  GetModuleHandleExW(flags | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (const wchar_t *)own_library, &self);
  return self;
}

// Pool threads and thread-exit hooks outlive FreeLibrary.
__attribute__((constructor)) static void stay_loaded(void) { own_library(GET_MODULE_HANDLE_EX_FLAG_PIN); }

bool own_library_folder(char folder[PATH_BYTES]) {
  wchar_t wide[PATH_BYTES];
  DWORD length = GetModuleFileNameW(own_library(GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT), wide, PATH_BYTES);
  if (length == 0 || length == PATH_BYTES || !from_wide(wide, folder) || !is_path(folder)) return false;
  folder[folder_length(folder) - 1] = '\0';
  return true;
}
