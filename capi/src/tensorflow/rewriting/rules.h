// The rules, each in the file of its subject. Those that round differently take only float32.
#pragma once

#include "tensorflow/rewriting/rewriter.h"

// Each new step goes through this. It leaves few kinds of op for the other rules to know.
bool simplify_step(Rewriter *rewriter, Step *step);
// Its part for lists whose items are known.
bool simplify_list_step(Rewriter *rewriter, Step *step);

// Replace the arithmetic that spells out an op with that op.
Rule recognize_activation, recognize_norm, recognize_attention;
// These give a convolution or a product another weight. The first moves constant factors and terms into it.
Rule fold_into_weights;
Rule transpose_narrow_weight, move_gate_to_weight;
// Move a Pad, or the SpaceToBatchND and the BatchToSpaceND around a convolution, into that convolution.
Rule fold_padding, fold_dilation;
// Multiplies many rows of a sequence by a weight at once, in place of one for each turn of a loop.
Rule hoist_product;
