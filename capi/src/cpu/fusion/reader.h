// Brings each operand into a draft, in the cheapest way that its layout allows, and only once.
#pragma once

#include "base/containers/id_map.h"
#include "cpu/copy.h"
#include "cpu/fusion/draft.h"

// A known number is repeated ahead of time if that takes no more than this.
enum { REPEATED_NUMBER_BYTES = 256 };

// Two operands with the same source are the same value. It has no padding.
typedef struct {
  int64_t block, offset;  // for a known number, -1
  char number[MAX_ITEM_BYTES];
  int64_t form;
  Layout layout;
} Source;

typedef struct {
  Source source;
  int value;
} Read;

typedef struct {
  Draft *draft;
  Status *status;
  IdMap results;  // a TileValue for each block that the group writes, by its number plus one
  IdMap by_hash;  // a Read for each Source
  Read *reads;    // with room for all
  int read_count;
} Reader;

bool note_result(Reader *reader, int block, int value);

// The length of the runs in which a chain would rather read a layout than have it made adjacent, or 0.
int64_t preferred_run(const Layout *layout);

// The elements that `layout` picks from an operand, made adjacent. NO_VALUE if memory runs out.
int read_adjacent(Reader *reader, const FusionOperand *operand, const Layout *layout);
// The same in any form. If that has runs, `*length` becomes theirs; they must agree with one that it holds.
int read_for_chain(Reader *reader, const FusionOperand *operand, const Layout *layout, int32_t *length);

void reader_free(Reader *reader);
