#include "base/os/library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

Library *library_open(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
Library *library_open_loaded(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD); }
void library_close(Library *library) { dlclose(library); }

void *library_symbol(Library *library, const char *name) { return dlsym(library, name); }

bool own_library_folder(char folder[PATH_BYTES]) {
  Dl_info self;
  if (!dladdr(own_library_folder, &self) || !realpath(self.dli_fname, folder)) return false;
  *strrchr(folder, '/') = '\0';
  return true;
}
