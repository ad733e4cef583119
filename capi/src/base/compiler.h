// Where the compilers differ: GCC from 11, and Clang from 14.
#pragma once

// Comes before a loop in which no step reads what another writes.
#ifdef __clang__
#define STEPS_ARE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define STEPS_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

// The functions between these round a product and a sum once, where the CPU can, and are not vectorized further. For a
// whole file, start it with `#pragma GCC optimize`, which the build translates for Clang.
#ifdef __clang__
#define BEGIN_FUSED_PRODUCTS _Pragma("clang fp contract(fast)")
#define END_FUSED_PRODUCTS _Pragma("clang fp contract(off)")
#else
#define BEGIN_FUSED_PRODUCTS \
  _Pragma("GCC push_options") _Pragma("GCC optimize(\"fp-contract=fast\", \"no-tree-vectorize\")")
#define END_FUSED_PRODUCTS _Pragma("GCC pop_options")
#endif

// GCC 11 lacks this. The stand-in gives only as many lanes as `a` has.
#if !__has_builtin(__builtin_shufflevector)
#define __builtin_shufflevector(a, b, ...) \
  __builtin_shuffle(a, b, (__typeof__(((a) == (b))[0]) __attribute__((vector_size(sizeof(a))))){__VA_ARGS__})
#endif
