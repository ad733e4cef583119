// The part that a step can play in a fusion.
#pragma once

#include "cpu/elementwise.h"
#include "cpu/fusion/fusion.h"
#include "cpu/fusion/layout.h"
#include "cpu/reductions/reducer.h"

typedef enum {
  ROLE_NONE,
  ROLE_MAP,              // an element-wise loop, or a copy
  ROLE_JOIN,             // its inputs side by side
  ROLE_ROW_REDUCTION,    // of short runs of adjacent elements
  ROLE_FINAL_REDUCTION,  // any other, which can only end a fusion
} RoleKind;

enum { ROLE_MAX_INPUTS = 32 };

typedef struct {
  RoleKind kind;
  int arity;      // how many of the step's inputs it reads
  int64_t rows;   // it can be cut into any number of rows that divides this
  int64_t bytes;  // of the largest value that it handles
  Elementwise map;
  Fold fold;
  Yield yield;
  uint32_t axes;
} Role;

Role role_of(const FusionStep *step);

// The tensor whose shape the input at `index` is read as.
static inline const Tensor *read_as(const FusionStep *step, const Role *role, int index) {
  bool broadcasts = role->kind == ROLE_MAP && step->in[index].tensor->size != step->out.tensor->size;
  return broadcasts ? step->out.tensor : step->in[index].tensor;
}
