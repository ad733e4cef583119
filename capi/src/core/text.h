// A string that grows. It starts as (Text){.status = status}, and ignores what is added once that has failed.
#pragma once

#include "base/common.h"
#include "base/status.h"
#include "core/strings.h"

typedef struct {
  Status *status;
  char *data;
  size_t size, capacity;
} Text;

void text_append(Text *text, const char *data, size_t size);
void text_add(Text *text, const char *string);
// For up to a line.
PRINTF_LIKE(2) void text_format(Text *text, const char *format, ...);
void text_free(Text *text);
// Copies the text into a cell, and frees it. False if the status has failed.
bool text_finish(Text *text, TF_TString *cell);
