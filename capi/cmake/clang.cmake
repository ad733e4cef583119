# The kernels are tuned with GCC's pragmas. Clang gets the same from flags.
target_compile_options(pt_settings INTERFACE -Wno-unknown-pragmas -Wno-pass-failed)
# Styles that are meant: `&` for a test with no branch, `inline` as a hint, and fields that are left zero.
target_compile_options(pt_settings INTERFACE -Wno-bitwise-instead-of-logical -Wno-bitwise-conditional-parentheses
                                             -Wno-static-in-inline -Wno-missing-field-initializers)

set(flag_for_fp-contract=fast -ffp-contract=fast)
set(flag_for_no-tree-vectorize -fno-vectorize -fno-slp-vectorize)
set(flag_for_wrapv -fwrapv)
file(GLOB_RECURSE kernel_sources src/cpu/*.c)
foreach(source IN LISTS kernel_sources)
  file(STRINGS "${source}" pragmas REGEX "^#pragma GCC optimize")
  string(REGEX MATCHALL "[a-z0-9=-]+" words "${pragmas}")
  foreach(word IN LISTS words)
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS ${flag_for_${word}})
  endforeach()
endforeach()
