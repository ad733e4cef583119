// While and Scan are one loop. Its body takes the carried values, a row of each scanned one, and the rest whole. It
// gives the carried values again, and a row for each stack.
#pragma once

#include "function/control/callee.h"

enum { ANY_LENGTH = -1 };

typedef struct {
  Function *test;  // or NULL; it takes what the body takes
  Function *body;
  int carried, scanned;
  int64_t length;
  bool reverse;
} Loop;

// Makes the outputs of a call that has been checked.
bool run_loop(Call *call, Loop loop);
// Runs the op Scan. The frame owns the outputs.
bool run_scan(Frame *frame, const Loop *loop, Tensor *const *inputs, int input_count, Tensor **outputs);
