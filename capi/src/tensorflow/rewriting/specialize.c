#include "tensorflow/rewriting/specialize.h"

#include "tensorflow/rewriting/inlining.h"
#include "tensorflow/rewriting/outlining.h"
#include "tensorflow/rewriting/pieces.h"
#include "tensorflow/rewriting/rules.h"

// About a thousand turns of an LSTM.
enum { MOST_UNROLLED_INSTRUCTIONS = 32768 };

static Rule *const layer_rules[] = {
    recognize_activation, recognize_norm, recognize_attention, fold_padding, fold_dilation, fold_into_weights, NULL};
// These wait until a layer has its bias.
static Rule *const product_rules[] = {hoist_product, transpose_narrow_weight, move_gate_to_weight, NULL};

// NULL without a failure if a loop is too long for the room.
static Function *rewrite(Frame *outer, const Function *function, Tensor *const *arguments, int room, int *pieces) {
  Frame frame;
  frame_open_within(&frame, outer);
  Rewriter rewriter;
  rewriter_begin(&rewriter, &frame, simplify_step);
  for (int i = 0; i < function->argument_count; i++)
    push_tensor(&rewriter, &rewriter.arguments, new_symbol(&rewriter, arguments[i], NULL));
  for (int i = 0; i < function->results.count; i++) push_tensor(&rewriter, &rewriter.results, NULL);
  Inlining inlining = {&rewriter, room, false, false};
  if (rewriter_ok(&rewriter)) inline_function(&inlining, function, rewriter.arguments.items, rewriter.results.items);
  Function *result = NULL;
  if (!inlining.has_overrun) {
    apply_rules(&rewriter, layer_rules);
    apply_rules(&rewriter, product_rules);
    if (pieces) *pieces = cut_into_pieces(&rewriter);
    result = retain(outline_steps(&rewriter, inlining.hides_shapes));
  }
  rewriter_end(&rewriter);
  frame_close(&frame);
  return result;
}

Function *specialize(Context *context, const Function *function, Tensor *const *arguments, int *pieces,
                     Status *status) {
  Frame frame;
  frame_open(&frame, context, NULL, NULL, status);
  frame.outermost = &op_table[OP_PartitionedCall];  // so that a profile passes over what is worked out now
  Function *result = rewrite(&frame, function, arguments, MOST_UNROLLED_INSTRUCTIONS, pieces);
  if (!result && status_ok(status)) result = rewrite(&frame, function, arguments, 0, pieces);
  frame_close(&frame);
  return result;
}
