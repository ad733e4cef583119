// Dynamic libraries.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/os/paths.h"

// The file of a library, and a list of at most four under which one version of its interface may be installed.
#if defined(_WIN32)
#define LIBRARY_FILE(name) "lib" name ".dll"
// As MSYS2, conda and vcpkg name them.
#define LIBRARY_FILES(name, version) "lib" name "-" version ".dll", name version ".dll", LIBRARY_FILE(name), name ".dll"
#elif defined(__APPLE__)
#define LIBRARY_FILE(name) "lib" name ".dylib"
// The system does not search Homebrew's folder.
#define LIBRARY_FILES(name, version) LIBRARY_FILE(name "." version), "/opt/homebrew/lib/" LIBRARY_FILE(name "." version)
#else
#define LIBRARY_FILE(name) "lib" name ".so"
#define LIBRARY_FILES(name, version) LIBRARY_FILE(name) "." version
#endif

typedef struct Library Library;

// `name` is a path, or a file name for the system to search for. The library's symbols stay private. NULL on failure.
Library *library_open(const char *name);
// The same, but only if the process has loaded it already.
Library *library_open_loaded(const char *name);
// A second instance of a loaded library, with state of its own, which nothing else in the process can open. It stays
// loaded, and takes as much memory as its file. NULL where the system does not allow that.
Library *library_open_copy(Library *original);
void library_close(Library *library);

// NULL if there is none.
void *library_symbol(Library *library, const char *name);

// Writes the absolute path of the folder from which pytensor's own library was loaded.
bool own_library_folder(char folder[PATH_BYTES]);
