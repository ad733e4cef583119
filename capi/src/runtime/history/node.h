// The recorded graph. A tensor points at the node that made it; the node's step points at the inputs.
#pragma once

#include "base/lock.h"
#include "core/tensor.h"
#include "runtime/calls/op.h"

// A hook or a custom gradient: see autograd/callback.h.
typedef struct Callback {
  Object object;
  PT_GradientFunction function;
  void *arg;
  void (*deleter)(void *arg);  // foreign code, so the last reference never goes under a lock
  uint64_t serial;             // rises with each one made
  struct Callback *next_hook;  // under the node's lock
} Callback;

// What a node's gradient needs. It is apart from the node, so that a backward pass can take it and free it
// early.
typedef struct Step {
  Object object;
  const OpDef *op;
  Attr *attrs;
  int input_count, output_count;
  Tensor **in, **out;  // meta tensors, unless the gradient reads them; the outputs do not point back at the node
  bool *followed;      // which inputs some recorder followed
  Callback *callback;  // of a custom gradient
  struct Step *next_to_free;
} Step;

// Where backward() adds up the gradient of one value, and where its hooks are.
typedef struct Accumulator {
  struct Accumulator *next;
  uint64_t id;
  int holders;   // it accumulates while there are any
  Tensor *grad;  // a value, an alias or sparse
  Callback *hooks;
} Accumulator;

// A value that accumulates points at its node through a holder, which is a copy of that node with no step. The graph
// points at the node itself. So the gradient goes with the last tensor that could read it, even if its own history
// leads back to that node.
struct Node {
  Object object;
  Node *held;         // in a holder
  uint64_t first_id;  // the outputs' ids follow on from it
  int output_count;
  bool is_leaf;  // no op made it; it is there to accumulate
  bool tracked;  // backward() goes through it
  // Its outputs depend on a tape's gradient that varies with a tracked value. The tape's pass was not recorded for
  // backward(), which therefore refuses them.
  bool uses_tape_gradient;
  Lock lock;   // guards the next two
  Step *step;  // NULL in a leaf, and once a pass has taken it
  Accumulator *_Atomic accumulators;
  int tape_count;
  uint64_t tapes[];  // the serial numbers of the tapes that recorded it
};

// Its arrays are zeroed, and its attributes are a copy.
Step *step_new(const OpDef *op, const Attr *attrs, int input_count, int output_count, Status *status);
// Takes over `step`, even on failure. The caller fills in `tapes`.
Node *node_new(Step *step, uint64_t first_id, bool tracked, int tape_count, Status *status);
// The same, for the tapes that recorded `model`.
Node *node_new_like(const Node *model, Step *step, uint64_t first_id, bool tracked, Status *status);
// A node for backward() whose step a pass has already taken.
Node *node_new_consumed(uint64_t id, Status *status);
// Makes the value `id` accumulate. A NULL `node` makes it a leaf.
Node *node_new_holder(Node *node, uint64_t id, Status *status);

// The node of each value that uses a tape's gradient, but that nothing follows. It keeps no history alive.
extern Node tape_gradient_node;
// For a new result that nothing else sees yet.
void mark_tape_gradient(Tensor *tensor);
static inline bool uses_tape_gradient(const Tensor *tensor) { return tensor->node && tensor->node->uses_tape_gradient; }
static inline bool depends_on_tracked(const Tensor *tensor) { return tensor->tracked || uses_tape_gradient(tensor); }

static inline Node *graph_node(Node *node) { return node && node->held ? node->held : node; }

// A reference to the step, or NULL if it is gone. With `consume`, the node gives up its own.
Step *node_step(Node *node, bool consume);

static inline bool node_is_on_tape(const Node *node, uint64_t serial) {
  for (int i = 0; node && i < node->tape_count; i++) {
    if (node->tapes[i] == serial) return true;
  }
  return false;
}

// What follows accepts a holder for its node.

// False only if none of its values accumulates or has hooks. It takes no lock.
static inline bool node_has_accumulators(Node *node) { return node && graph_node(node)->accumulators; }
// NULL if the value does not accumulate. It lasts as long as the node, whose lock guards its `grad`.
Accumulator *node_accumulator(Node *node, uint64_t id);
// A reference to what has accumulated, or NULL.
Tensor *accumulator_read(Node *node, Accumulator *accumulator);
// Stores `grad`, which may be NULL and is retained, provided that the accumulator still holds `expected`.
bool accumulator_replace(Node *node, Accumulator *accumulator, const Tensor *expected, Tensor *grad);

bool node_add_hook(Node *node, uint64_t id, Callback *hook, Status *status);
// Removes the hook with this serial number, or with zero all of the value's.
void node_remove_hooks(Node *node, uint64_t id, uint64_t serial);
// A reference to the value's first hook whose serial number is above `after`, or NULL.
Callback *node_next_hook(Node *node, uint64_t id, uint64_t after);
// Whether a hook of the value, or the node's custom gradient, has this `arg`.
bool node_has_callback(Node *node, uint64_t id, const void *arg);
