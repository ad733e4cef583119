// A file being read, which the reader's files share. Nothing in it is trusted: a function that loads can do only what
// calls of the C API could.
#pragma once

#include "function/stored/format.h"

typedef struct {
  RecordKind kind;
  // A Buffer for elements, a Function, or else a Tensor: a value, a variable's resource, or what a handle is to name.
  void *object;
  Tensor *alias;  // of all of the elements, once a capture uses them
  int elements;   // the record that a tensor lies in
} Record;

typedef struct {
  Frame frame;  // owns the records' objects
  Status *status;
  ARRAY(Record) records;
  const uint8_t *at, *end;  // what is left of the body that is being read
} Reader;

// In reader.c. Once the status has failed, these give zeros and NULL.
PRINTF_LIKE(2) bool damaged(Reader *reader, const char *format, ...);
PRINTF_LIKE(2) bool unknown(Reader *reader, const char *format, ...);
int64_t take_number(Reader *reader);
int64_t take_between(Reader *reader, int64_t least, int64_t most, const char *what);
// Of items that take a byte or more each.
int take_count(Reader *reader, int most, const char *what);
const char *take_text(Reader *reader, int64_t *bytes);
DType take_dtype(Reader *reader);
// Gives the rank, which is at least `least_rank`.
int take_shape(Reader *reader, int least_rank, int64_t dims[MAX_RANK]);
// `kinds` has a letter for each kind that will do, and '?' if there need be none.
Record *take_record(Reader *reader, const char *kinds);

// In read_tensors.c and read_function.c. These read a body, and give the record's object, which the frame owns.
Buffer *read_strings(Reader *reader);
Tensor *read_tensor(Reader *reader, int *elements);
Tensor *read_variable_record(Reader *reader);
Tensor *read_capture(Reader *reader);
Function *read_function(Reader *reader, RecordKind kind);
