// Fusion runs many kernel calls as one, and gives the bits that they would give.
//
// A fusion cuts every value that it makes into the same number of rows, so that row r of a result needs only row r of
// the other results. A row is one element for a plain chain, a row of a matrix once there is a reduction along it, and
// the whole value when all are small. It then runs the kernels' own loops over a tile of rows at a time, and what no
// other step reads never leaves the first-level cache. Plain float arithmetic runs in chains, within vector registers.
// One reduction over any axes may come last.
#pragma once

#include "core/tensor.h"
#include "runtime/calls/op.h"

// Elements that lie in a numbered block of memory.
typedef struct {
  const Tensor *tensor;  // gives the dtype, shape and strides
  int block;
  int64_t offset;  // in bytes
  bool is_known;   // `tensor` holds the values that every run will see
} FusionOperand;

// A call of a kernel, whose rule has run.
typedef struct {
  const OpDef *op;   // NULL for a step that must not be fused
  const void *plan;  // what the rule left in the Call
  const FusionOperand *in;
  int input_count;
  FusionOperand out;  // dense, and the whole of a block that this step alone writes; unused without `op`
  bool is_barrier;    // no earlier step may run after it
  bool is_kept;       // the output is read outside the step's group
} FusionStep;

typedef struct {
  int first, count;  // a range of `order`
  int64_t rows;      // 0 for a single step that is left to its kernel
  // Or NULL. A dense input that lies in the memory of the group's only result. The steps must then all be element-wise,
  // with a row for each element.
  const FusionOperand *overwritten;
} FusionGroup;

// Puts the steps' indices in `order`, and cuts that into groups, for which there must be room for `count`. Only steps
// that cannot fail move, and only to later. It sets `is_kept` for the outputs that other groups read; the caller has
// set it for the rest. Returns the number of groups, or -1. The time is linear.
int fusion_group(FusionStep *steps, int count, int block_count, int *order, FusionGroup *groups, Status *status);

// Immutable, so threads may share it. It keeps no pointer to the steps.
typedef struct Fusion Fusion;

Fusion *fusion_new(const FusionStep *steps, const int *order, const FusionGroup *group, Status *status);
void fusion_free(Fusion *fusion);

// Where it keeps the number of a block that it reads or writes, for each `index` until that gives NULL. A block may
// come several times. The numbers may be changed before the fusion is shared.
int *fusion_block(Fusion *fusion, int index);

// `blocks` has the address of each block that the group reads from outside or keeps; the latter overlap no other.
// It fails only for want of memory. If a mean is not finite, it sets `*is_doubtful`: the sum may have overflowed, and
// only the steps' own kernels then give the right results.
bool fusion_run(const Fusion *fusion, char *const *blocks, bool *is_doubtful, Status *status);
bool fusion_has_mean(const Fusion *fusion);

// `count` runs of `length` elements, which start `step` apart.
typedef struct {
  int64_t first, count, length, step;
} Runs;

// Runs a fusion that overwrites its input, which lies at `result`, over some elements, on this thread.
// False for lack of memory.
bool fusion_run_over(const Fusion *fusion, char *const *blocks, char *result, Runs runs);
