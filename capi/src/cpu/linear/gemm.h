// Matrix products over raw memory.
#pragma once

#include "base/status.h"
#include "cpu/simd/linear/gemm_operands.h"

// Uses the thread pool when that pays, and gives the same bits at any thread count. May be called from a
// parallel_for task. Fails on an unsupported dtype, for lack of memory, or when should_stop says so
// (base/threads/interrupt.h); `status` is untouched on success.
bool gemm(const Gemm *g, Status *status);
