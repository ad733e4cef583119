// Matrix products over raw memory.
#pragma once

#include "base/status.h"
#include "cpu/simd/linear/gemm_operands.h"

// Uses the thread pool when that pays, and gives the same bits at any thread count. May be called from a
// parallel_for task. Fails on an unsupported dtype, for lack of memory, or when should_stop says so
// (base/threads/interrupt.h); `status` is untouched on success.
bool gemm(const Gemm *g, Status *status);

// The same for an A of 16-bit floats, and m, n > 0. `g->dtype` is B's, which may be float32. C is float32, or else all
// three have one dtype. The bias and the sums are float32. It cannot accumulate.
bool gemm_halves(const Gemm *g, TF_DataType a_dtype, TF_DataType c_dtype, Status *status);

// For many real products with one B, and the same shapes and strides. The size is 0 unless gemm would pack B itself.
int64_t gemm_packed_bytes(const Gemm *g);
void gemm_pack(const Gemm *g, void *panels);
// Gives the bits that gemm gives.
bool gemm_with_panels(const Gemm *g, const void *panels, Status *status);
