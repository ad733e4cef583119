#include "tensorflow/images/codec_library.h"

#include <string.h>

#include "base/common.h"

static bool fill_table(CodecLibrary *codec, const char *file) {
  Library *library = file ? library_open(file) : NULL;
  char *slot = codec->table;
  for (const char *name = codec->names; library && *name; name += strlen(name) + 1, slot += sizeof(void *)) {
    void *function = library_symbol(library, name);
    if (!function) return library_close(library), false;
    memcpy(slot, &function, sizeof function);
  }
  return library;
}

bool codec_load(CodecLibrary *codec, Status *status) {
  lock_acquire(&codec->lock);
  for (int i = 0; !codec->loaded && i < COUNT_OF(codec->files); i++) {
    if (fill_table(codec, codec->files[i])) codec->loaded = codec->files[i];
  }
  bool loaded = codec->loaded;
  lock_release(&codec->lock);
  return loaded || fail(status, TF_FAILED_PRECONDITION, "%s could not be loaded: install the package %s",
                        codec->files[0], codec->packages);
}
