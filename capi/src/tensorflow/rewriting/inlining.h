// Adds a function's instructions to a rewriter. Where constants decide a branch or a loop, it adds what would run.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

typedef struct {
  Rewriter *rewriter;
  int room;           // how many more instructions of loops it may unroll
  bool has_overrun;   // a loop did not end within that
  bool hides_shapes;  // as any of the functions does
} Inlining;

// The function is one that lowering has made.
void inline_function(Inlining *inlining, const Function *function, Tensor *const *arguments, Tensor **results);
