#include "cpu/simd/reductions/scan_loops.h"

#include "cpu/simd/lanes.h"
#include "cpu/simd/reductions/complex_product.h"

typedef double Quad __attribute__((vector_size(32)));
typedef int64_t QuadLanes __attribute__((vector_size(32)));

#define ITEM uint32_t
#define TOTAL uint32_t
#define NAME(name) name##_u32
#include "cpu/simd/reductions/scan_template.h"

#define ITEM uint64_t
#define TOTAL uint64_t
#define NAME(name) name##_u64
#include "cpu/simd/reductions/scan_template.h"

#define ITEM float
#define TOTAL double
#define NAME(name) name##_f32
#define SUMS_IN_VECTORS
#include "cpu/simd/reductions/scan_template.h"

#define ITEM double
#define TOTAL double
#define NAME(name) name##_f64
#define SUMS_IN_VECTORS
#include "cpu/simd/reductions/scan_template.h"

#define ITEM float _Complex
#define TOTAL double _Complex
#define NAME(name) name##_c64
#include "cpu/simd/reductions/scan_template.h"

#define ITEM double _Complex
#define TOTAL double _Complex
#define NAME(name) name##_c128
#include "cpu/simd/reductions/scan_template.h"

const ScanLoops SIMD_TABLE(scan_loops) = {{
    [TF_INT32] = {sum_u32, prod_u32},
    [TF_UINT32] = {sum_u32, prod_u32},
    [TF_INT64] = {sum_u64, prod_u64},
    [TF_UINT64] = {sum_u64, prod_u64},
    [TF_FLOAT] = {sum_f32, prod_f32, recurrence_f32},
    [TF_DOUBLE] = {sum_f64, prod_f64, recurrence_f64},
    [TF_COMPLEX64] = {sum_c64, prod_c64, recurrence_c64},
    [TF_COMPLEX128] = {sum_c128, prod_c128, recurrence_c128},
}};
