// The one driver of element-wise loops, for any arity and layout.
#pragma once

#include "cpu/conversion.h"
#include "cpu/iterator.h"
#include "runtime/calls/call.h"

enum { ELEMENTWISE_MAX_INPUTS = 3 };

typedef struct {
  ElementLoop *loop;    // NULL stands for a copy
  int arity;            // how many of the call's inputs the loop reads
  bool widens;          // the loop takes and gives 16-bit floats as float32
  bool costly;          // it spends far longer on an element than moving one takes
  const char *refusal;  // the error for when it returns false
  PT_Cause cause;
} Elementwise;

// Fills the call's output from its inputs, which broadcast to it.
bool run_elementwise(Call *call, const Elementwise *work);

// copy_tensor, which also casts if the dtypes differ.
bool copy_converted(Frame *frame, Tensor *to, Tensor *from);

// An operand, and the dtype that the op takes it as, or gives it in.
typedef struct {
  Tensor *tensor;
  DType dtype;
} MapOperand;

// A loop and its operands, ready to compute any range of the output, in the order of its memory. Operand 0 is the
// output, which may have any layout.
typedef struct {
  Elementwise work;
  Iterator it;
  Conversion conversions[1 + ELEMENTWISE_MAX_INPUTS];  // between each operand's own dtype and the loop's
  int widest_bytes;
  int64_t panel_size;
  bool scatters;  // the output's elements are not adjacent
  bool streams;   // the output goes past the caches
  atomic_bool refused;
} ElementMap;

// With no loop, a map only converts its one input. The output may be an input too, unless the loop has a fallback.
bool run_map(Frame *frame, const Elementwise *work, const MapOperand *operands);
bool map_prepare(Frame *frame, ElementMap *map, const Elementwise *work, const MapOperand *operands);
// Puts the elements [begin, end) of an output without gaps at `to`, and leaves the output's own memory alone.
void map_compute(ElementMap *map, char *to, int64_t begin, int64_t end);

// The loop of an element-wise op for operands of this dtype.
Elementwise elementwise_work(Variant variant, DType dtype, int arity);

// The work that the kernel of `op` will do for such operands, none of them strings. False if it is no element-wise
// loop, may fail, or depends on values that are not known yet.
bool foresee_elementwise(const OpDef *op, const Tensor *first, const Tensor *last, bool last_is_known,
                         const Tensor *out, Elementwise *work);

// Whether walking a row touches a new cache line for each element, when a tiled copy would use the whole of each.
bool is_transposed(const Tensor *x);

// Comparison, concatenation and selection of strings.
bool string_elementwise(Call *call);
