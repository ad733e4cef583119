// Products are rounded once, where the CPU can. The loop nests are already laid out for the registers.
#pragma GCC optimize("fp-contract=fast", "no-tree-vectorize", "no-unswitch-loops", "no-tree-loop-distribute-patterns")

#include "cpu/simd/windows/contraction_loops.h"

#define UNROLLED _Pragma("GCC unroll 16")

// Vectors across a panel. A strip of them fills three quarters of the registers.
#if SIMD_BYTES == 64 || defined(__aarch64__)
#define VECTORS 4
#define FOR_EACH_WIDTH(macro, rows) macro(rows, 1) macro(rows, 2) macro(rows, 3) macro(rows, 4)
#else
#define VECTORS 2
#define FOR_EACH_WIDTH(macro, rows) macro(rows, 1) macro(rows, 2)
#endif
#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#define PANEL (VECTORS * LANES)
#define Vector NAME(Vector)
#define Stored NAME(Stored)

enum { SHORT_STRIP_ROWS = 4, PACK_AHEAD = 8 };

#define T float
#define NAME(name) name##_f32
#include "cpu/simd/windows/contraction_template.h"
#include "cpu/simd/windows/winograd_template.h"
#undef NAME
#undef T

#define T double
#define NAME(name) name##_f64
#include "cpu/simd/windows/contraction_template.h"
#include "cpu/simd/windows/winograd_template.h"
#undef NAME
#undef T

// Wrapping arithmetic is the same with and without a sign.
#define T uint64_t
#define NAME(name) name##_i64
#include "cpu/simd/windows/contraction_template.h"

const ContractionLoops SIMD_TABLE(contraction_loops) = {&kernels_f32, &kernels_f64, &kernels_i64, &winograd_f32,
                                                        &winograd_f64};
