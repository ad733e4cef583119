// A codec's shared library, loaded on first use, so that building needs neither it nor its headers.
#pragma once

#include "base/lock.h"
#include "base/os/library.h"
#include "base/status.h"

// A codec lists its functions in a macro, as F(result, name, parameters...). These make a table and its names of that.
#define CODEC_POINTER(Result, name, ...) Result (*name)(__VA_ARGS__);
#define CODEC_NAME(Result, name, ...) #name "\0"

typedef struct {
  const char *files[8];  // the first that loads is used
  const char *packages;  // what to install
  const char *names;
  void *table;
  Lock lock;
  const char *loaded;  // one of `files`
} CodecLibrary;

// Fills the table, unless that is done already.
bool codec_load(CodecLibrary *codec, Status *status);
