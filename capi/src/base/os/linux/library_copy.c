// The dynamic loader gives everyone who names a library the same instance, which it knows by the file's identity and by
// its SONAME. A copy in memory, with the SONAME taken out, is nobody else's.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/library.h"

static bool copy_file(int to, const char *path) {
  int from = open(path, O_RDONLY | O_CLOEXEC);
  if (from < 0) return false;
  struct stat file;
  struct rlimit limit;  // writing past it would raise SIGXFSZ
  bool ok = fstat(from, &file) == 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)file.st_size <= limit.rlim_cur;
  for (off_t done = 0; ok && done < file.st_size;) ok = sendfile(to, from, &done, file.st_size - done) > 0;
  close(from);
  return ok;
}

#define READ_AT(file, record, offset) (pread(file, record, sizeof *(record), offset) == sizeof *(record))

static bool remove_soname(int file) {
  ElfW(Ehdr) header;
  ElfW(Phdr) segment = {0};
  if (!READ_AT(file, &header, 0)) return false;
  for (int i = 0; segment.p_type != PT_DYNAMIC; i++) {
    if (i == header.e_phnum || !READ_AT(file, &segment, header.e_phoff + i * sizeof segment)) return false;
  }
  ElfW(Dyn) entry, ignored = {.d_tag = DT_DEBUG};  // a tag that means something only in an executable
  for (off_t offset = segment.p_offset; READ_AT(file, &entry, offset); offset += sizeof entry) {
    if (entry.d_tag == DT_NULL) return true;
    if (entry.d_tag == DT_SONAME) return pwrite(file, &ignored, sizeof ignored, offset) == sizeof ignored;
  }
  return false;
}

// The path has the process's number, so that it serves a debugger too.
static Library *open_descriptor(int file) {
  char self[PATH_BYTES], path[PATH_BYTES + 16];
  if (!realpath("/proc/self", self)) return NULL;
  snprintf(path, sizeof path, "%s/fd/%d", self, file);
  return library_open(path);
}

Library *library_open_copy(Library *original) {
  struct link_map *loaded;
  int file = dlinfo(original, RTLD_DI_LINKMAP, &loaded) == 0 ? memfd_create("pytensor-library", MFD_CLOEXEC) : -1;
  if (file < 0) return NULL;
  Library *copy = copy_file(file, loaded->l_name) && remove_soname(file) ? open_descriptor(file) : NULL;
  // The file of a loaded copy stays open, or else another library might be opened by the same path.
  if (!copy) close(file);
  return copy;
}
