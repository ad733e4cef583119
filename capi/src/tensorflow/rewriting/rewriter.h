// A function while it is rewritten: a list of steps over tensors. Each tensor is a constant or a *symbol*, which is a
// meta tensor that stands for a value of the run. A rule runs ops in `frame` as any C code does, and they add steps.
#pragma once

#include "base/containers/id_map.h"
#include "function/function.h"
#include "ops.h"
#include "runtime/dispatch/dispatch.h"
#include "tensorflow/graph/region.h"

typedef struct {
  const OpDef *op;
  Attr *attrs;
  Tensor **in, **out;
  int input_count, output_count;
  bool has_shapes;   // those of its operands are known, and they suit the op
  bool is_harmless;  // it has no effect and cannot fail, whatever its op's record says
} Step;

// Its tensor follows it in memory.
typedef struct {
  const Step *maker;  // NULL for an argument
  bool has_shape;     // otherwise its dtype is unknown too
  int uses;
  Tensor *replacement;           // or NULL
  const struct KnownList *list;  // or NULL
  int note;                      // for the pass under way
} Symbol;

typedef ARRAY(Step *) Steps;
typedef ARRAY(Tensor *) Tensors;

typedef struct Rewriter Rewriter;

// Gives a tensor that can stand for a step's only output, or NULL. It sees only steps that have shapes.
typedef Tensor *Rule(Rewriter *rewriter, const Step *step);

struct Rewriter {
  Interceptor interceptor;
  Frame *owner;   // of the constants
  Region memory;  // of the steps and the symbols. Counted objects would stay in their pools afterwards
  Frame frame;
  // May set the outputs of a new step to other tensors, and then gives true.
  bool (*simplify)(Rewriter *rewriter, Step *step);
  Steps steps;
  IdMap by_hash;  // finds a step that would be repeated
  Tensors arguments, results;
  int64_t folded_bytes;
  int expansions;  // of compositions that are under way, which cannot go on without the shapes of their parts
};

void rewriter_begin(Rewriter *rewriter, Frame *owner, bool (*simplify)(Rewriter *, Step *));
void rewriter_end(Rewriter *rewriter);
static inline bool rewriter_ok(const Rewriter *rewriter) { return status_ok(rewriter->owner->status); }

// Zeroed, and it lasts as long as the rewriter.
static inline void *rewriter_array(Rewriter *rewriter, int64_t count, size_t item_bytes) {
  return rewriter_ok(rewriter) ? region_array(&rewriter->memory, count, item_bytes, rewriter->owner->status) : NULL;
}
// With the dtype and the shape of `like`, which may be NULL.
Tensor *new_symbol(Rewriter *rewriter, const Tensor *like, const Step *maker);
void push_tensor(Rewriter *rewriter, Tensors *tensors, Tensor *tensor);

// Drops the steps that are not needed, and counts the uses of each symbol.
void drop_unused_steps(Rewriter *rewriter);
// Offers each step in turn to the rules, of which the last is NULL. The first that gives a tensor replaces it.
void apply_rules(Rewriter *rewriter, Rule *const *rules);

static inline bool is_constant(const Tensor *tensor) { return tensor && tensor->form != TENSOR_META; }
static inline Symbol *symbol_of(const Tensor *tensor) {
  return tensor && tensor->form == TENSOR_META ? (Symbol *)tensor - 1 : NULL;
}
static inline bool has_shape(const Tensor *tensor) {
  return is_constant(tensor) ? !dtype_is_opaque(tensor->dtype) : tensor && symbol_of(tensor)->has_shape;
}
static inline bool is_op(const Step *step, OpName name) { return step && step->op == &op_table[name]; }
static inline const Step *maker_of(const Tensor *tensor) { return symbol_of(tensor) ? symbol_of(tensor)->maker : NULL; }
// The step that makes the tensor, if it has that op.
static inline const Step *made_by(const Tensor *tensor, OpName name) {
  return is_op(maker_of(tensor), name) ? maker_of(tensor) : NULL;
}
static inline bool is_used_once(const Tensor *tensor) { return symbol_of(tensor) && symbol_of(tensor)->uses == 1; }
static inline int64_t last_dim(const Tensor *tensor) { return tensor->rank ? tensor->shape[tensor->rank - 1] : 1; }
static inline Tensor *shaped_like(Frame *frame, Tensor *x, const Tensor *like) {
  return reshaped(frame, x, like->rank, like->shape);
}
