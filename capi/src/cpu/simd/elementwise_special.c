// The element-wise loops of the special functions. Their bodies are long, so unrolling would only make them large.
#include "cpu/simd/elementwise.h"

#undef INDEPENDENT_STEPS
#define INDEPENDENT_STEPS \
  STEPS_ARE_INDEPENDENT   \
  _Pragma("GCC unroll 1")

#include "elementwise_special.inc"
