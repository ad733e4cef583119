// The fields of a record's body.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "function/stored/reader.h"

static bool refuse(Reader *reader, TF_Code code, const char *prefix, const char *format, va_list arguments) {
  if (!status_ok(reader->status)) return false;
  char cause[STATUS_MESSAGE_BYTES];
  vsnprintf(cause, sizeof cause, format, arguments);
  return fail(reader->status, code, "%s %s", prefix, cause);
}

bool damaged(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  refuse(reader, TF_DATA_LOSS, "it is damaged:", format, arguments);
  va_end(arguments);
  return false;
}

bool unknown(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  refuse(reader, TF_UNIMPLEMENTED, "it needs a newer pytensor, for", format, arguments);
  va_end(arguments);
  return false;
}

int64_t take_number(Reader *reader) {
  uint64_t coded = 0;
  for (int shift = 0; status_ok(reader->status) && shift < 64 && reader->at < reader->end; shift += 7) {
    coded |= (uint64_t)(*reader->at & 0x7f) << shift;
    if (*reader->at++ < 0x80) return (int64_t)(coded >> 1 ^ -(coded & 1));
  }
  return damaged(reader, "a number is cut short or too long");
}

int64_t take_between(Reader *reader, int64_t least, int64_t most, const char *what) {
  int64_t number = take_number(reader);
  if (number >= least && number <= most) return number;
  return damaged(reader, "%s is %" PRId64 ", but must be from %" PRId64 " to %" PRId64, what, number, least, most);
}

int take_count(Reader *reader, int most, const char *what) {
  return take_between(reader, 0, min_i64(most, reader->end - reader->at - 1), what);
}

const char *take_text(Reader *reader, int64_t *bytes) {
  *bytes = take_number(reader);
  if (*bytes < 0 || *bytes > reader->end - reader->at) *bytes = damaged(reader, "a text is longer than its record");
  reader->at += *bytes;
  return status_ok(reader->status) ? (const char *)reader->at - *bytes : NULL;
}

DType take_dtype(Reader *reader) {
  int64_t dtype = take_between(reader, 1, INT32_MAX, "a dtype");
  return dtype_is_valid(dtype) ? (DType)dtype : unknown(reader, "dtype %" PRId64, dtype);
}

int take_shape(Reader *reader, int least_rank, int64_t dims[MAX_RANK]) {
  int rank = take_between(reader, least_rank, MAX_RANK, "a rank");
  for (int i = 0; i < rank; i++) dims[i] = take_number(reader);
  return rank;
}

Record *take_record(Reader *reader, const char *kinds) {
  int number = take_between(reader, strchr(kinds, '?') ? NO_RECORD : 0, reader->records.count - 1, "a record's number");
  if (number == NO_RECORD || !status_ok(reader->status)) return NULL;
  Record *record = &reader->records.items[number];
  if (record->object && strchr(kinds, record->kind)) return record;
  damaged(reader, "record %d is of kind %c, where one of %s is needed", number, record->kind, kinds);
  return NULL;
}
