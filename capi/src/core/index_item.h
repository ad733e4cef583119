#pragma once

#include <stdint.h>

// One item of BasicIndex's spec. With a step of zero, `stop` is an ItemKind.
typedef struct {
  int64_t start, stop, step;
} IndexItem;

typedef enum { ITEM_INTEGER, ITEM_NEW_AXIS, ITEM_ELLIPSIS } ItemKind;

#define WHOLE_AXIS ((IndexItem){0, INT64_MAX, 1})
