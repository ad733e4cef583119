// One execution of an op, as its rule, kernel or composition sees it. Dispatch has already checked the number
// of inputs, their dtypes and the attributes against the op's record, and it puts the op's name before any
// error.
#pragma once

#include "runtime/calls/frame.h"

enum { CALL_PLAN_BYTES = 1024 };

struct Call {
  const OpDef *op;
  Frame *frame;  // closed when the call returns; a kernel may run other ops in it, but a queued one has no context
  Status *status;
  const Device *device;
  Tensor **in;   // lists are flattened
  Tensor **out;  // likewise; NULL until made
  int input_count, output_count;
  Attr *attrs;
  _Alignas(16) char plan[CALL_PLAN_BYTES];
};

// Plain data that a rule works out and leaves for its kernel. It must not point into the frame or the stack.
#define CALL_PLAN(call, Type) ((Type *)((call)->plan + 0 * sizeof(char[sizeof(Type) <= CALL_PLAN_BYTES ? 1 : -1])))

// Allocates an output, dense and uninitialised, with the dtype that the record gives it, unless it is there already, as
// when the op runs in place. The kernel is skipped when every output is empty.
bool call_output(Call *call, int index, int rank, const int64_t *shape);
DType call_output_dtype(const Call *call, int index);
// The dtype that an op without lists takes an input as. Only if the op `converts` can the input's own be another.
static inline DType call_input_dtype(const Call *call, int index) {
  int type = call->op->inputs[index].type_attr;
  return UNLIKELY(type != NO_ATTR && call->attrs[type].converts) ? call->attrs[type].i : call->in[index]->dtype;
}
// A composition's output. False for NULL, which is what a failed frame gives.
bool call_return(Call *call, int index, Tensor *tensor);

// These check the input at `index`, and name it in their errors.
const char *call_input_name(const Call *call, int index);
bool expect_rank(Call *call, int index, int rank);
bool expect_min_rank(Call *call, int index, int rank);
bool expect_shape(Call *call, int index, int rank, const int64_t *shape);
// A scalar or a vector of at most MAX_RANK integers.
bool read_ints(Call *call, int index, Shape *values);
// An input of exactly one element.
bool read_int(Call *call, int index, int64_t *value);
bool read_double(Call *call, int index, double *value);
// One integer in [-rank, rank), mapped to [0, rank).
bool read_axis(Call *call, int index, int rank, int *axis);

// The rule of an op whose only output has the shape of its first input.
bool same_shape_rule(Call *call);
