#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

void text_append(Text *text, const char *data, size_t size) {
  if (!size || !status_ok(text->status)) return;
  if (size > text->capacity - text->size) {
    size_t capacity = 2 * (text->size + size) + 64;
    char *grown = scratch_array(capacity, 1, text->status);
    if (!grown) return;
    if (text->size) memcpy(grown, text->data, text->size);
    scratch_free(text->data);
    text->data = grown;
    text->capacity = capacity;
  }
  memcpy(text->data + text->size, data, size);
  text->size += size;
}

void text_add(Text *text, const char *string) { text_append(text, string, strlen(string)); }

void text_format(Text *text, const char *format, ...) {
  char line[STATUS_MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  text_add(text, line);
}

void text_free(Text *text) { scratch_free(text->data); }

bool text_finish(Text *text, TF_TString *cell) {
  if (status_ok(text->status) && !string_assign(cell, text->data, text->size)) fail_no_memory(text->status, text->size);
  text_free(text);
  return status_ok(text->status);
}
