// Windows's own header, and its wide strings.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/os/paths.h"

// Each of these fails with errno set.
bool to_wide(const char *text, wchar_t wide[PATH_BYTES]);
bool from_wide(const wchar_t *wide, char text[PATH_BYTES]);
// An absolute path, in the form that has no limit of 260 characters if it needs that.
bool to_wide_path(const char *path, wchar_t wide[PATH_BYTES]);
// Sets errno from the error of the last call to Windows, and returns false.
bool set_errno(void);

// Whether ExitProcess has ended every other thread, wherever it was. From ntdll.dll.
BOOLEAN NTAPI RtlDllShutdownInProgress(void);
