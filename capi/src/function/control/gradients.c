#include "function/control/gradients.h"

#include "autograd/gradient.h"
#include "ops.h"

const BackwardBody *backward_body_for(Backward *pass, const Body *body, int first) {
  Frame *frame = pass->frame;
  if (!declares_shapes(body->function)) fail(frame->status, TF_UNIMPLEMENTED, "it has no gradient on this device");
  bool *reached = frame_array(frame, pass->output_count, sizeof *reached);
  for (int i = 0; reached && i < pass->output_count; i++) reached[i] = pass->out_grad[i] != NULL;
  return reached ? backward_body(frame, body, pass->wanted + first, reached) : NULL;
}

static Tensor *value_from(Backward *pass, Source source, int first) {
  int i = source.index;
  switch (source.kind) {
    case FROM_INPUT: return pass->in[first + i];
    case FROM_OUTPUT: return pass->out[i];
    case FROM_OUTPUT_GRADIENT:
      return pass->out_grad[i] ? pass->out_grad[i] : constant_like(pass->frame, pass->out[i], 0);
    default: return constant_like(pass->frame, pass->in[first + i], 0);
  }
}

Tensor **backward_inputs(Backward *pass, const BackwardBody *backward, int first) {
  int count = backward->function->argument_count;
  Tensor **inputs = frame_array(pass->frame, count, sizeof *inputs);
  for (int i = 0; inputs && i < count; i++) inputs[i] = value_from(pass, backward->sources[i], first);
  return inputs;
}

static Tensor *as_matrix(Frame *frame, Tensor *stack) {
  return op_Reshape(frame, stack, frame_ints(frame, (int64_t[]){-1, stack->shape[stack->rank - 1]}, 2));
}

void take_gradients(Backward *pass, const BackwardBody *backward, int first, Tensor *const *outputs) {
  for (int i = first; i < pass->input_count; i++) {
    const Yield *yield = &backward->yields[i - first];
    if (!pass->wanted[i] || yield->output == NO_OUTPUT) continue;
    pass->in_grad[i] = yield->right_factor == NO_OUTPUT
                           ? outputs[yield->output]
                           : op_MatMul(pass->frame, as_matrix(pass->frame, outputs[yield->output]),
                                       as_matrix(pass->frame, outputs[yield->right_factor]), true, false, false, false);
  }
}
