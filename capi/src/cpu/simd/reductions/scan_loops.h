// The inner loops of running sums and products.
#pragma once

#include "base/isa.h"
#include "core/dtype.h"

typedef enum { SCAN_SUM, SCAN_PROD, SCAN_RECURRENCE, SCAN_COUNT } Scan;

// A single column is summed in groups, which follow its first element.
enum { SCAN_TILE = 1024, SCAN_GROUP = 4, SCAN_TOTAL_BYTES = 16 };

// Adjacent columns, at most SCAN_TILE of them, that are scanned side by side.
typedef struct {
  void *out;
  const void *x, *terms;  // only a recurrence reads `terms`
  int64_t length, step;   // along the axis; the step is in elements, and negative to go backwards
  int64_t columns;
  bool exclusive;
  void *totals;     // NULL, or where a total for each column is left, with room for SCAN_TOTAL_BYTES each
  bool resumes;     // goes on from `totals`
  int64_t repeats;  // how many such tiles lie end to end
} ScanTile;

typedef void (*ScanLoop)(const ScanTile *tile);

typedef struct {
  ScanLoop by_dtype[DTYPE_LIMIT][SCAN_COUNT];  // for the dtypes of 32 bits or more
} ScanLoops;

DECLARE_SIMD_TABLE(ScanLoops, scan_loops)
