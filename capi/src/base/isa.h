// Instruction-set dispatch. Each file in cpu/simd/ is compiled once per instruction set and exports only a
// table:
//
//   header:   DECLARE_SIMD_TABLE(GemmLoops, gemm_loops)     gives gemm_loops(), the table for this CPU
//   source:   const GemmLoops SIMD_TABLE(gemm_loops) = {...};
#pragma once

typedef enum { ISA_BASELINE, ISA_AVX2, ISA_AVX512 } Isa;

// Chosen when the library loads. PYTENSOR_ISA lowers it.
extern Isa cpu_isa;
const char *isa_name(Isa isa);

#if defined(__AVX512F__)
#define SIMD_TABLE(name) name##_avx512
#define SIMD_BYTES 64
#elif defined(__AVX2__)
#define SIMD_TABLE(name) name##_avx2
#define SIMD_BYTES 32
#else
#define SIMD_TABLE(name) name##_baseline
#define SIMD_BYTES 16
#endif

// The build defines PT_WIDEST_ISA as the Isa value of the widest code that it compiles.
// SIMD_PICK_NARROW gives the best table whose vectors have at most NARROW_BYTES.
enum { NARROW_BYTES = 32 };
#if PT_WIDEST_ISA >= 1
#define SIMD_PICK_NARROW(name) (cpu_isa >= ISA_AVX2 ? &name##_avx2 : &name##_baseline)
#else
#define SIMD_PICK_NARROW(name) (&name##_baseline)
#endif
#if PT_WIDEST_ISA >= 2
#define SIMD_PICK(name) (cpu_isa == ISA_AVX512 ? &name##_avx512 : SIMD_PICK_NARROW(name))
#else
#define SIMD_PICK SIMD_PICK_NARROW
#endif

#define DECLARE_SIMD_TABLE(Type, name)                           \
  extern const Type name##_baseline, name##_avx2, name##_avx512; \
  static inline const Type *name(void) { return SIMD_PICK(name); }
