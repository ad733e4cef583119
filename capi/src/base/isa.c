#include "base/isa.h"

#include <string.h>

#include "base/os/process.h"

Isa cpu_isa;

const char *isa_name(Isa isa) { return isa == ISA_AVX512 ? "avx512" : isa == ISA_AVX2 ? "avx2" : "baseline"; }

#if PT_WIDEST_ISA >= 1
#include <cpuid.h>

// What the levels x86-64-v3 and v4 require. Older compilers cannot ask for them by name.
enum {
  V3_BASIC = bit_SSE3 | bit_SSSE3 | bit_FMA | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 | bit_MOVBE | bit_POPCNT |
      bit_OSXSAVE | bit_AVX | bit_F16C,
  V3_STRUCTURED = bit_BMI | bit_AVX2 | bit_BMI2,
  V3_EXTENDED = bit_LAHF_LM | bit_LZCNT,
  V3_REGISTERS = 0x06,  // that the system saves: XMM and YMM
  V4_REGISTERS = 0xe6,  // and the masks and ZMM
};
#define V4_STRUCTURED (bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL)

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static Isa widest_supported(void) {
  unsigned basic = 0, structured = 0, extended = 0, registers, a, b, c, d;
  __get_cpuid(1, &a, &b, &basic, &d);
  __get_cpuid_count(7, 0, &a, &structured, &c, &d);
  __get_cpuid(0x80000001, &a, &b, &extended, &d);
  if (!has_all(basic, V3_BASIC) || !has_all(structured, V3_STRUCTURED) || !has_all(extended, V3_EXTENDED))
    return ISA_BASELINE;
  __asm__ volatile("xgetbv" : "=a"(registers), "=d"(d) : "c"(0));
  if (PT_WIDEST_ISA >= 2 && has_all(structured, V4_STRUCTURED) && has_all(registers, V4_REGISTERS)) return ISA_AVX512;
  return has_all(registers, V3_REGISTERS) ? ISA_AVX2 : ISA_BASELINE;
}
#else
static Isa widest_supported(void) { return ISA_BASELINE; }
#endif

__attribute__((constructor(101))) static void choose_isa(void) {
  cpu_isa = widest_supported();
  const char *asked = environment_variable("PYTENSOR_ISA");
  for (Isa isa = ISA_BASELINE; asked && isa < cpu_isa; isa++) {
    if (strcmp(asked, isa_name(isa)) == 0) cpu_isa = isa;
  }
}
