#include "cpu/simd/training/channel_loops.h"

#define T float
#define NAME(name) name##_f32
#include "cpu/simd/training/channel_template.h"

#define T double
#define NAME(name) name##_f64
#include "cpu/simd/training/channel_template.h"

const ChannelLoops SIMD_TABLE(channel_loops) = {{scale_f32, weigh_f32, add_products_f32, add_moments_f32},
                                                {scale_f64, weigh_f64, add_products_f64, add_moments_f64}};
