#include "autograd/chain_rule.h"

#include <string.h>

#include "autograd/gathered_parts.h"
#include "op_functions.h"
#include "runtime/memory/sparse.h"

// For higher orders, the saved outputs must lead back to their node.
static Tensor **attached_outputs(Frame *frame, Node *node, const Step *step) {
  Tensor **outputs = frame_array(frame, step->output_count, sizeof *outputs);
  for (int i = 0; outputs && i < step->output_count; i++) {
    if (!(outputs[i] = frame_own(frame, tensor_clone(step->out[i], frame->status)))) return NULL;
    if (dtype_is_inexact(outputs[i]->dtype)) tensor_set_identity(outputs[i], outputs[i]->id, node, node->tracked);
  }
  return outputs;
}

// The saved inputs, in the dtypes that the op's kernel converted them to.
static Tensor **converted_inputs(Frame *frame, const Step *step) {
  Tensor **inputs = step->in;
  for (int i = 0; step->op->converts && !step->op->has_lists && i < step->input_count; i++) {
    int type = step->op->inputs[i].type_attr;
    Tensor *x = step->in[i];
    if (type == NO_ATTR || x->dtype == step->attrs[type].i || x->form == TENSOR_META) continue;
    if (inputs == step->in) {
      if (!(inputs = frame_array(frame, step->input_count, sizeof *inputs))) return NULL;
      memcpy(inputs, step->in, step->input_count * sizeof *inputs);
    }
    inputs[i] = op_Cast(frame, x, step->attrs[type].i, false);
  }
  return inputs;
}

static void conjugate_all(Frame *frame, Tensor **grads, int count) {
  for (int i = 0; i < count; i++) {
    if (grads[i] && dtype_is_complex(grads[i]->dtype)) grads[i] = op_Conj(frame, grads[i]);
  }
}

// Whether the op only hands its gradient on, so that it need not be dense.
static bool keeps_sparse(const Step *step) {
  bool is_identity = step->op == &op_table[OP_Identity] || step->op == &op_table[OP_Snapshot];
  return is_identity && dtype_is_float(step->out[0]->dtype);
}

// Fills `in_grad`, not yet fitted to the inputs, from `out_grad`, whose entries may be NULL and are overwritten.
static bool run_gradient_function(Frame *frame, Node *node, const Step *step, Tensor **out_grad, const bool *wanted,
                                  Tensor **in_grad) {
  const OpDef *op = step->op;
  uint32_t unused = 0;
  for (int i = 0; i < step->output_count; i++) {
    if (out_grad[i] && out_grad[i]->form == TENSOR_SPARSE && !keeps_sparse(step)) {
      out_grad[i] = sparse_to_dense(frame, out_grad[i]);
    }
    if (out_grad[i] || !dtype_is_inexact(step->out[i]->dtype) || op->runs_functions) continue;
    if (i < 32) unused |= (uint32_t)1 << i;
    out_grad[i] = constant_like(frame, step->out[i], 0);
  }
  for (int i = 0; i < step->input_count; i++) in_grad[i] = NULL;

  bool conjugates = op->holomorphic && dtype_is_complex(step->out[0]->dtype);
  if (conjugates) conjugate_all(frame, out_grad, step->output_count);
  Backward pass = {
      .op = op,
      .attrs = step->attrs,
      .callback = step->callback,
      .frame = frame,
      .input_count = step->input_count,
      .output_count = step->output_count,
      .in = converted_inputs(frame, step),
      .out = frame->recording ? attached_outputs(frame, node, step) : step->out,
      .out_grad = out_grad,
      .unused = unused,
      .wanted = wanted,
      .in_grad = in_grad,
  };
  if (!status_ok(frame->status) || !op->gradient(&pass)) return false;
  if (conjugates) conjugate_all(frame, in_grad, step->input_count);
  return status_ok(frame->status);
}

// Whether the step is a BasicIndex that leaves elements out.
static bool views_part(const Step *step) {
  return step->op == &op_table[OP_BasicIndex] && step->out[0]->size < step->in[0]->size;
}

MaskRule mask_rule(const Step *step) {
  if ((uintptr_t)step->op - (uintptr_t)op_table < sizeof op_table) return mask_rules[step->op - op_table];
  // The library's own steps outside the table relate a buffer to its views.
  return step->callback || step->op->is_users ? MASK_ENDS : MASK_STARTS;
}

bool needs_mask(const Step *step, int index) {
  return mask_rule(step) == MASK_PASSES && step->op->saves && step->op->saves[index];
}

// Whether the masks of the inputs are to be found by running the gradient function on those of the outputs.
static bool moves_masks(const Step *step, MaskRule rule, const Gradient *out, const bool *mask_wanted) {
  if (rule != MASK_MOVES && rule != MASK_STARTS) return false;
  bool any_wanted = false, any_left_out = rule == MASK_STARTS;
  for (int i = 0; i < step->input_count; i++) any_wanted |= mask_wanted[i];
  for (int i = 0; any_wanted && i < step->output_count; i++) {
    any_left_out |= out[i].mask || (!out[i].value && dtype_is_inexact(step->out[i]->dtype));
  }
  return any_wanted && any_left_out;
}

static Tensor *mask_or_ones(Frame *frame, const Gradient *gradient) {
  if (gradient->mask || !gradient->value) return gradient->mask;
  return constant_like(frame, gradient->value, 1);
}

// `scratch` has room for a tensor for each output and each input.
static void move_masks(Frame *frame, Node *node, const Step *step, const Gradient *out, const bool *mask_wanted,
                       Gradient *in, Tensor **scratch) {
  const Recording *recording = frame->recording;
  frame->recording = NULL;
  Tensor **out_mask = scratch, **in_mask = scratch + step->output_count;
  for (int i = 0; i < step->output_count; i++) {
    // A scalar keeps the mask as small as the condition that it comes from.
    bool takes_scalar = step->op == &op_table[OP_SelectV2] && !out[i].mask;
    out_mask[i] = takes_scalar ? frame_scalar_like(frame, step->out[i], 1) : mask_or_ones(frame, &out[i]);
  }
  bool ok = run_gradient_function(frame, node, step, out_mask, mask_wanted, in_mask);
  for (int i = 0; ok && i < step->input_count; i++) {
    if (mask_wanted[i]) in[i].mask = fit_gradient(frame, in_mask[i], step->in[i]);
  }
  frame->recording = recording;
}

// The gradient of an element-wise op's input takes the output's mask, which must be applied before any sum.
static Gradient pass_mask(Frame *frame, const Step *step, int index, Tensor *grad, const Gradient *out,
                          bool keeps_mask) {
  const Tensor *input = step->in[index];
  Gradient in = {.value = grad, .mask = out->mask, .unapplied = out->unapplied || needs_mask(step, index)};
  if (!keeps_mask || !same_shape(input, step->out[0])) apply_mask(frame, &in);
  in.value = fit_gradient(frame, in.value, input);
  in.mask = keeps_mask ? fit_gradient(frame, in.mask, input) : NULL;
  return in;
}

static void differentiate_step(Frame *frame, Node *node, const Step *step, Gradient *out, const bool *wanted,
                               const bool *mask_wanted, Gradient *in) {
  MaskRule rule = mask_rule(step);
  int count = step->output_count + step->input_count;
  Tensor *few[FEW_OPERANDS], **out_grad = count <= FEW_OPERANDS ? few : frame_array(frame, count, sizeof *out_grad);
  if (!out_grad) return;
  Tensor **in_grad = out_grad + step->output_count;
  bool passes_mask = rule == MASK_PASSES && out[0].mask;
  for (int i = 0; i < step->output_count; i++) out_grad[i] = passes_mask ? out[i].value : apply_mask(frame, &out[i]);
  if (!run_gradient_function(frame, node, step, out_grad, wanted, in_grad)) return;
  for (int i = 0; i < step->input_count; i++) {
    if (!wanted[i] || !in_grad[i]) continue;
    in[i] = passes_mask ? pass_mask(frame, step, i, in_grad[i], out, mask_wanted[i])
                        : (Gradient){.value = fit_gradient(frame, in_grad[i], step->in[i])};
  }
  if (moves_masks(step, rule, out, mask_wanted)) move_masks(frame, node, step, out, mask_wanted, in, out_grad);
}

// The gradient of a part stays the size of the part, so that many of them can be added into one total.
static Gradient as_part(Frame *frame, const Step *step, Gradient *out, bool mask_wanted) {
  Tensor *value = apply_mask(frame, out);
  if (value && value->form == TENSOR_SPARSE) value = sparse_to_dense(frame, value);
  Tensor *mask = mask_wanted ? mask_or_ones(frame, out) : NULL;
  Tensor *spec = views_part(step) ? step->in[1] : gathered_positions(frame, step);
  return (Gradient){.value = value, .mask = mask, .spec = spec, .is_gathered = !views_part(step)};
}

bool chain_rule(Frame *frame, Node *node, const Step *step, Gradient *out, const bool *wanted, const bool *mask_wanted,
                Gradient *in) {
  if (!step->op->gradient) return fail(frame->status, TF_UNIMPLEMENTED, "%s has no gradient", step->op->name);
  for (int i = 0; i < step->input_count; i++) in[i] = (Gradient){0};
  if (!views_part(step) && !gathers_part(frame, step)) {
    differentiate_step(frame, node, step, out, wanted, mask_wanted, in);
  } else if (wanted[0]) {
    in[0] = as_part(frame, step, out, mask_wanted[0]);
  }
  if (status_ok(frame->status)) return true;
  fail_within(frame->status, step->op->name);
  return fail_within(frame->status, "in the gradient");
}
