// The generator, and the loops that shape its words into distributions.
#pragma once

#include "base/isa.h"
#include "ops/math/random.h"

// The generator rounds the number of words up to a multiple of this.
enum { RANDOM_STEP_WORDS = 64 };

// Makes `count` elements. `from` is for the loops that have an input.
typedef void SampleLoop(void *to, const uint32_t *words, int count, const SamplePlan *plan, const void *from);

// The pairs are for float32, which takes one word an element, and for float64, which takes two.
typedef struct {
  // The words from the counter `skip` places after the state's.
  void (*generate)(uint32_t *words, int count, const RandomState *state, uint64_t skip);
  SampleLoop *uniform[2];
  SampleLoop *normal[2];   // rounds `count` up to a multiple of two
  SampleLoop *dropout[2];  // one word an element in both
  SampleLoop *bernoulli;
} RandomLoops;

DECLARE_SIMD_TABLE(RandomLoops, random_loops)
