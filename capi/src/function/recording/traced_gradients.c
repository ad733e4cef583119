// What the tracer makes of the gradients that parameters accumulate. Those of other leaves are recorded as the ops and
// writes that they are made of.
#include "autograd/accumulate.h"
#include "function/recording/trace.h"
#include "runtime/memory/sparse.h"

bool trace_owns_gradient(uint64_t id) { return trace_find(&trace->by_leaf, id) >= 0; }

// Notes whether the gradient from before the call matters, which it does unless it is first replaced.
static int owner_local(uint64_t id, InstructionKind kind) {
  TracedPlace *place = &trace->places.items[trace_find(&trace->by_leaf, id)];
  if (kind == DO_SET_GRADIENT) trace_remember(&trace->replaced_gradients, id, true);
  if (trace_find(&trace->replaced_gradients, id) >= 0) return place->local;
  trace->function->parameters.items[place->parameter].gradient_matters = true;
  if (trace->traits.items[place->parameter].flags & HAS_SPECIAL_GRADIENT) {
    trace_stop("it uses a gradient from before the call that is sparse, shared or recorded");
  }
  return place->local;
}

// Records the instruction, and stops watching until trace_resume.
static void emit_change(Frame *frame, InstructionKind kind, uint64_t id, Tensor *grad) {
  if (trace->is_dry) trace_stop("it changes a gradient");
  if (!dry_run_goes_on(frame->status)) return;
  if (grad && grad->node && frame->recording) trace_stop("it leaves a gradient with a history of its own");
  Tensor *rows = NULL, *values = grad && is_tracing() ? sparse_parts(frame, grad, &rows) : NULL;
  int inputs[] = {owner_local(id, kind), values ? trace_local_of(values) : 0, rows ? trace_local_of(rows) : 0};
  trace_emit((Instruction){kind, .input_count = 1 + (values != NULL) + (rows != NULL)}, inputs, true);
  trace->outer_writes++;
  observer = NULL;
}

static bool resume_after(bool ok) {
  if (!ok) trace_stop("a change to a gradient fails in it");
  trace_resume();
  return ok;
}

bool trace_accumulate(Frame *frame, Node *node, uint64_t id, Tensor *grad) {
  emit_change(frame, DO_ACCUMULATE, id, grad);
  return resume_after(status_ok(frame->status) && accumulate(frame, node, id, grad));
}

bool trace_set_gradient(Frame *frame, const Tensor *value, Tensor *grad) {
  emit_change(frame, DO_SET_GRADIENT, value->id, grad);
  return resume_after(status_ok(frame->status) && set_gradient(frame, value, grad));
}

Tensor *trace_lend_gradient(Frame *frame, const Tensor *value) {
  if (trace->is_dry) trace_stop("it uses a gradient");
  if (!dry_run_goes_on(frame->status)) return NULL;
  int owner = owner_local(value->id, DO_GRADIENT);
  observer = NULL;
  Tensor *grad = lend_gradient(frame, value);
  if (grad) trace_add_outer_place(trace_emit((Instruction){DO_GRADIENT, .input_count = 1, 1}, &owner, true), grad);
  resume_after(status_ok(frame->status));
  return grad;
}

Tensor *trace_sparse_read(const Tensor *sparse, Tensor **rows, Tensor *values) {
  int place = mark_number(&trace->marks, sparse);
  if (place < 0) return values;
  if (!*rows) trace_stop("it makes a sparse gradient dense");
  int first = trace_emit((Instruction){DO_SPARSE_PARTS, .input_count = 1, 2}, &trace->places.items[place].local, true);
  Tensor *own_rows = is_tracing() ? trace_marked(retain(*rows), first, &trace->status) : NULL;
  Tensor *own_values = own_rows ? tensor_clone(values, &trace->status) : NULL;
  if (own_values) {
    trace_add_outer_place(first + 1, own_values);
    Tensor *shared_rows = *rows, *shared_values = values;
    *rows = own_rows, values = own_values;
    own_rows = shared_rows, own_values = shared_values;
  }
  release(own_rows);
  release(own_values);
  trace_resume();
  return values;
}

void trace_differentiates(uint64_t tape) {
  if (trace->is_dry && !tape) return trace_stop("it runs a backward pass");
  trace->function->differentiates = trace->function->hides_gradients = true;
  FOR_EACH(place, &trace->places) {
    if (tape && place->header && node_is_on_tape(place->header->node, tape)) {
      return trace_stop("it takes a gradient through ops from before the call");
    }
  }
}
