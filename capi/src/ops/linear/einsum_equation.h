// The parser of einsum's equations.
#pragma once

#include "core/shape.h"

enum { EINSUM_MAX_LABELS = 64 };

// The label of each axis. Labels are numbered from zero, and each axis under an ellipsis has one too.
typedef struct {
  int rank;
  uint8_t labels[MAX_RANK];
} Subscripts;

typedef struct {
  Subscripts output;
  int label_count;
  char names[EINSUM_MAX_LABELS];  // each label's letter, or '.'
} Equation;

// Reads `length` bytes of any text. `inputs` come with their ranks, and are given their labels.
bool einsum_parse(const char *text, int length, Subscripts *inputs, int input_count, Equation *equation,
                  Status *status);
