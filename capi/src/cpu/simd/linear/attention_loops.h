// Attention for one head, in float32 or float64.
#pragma once

#include "base/common.h"
#include "base/isa.h"
#include "cpu/simd/linear/gemm_operands.h"

typedef struct {
  int64_t queries, keys, depth, value_depth;
  double scale;
  bool causal, mask_is_bool;
  Matrix query, key, value, mask, grad;  // `mask.data` may be NULL; `grad` is the result's gradient
  void *out[3];                          // dense: the result, or the gradients of query, key and value
} AttentionHead;

typedef struct {
  int block;  // how many queries are worked on at once
  // The elements of scratch memory that a call needs.
  int64_t (*scratch_size)(const AttentionHead *head, bool backward);
  // How many keys, from the first, are read for the block of queries that starts at `first`.
  int64_t (*keys_read)(const AttentionHead *head, int64_t first);
  // Fills the result's rows for that block.
  void (*forward)(const AttentionHead *head, int64_t first, void *scratch);
  // The same for the weights, in place of the result.
  void (*weights)(const AttentionHead *head, int64_t first, void *scratch);
  void (*backward)(const AttentionHead *head, void *scratch);
} AttentionKernels;

typedef struct {
  AttentionKernels f32, f64;
} AttentionLoops;

DECLARE_SIMD_TABLE(AttentionLoops, attention_loops)
