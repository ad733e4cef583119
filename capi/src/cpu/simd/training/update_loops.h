// The optimizers' arithmetic, over dense float32 or float64 elements.
#pragma once

#include "base/common.h"
#include "base/isa.h"

// Each one's value is its number of moments: the arrays of state that have the variable's shape.
typedef enum { UPDATE_DESCENT, UPDATE_MOMENTUM, UPDATE_ADAM, UPDATE_METHODS } UpdateMethod;
enum { UPDATE_MAX_ARRAYS = 3 };

typedef struct {
  UpdateMethod method;
  bool nesterov;
  double rate;
  double decay;         // this much of the variable is added to the gradient
  double beta1, beta2;  // how much of each moment is kept
  // Adam's: x = x * keep - rate * m / (sqrt(v) * root_scale + epsilon)
  double keep, root_scale, epsilon;
  bool stores_roots;  // a `v` that would overflow or underflow is stored as -sqrt(v)
} UpdateRule;

// `arrays` holds the variable's elements and then its moments'.
typedef void (*UpdateLoop)(const UpdateRule *rule, void *const *arrays, const void *grad, int64_t count);

// The sum of the squares of the elements, each first multiplied by `unit`, in float64.
typedef double (*SquaresLoop)(const void *elements, int64_t count, double unit);

typedef struct {
  UpdateLoop f32[UPDATE_METHODS], f64[UPDATE_METHODS];
  SquaresLoop squares[2];  // for float32 and float64
} UpdateLoops;

DECLARE_SIMD_TABLE(UpdateLoops, update_loops)
