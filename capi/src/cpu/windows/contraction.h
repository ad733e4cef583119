// A matrix product whose row index and term index each stand for several strided axes. A convolution and its
// gradients are such products over the images as they lie, so that no patch is ever copied.
#pragma once

#include "core/dtype.h"
#include "core/shape.h"
#include "cpu/epilogue.h"
#include "cpu/simd/windows/contraction_loops.h"

enum {
  FEWEST_SHARED_ROWS = 32,  // for a thread; with fewer, threads share out the columns, and each reads only a part of b
};

static inline int64_t lattice_size(const Lattice *lattice) { return dims_product(lattice->lengths, 0, LATTICE_AXES); }

// For each group and each j < n: c[c_rows(i) + j] = the sum over p of a[a_rows(i) + a_terms(p)] *
// b[b_terms(p) + j], finished. From one group to the next, a moves on by `a_group_step`, and the rest by n.
typedef struct {
  DType dtype;  // float32, float64 or int64
  int64_t groups, n, a_group_step;
  const char *a, *b;
  char *c;
  Lattice a_rows, c_rows, a_terms, b_terms;
  Finish finish;
  const Epilogue *epilogue;  // for the steps after the Finish, or NULL; c must then be dense
} Contraction;

const ContractionKernels *contraction_kernels(DType dtype);
// Takes the terms [begin, end) of each sum, on the thread pool. False for lack of memory, or if stopped.
bool contract(const Contraction *contraction, int64_t begin, int64_t end);
// Takes the whole sums of the rows [begin, end), on this thread.
bool contract_rows(const Contraction *contraction, int64_t begin, int64_t end);
