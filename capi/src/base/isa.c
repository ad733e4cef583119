#include "base/isa.h"

#include <string.h>

#include "base/os/process.h"

Isa cpu_isa;

const char *isa_name(Isa isa) { return isa == ISA_AVX512 ? "avx512" : isa == ISA_AVX2 ? "avx2" : "baseline"; }

static Isa widest_supported(void) {
#if PT_WIDEST_ISA >= 1
  __builtin_cpu_init();
  if (PT_WIDEST_ISA >= 2 && __builtin_cpu_supports("x86-64-v4")) return ISA_AVX512;
  if (__builtin_cpu_supports("x86-64-v3")) return ISA_AVX2;
#endif
  return ISA_BASELINE;
}

__attribute__((constructor(101))) static void choose_isa(void) {
  cpu_isa = widest_supported();
  const char *asked = environment_variable("PYTENSOR_ISA");
  for (Isa isa = ISA_BASELINE; asked && isa < cpu_isa; isa++) {
    if (strcmp(asked, isa_name(isa)) == 0) cpu_isa = isa;
  }
}
