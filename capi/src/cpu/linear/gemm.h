// Matrix products over raw memory.
#pragma once

#include "base/status.h"
#include "cpu/simd/linear/gemm_operands.h"

// Uses the thread pool when that pays, and gives the same bits at any thread count. May be called from a
// parallel_for task. Fails on an unsupported dtype, for lack of memory, or when should_stop says so
// (base/threads/interrupt.h); `status` is untouched on success.
bool gemm(const Gemm *g, Status *status);

// For many real products with one B, and the same shapes and strides. The size is 0 unless gemm would pack B itself.
int64_t gemm_packed_bytes(const Gemm *g);
void gemm_pack(const Gemm *g, void *panels);
// Gives the bits that gemm gives.
bool gemm_with_panels(const Gemm *g, const void *panels, Status *status);
