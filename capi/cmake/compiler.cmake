# Enables C, or says what to install.

# Visual C++ cannot build the library, so on Windows the default is the Clang in PyPI's ziglang.
if(CMAKE_HOST_WIN32 AND NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(PT_ZIG_TARGET x86_64-windows-gnu)
  include("${CMAKE_CURRENT_LIST_DIR}/zig.cmake")
endif()

include(CheckLanguage)
if(NOT CMAKE_C_COMPILER)
  check_language(C)
  set(has_compiler "${CMAKE_C_COMPILER}")
  # So that the next run looks again, and since the check drops any words of CC after the first.
  unset(CMAKE_C_COMPILER)
  unset(CMAKE_C_COMPILER CACHE)
  if(NOT has_compiler)
    message(FATAL_ERROR "pytensor needs a C compiler: install gcc (on Debian or Ubuntu, `apt install build-essential`)")
  endif()
endif()
enable_language(C)

set(oldest_GNU 11)
set(oldest_Clang 14)
set(oldest_AppleClang 14)
set(oldest "${oldest_${CMAKE_C_COMPILER_ID}}")
set(found "${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
# The spaces keep CMake from wrapping these lines.
if(NOT oldest OR CMAKE_C_COMPILER_VERSION VERSION_LESS oldest)
  set(refusal " pytensor needs GCC 11 or Clang 14 or later, but ${found}: name another in CC")
endif()
# GCC does not align the stack for AVX on Windows.
if(WIN32 AND (refusal OR NOT MINGW OR NOT CMAKE_C_COMPILER_ID STREQUAL Clang))
  set(refusal " On Windows pytensor needs Clang for MinGW, but ${found}: unset CC, and `pip install ziglang`")
endif()
if(refusal)
  message(FATAL_ERROR "${refusal}")
endif()
