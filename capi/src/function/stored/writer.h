// A file being put together, which the writer's files share. Elements stay where they are until it is written. Once the
// status has failed, nothing is added.
#pragma once

#include "base/containers/id_map.h"
#include "core/text.h"
#include "function/stored/format.h"

// Bytes that go in the file after the first `position` of its text.
typedef struct {
  size_t position, bytes;
  const void *data;
} Insertion;

typedef struct {
  Frame frame;  // keeps the elements alive
  Status *status;
  Text text;
  ARRAY(Insertion) insertions;
  int record_count;
  bool keeps_gradients;  // some instruction uses the gradients that parameters accumulate
  // To the numbers of records, plus one.
  IdMap by_address;  // of a function, a variable or a handle
  IdMap by_value;    // a hash of where the elements of a tensor lie
  ARRAY(TFE_TensorHandle *) captures;
} Writer;

// In writer.c. Those that give an int add a record, and give its number.
void put_number(Text *body, int64_t number);
void put_text(Text *body, const char *data, size_t bytes);
void put_numbers(Text *body, const int64_t *numbers, int count);
// It frees the body.
int write_record(Writer *writer, RecordKind kind, Text *body);
// The body is `padding` zeros, and then these bytes, which must last.
int write_raw_record(Writer *writer, RecordKind kind, int padding, const void *data, size_t bytes);
bool write_file(Writer *writer, const char *path);
// NO_RECORD if there is none yet.
int find_record(const IdMap *map, uint64_t key);
int remember_record(Writer *writer, IdMap *map, uint64_t key, int record);

// In written_tensors.c.
int write_constant(Writer *writer, const Tensor *tensor);
// Writes all of `captures`, whose records are then found by their handles.
void write_captures(Writer *writer);
