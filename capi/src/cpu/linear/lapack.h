// Runs LAPACK over stacks of matrices. A task copies a matrix into column-major workspace, calls the
// routines, and copies the results out. The factorizations of factorizations.h run the same way.
#pragma once

#include "cpu/linear/batch.h"
#include "cpu/linear/factorizations.h"
#include "ops/linear/matrices.h"

typedef enum { POTRF, GEQRF, ORGQR, GESDD, SYEVD, GEEV, ROUTINE_COUNT } Routine;

// Fortran passes the length of each character argument after the others.
typedef size_t TextLength;

enum { LAPACK_MAX_REGIONS = 8 };

typedef struct Lapack Lapack;

// One matrix of the stack.
typedef struct {
  const BatchItem *item;  // its operands are the inputs, and then the outputs
  void *regions[LAPACK_MAX_REGIONS];
} Problem;

struct Lapack {
  Call *call;
  DType dtype;
  bool is_complex;
  int size, real_size;    // of an element and of its parts, in bytes
  int m, n, k;            // the first input's rows, columns, and the lesser of the two
  int work_count;         // LAPACK's lwork
  bool calls_routines;    // true at first. A task that does without them needs no OpenBLAS.
  void *const *routines;  // found by lapack_run
  bool (*task)(const Lapack *lapack, const Problem *problem);
  int region_count;
  size_t region_starts[LAPACK_MAX_REGIONS + 1];
};

// Takes the dtype of the first input, and checks that the matrices suit 32-bit indices.
bool lapack_init(Lapack *lapack, Call *call);
// Adds a region to each thread's workspace. They are numbered in this order.
void lapack_reserve(Lapack *lapack, int64_t count, int item_bytes);
// The same for a matrix that is padded, or else dense if the task calls routines.
void lapack_reserve_matrix(Lapack *lapack, int64_t rows, int64_t columns);
// Adds LAPACK's work array: the `least` elements that the routine documents, and more for its blocked
// methods.
bool lapack_reserve_work(Lapack *lapack, int64_t least);
// Runs a task on each matrix. It costs about `passes` times m n k multiply-adds.
bool lapack_run(Lapack *lapack, bool (*task)(const Lapack *, const Problem *), double passes);

// Copies the problem's matrix of an input to dense column-major memory.
void load_matrix(const Lapack *lapack, const Problem *problem, int input, void *to);
// Fills the problem's matrix of an output from memory whose columns start `leading` elements apart.
void store_matrix(const Lapack *lapack, const Problem *problem, int output, const void *from, int leading);
// The same two for a matrix in padded rows, or its transpose.
Padded load_padded(const Lapack *lapack, const Problem *problem, int input, bool transposes, void *to);
void store_padded(const Lapack *lapack, const Problem *problem, int output, bool transposes, Padded from);
// The start of the problem's part of an output, which is dense.
char *output_of(const Lapack *lapack, const Problem *problem, int output);
void conjugate(const Lapack *lapack, void *numbers, int64_t count);
void set_identity(const Lapack *lapack, void *matrix, int order);
// Sets the status to "the matrix at [1, 2] <complaint>".
bool reject_matrix(const Lapack *lapack, const Problem *problem, const char *complaint);
