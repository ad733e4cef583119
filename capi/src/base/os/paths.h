// How the system spells paths.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { PATH_BYTES = 4096 };

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

static inline bool is_path_separator(char c) { return c && strchr(PATH_SEPARATORS, c); }

// The length of the path up to and including its last separator.
static inline size_t folder_length(const char *path) {
  size_t length = strlen(path);
  while (length > 0 && !is_path_separator(path[length - 1])) length--;
  return length;
}
