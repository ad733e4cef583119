#include "cpu/simd/order/sort_keys.h"

enum { SEARCH_GROUP = 32 };

#define ITEM int8_t
#define KEY int32_t
#define NAME(name) name##_i8
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM uint8_t
#define KEY int32_t
#define NAME(name) name##_u8
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int16_t
#define KEY int32_t
#define NAME(name) name##_i16
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM uint16_t
#define KEY int32_t
#define NAME(name) name##_u16
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int32_t
#define KEY int32_t
#define NAME(name) name##_i32
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM uint32_t
#define KEY int32_t
#define NAME(name) name##_u32
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int64_t
#define KEY int64_t
#define NAME(name) name##_i64
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM uint64_t
#define KEY int64_t
#define NAME(name) name##_u64
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int16_t
#define KEY int32_t
#define INFINITY_BITS 0x7c00
#define NAME(name) name##_f16
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int16_t
#define KEY int32_t
#define INFINITY_BITS 0x7f80
#define NAME(name) name##_bf16
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int32_t
#define KEY int32_t
#define INFINITY_BITS 0x7f800000
#define NAME(name) name##_f32
#include "cpu/simd/order/sort_keys_template.h"

#define ITEM int64_t
#define KEY int64_t
#define INFINITY_BITS 0x7ff0000000000000
#define NAME(name) name##_f64
#include "cpu/simd/order/sort_keys_template.h"

#define LOOPS(suffix) {encode_##suffix, decode_##suffix, restore_##suffix, pack_##suffix, search_##suffix}

const SortKeys SIMD_TABLE(sort_keys) = {{
    [TF_BOOL] = LOOPS(u8),
    [TF_INT8] = LOOPS(i8),
    [TF_UINT8] = LOOPS(u8),
    [TF_INT16] = LOOPS(i16),
    [TF_UINT16] = LOOPS(u16),
    [TF_INT32] = LOOPS(i32),
    [TF_UINT32] = LOOPS(u32),
    [TF_INT64] = LOOPS(i64),
    [TF_UINT64] = LOOPS(u64),
    [TF_HALF] = LOOPS(f16),
    [TF_BFLOAT16] = LOOPS(bf16),
    [TF_FLOAT] = LOOPS(f32),
    [TF_DOUBLE] = LOOPS(f64),
}};
