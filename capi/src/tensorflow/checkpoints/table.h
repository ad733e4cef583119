// LevelDB's table, which indexes a checkpoint: keys in order, each with a value.
#pragma once

#include "base/containers/array.h"
#include "core/text.h"
#include "runtime/calls/frame.h"
#include "tensorflow/protobuf/wire.h"

typedef struct {
  Wire key, value;
} TableEntry;

// All zeros is an empty one. It borrows its keys and values.
typedef ARRAY(TableEntry) Table;

// Appends the entries of a file. They point into it, and into the frame's memory.
bool table_read(Frame *frame, Wire file, Table *table);
// NULL if there is no such key.
const TableEntry *table_find(const Table *table, Wire key);

bool table_add(Table *table, Wire key, Wire value, Status *status);
void table_sort(Table *table);
// The table must be sorted, and `out` empty.
void table_write(Text *out, const Table *table);
