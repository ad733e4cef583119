// Products are rounded once, where the CPU can. The loops are already in vectors.
#pragma GCC optimize("fp-contract=fast", "no-tree-vectorize")

#include "cpu/simd/fourier/fft_loops.h"

#include <string.h>

#define UNROLLED _Pragma("GCC unroll 8")

// Shuffles are cheap only within a piece of 16 bytes, so a vector is loaded and stored by pieces. More than
// two would make a vector of signals outgrow the caches sooner.
enum { PIECE_BYTES = 16 };

#if SIMD_BYTES >= 32
#include <immintrin.h>
#define VECTOR_BYTES 32
#define LOAD_PIECES(first, second) _mm256_loadu2_m128((const float *)(second), (const float *)(first))
#define STORE_PIECES(first, second, vector) _mm256_storeu2_m128((float *)(second), (float *)(first), (__m256)(vector))
#define ZIP_LOW_f32 0, 8, 1, 9, 4, 12, 5, 13
#define ZIP_HIGH_f32 2, 10, 3, 11, 6, 14, 7, 15
#define REVERSED_f32 7, 6, 5, 4, 3, 2, 1, 0
#define ZIP_LOW_f64 0, 4, 2, 6
#define ZIP_HIGH_f64 1, 5, 3, 7
#define REVERSED_f64 3, 2, 1, 0
#else
#define VECTOR_BYTES 16
typedef float Piece __attribute__((vector_size(PIECE_BYTES), aligned(1), may_alias));
#define LOAD_PIECES(first, second) (*(const Piece *)(first))
#define STORE_PIECES(first, second, vector) (*(Piece *)(first) = (Piece)(vector))
#define ZIP_LOW_f32 0, 4, 1, 5
#define ZIP_HIGH_f32 2, 6, 3, 7
#define REVERSED_f32 3, 2, 1, 0
#define ZIP_LOW_f64 0, 2
#define ZIP_HIGH_f64 1, 3
#define REVERSED_f64 1, 0
#endif

enum { BLOCK_BYTES = 16 << 10, PREFETCH_SAMPLES = 8 };

#define T float
#define NAME(name) name##_f32
#include "cpu/simd/fourier/fft_template.h"

#define T double
#define NAME(name) name##_f64
#include "cpu/simd/fourier/fft_template.h"

const FftLoops SIMD_TABLE(fft_loops) = {.f32 = &kernels_f32, .f64 = &kernels_f64};
