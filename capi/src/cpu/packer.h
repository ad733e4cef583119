// Kernels that copy their second input, the weight, into panels on each call, and can be given the panels instead.
// The results have the same bits either way. They also take an epilogue.
#pragma once

#include "cpu/epilogue.h"
#include "runtime/calls/call.h"

// Packing costs as much as about 8 rows of a product, so past this many it is not worth any memory.
enum { MOST_ROWS_FOR_PACKING = 256 };

// Each takes a call whose rule has run, and whose inputs are as the kernel needs them.
typedef struct {
  // The size of the panels, or 0 if they would save little. It reads no elements.
  int64_t (*bytes)(Call *call);
  void (*pack)(Call *call, void *panels);
  // Either may be NULL. Only a float32 result has an epilogue.
  bool (*kernel)(Call *call, const void *panels, const Epilogue *epilogue);
} Packer;

extern const Packer product_packer, convolution_packer;
