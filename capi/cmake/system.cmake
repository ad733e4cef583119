# What differs between systems: the folders of src/base/os, the flags, and how the library is linked.
include(CheckSymbolExists)

option(PT_PORTABLE "On Linux, make only the calls to the system that macOS has too" OFF)

# The Python modules take pt_abi too.
add_library(pt_abi INTERFACE)
add_library(pt_system INTERFACE)
target_link_libraries(pt_system INTERFACE pt_abi)
if(WIN32)
  set(os_folders windows)
  target_compile_definitions(pt_system INTERFACE TF_COMPILE_LIBRARY _FILE_OFFSET_BITS=64)
  target_compile_options(pt_system INTERFACE "-include${CMAKE_CURRENT_SOURCE_DIR}/src/base/os/windows/libc.h")
  target_link_libraries(pt_system INTERFACE advapi32 api-ms-win-core-synch-l1-2-0 bcrypt ntdll)
  set(library_link_options LINKER:--gc-sections)
  set(CMAKE_SHARED_LIBRARY_PREFIX "")
  set(CMAKE_IMPORT_LIBRARY_PREFIX "")
  set(CMAKE_IMPORT_LIBRARY_SUFFIX .lib)
  return()
endif()

find_package(Threads REQUIRED)
target_link_libraries(pt_system INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT PT_PORTABLE)
  set(os_folders posix linux)
else()
  set(os_folders posix portable)
  target_compile_definitions(pt_system INTERFACE PT_PORTABLE)
endif()

# Pool threads and thread-exit hooks outlive dlclose, so the library is never unloaded. macOS unloads none that has
# thread-local variables.
if(APPLE)
  target_compile_definitions(pt_system INTERFACE _REENTRANT)  # for lgamma_r
  set(library_link_options LINKER:-dead_strip)
  return()
endif()
set(library_link_options "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                         LINKER:--gc-sections,-z,nodelete,-Bsymbolic)
if(NOT PT_INSTRUMENT)  # Clang leaves a sanitizer's functions to the program
  list(APPEND library_link_options LINKER:--no-undefined)
endif()

# Only glibc keeps room for fast thread-local variables in a library that is loaded late.
check_symbol_exists(__GLIBC__ stdlib.h PT_GLIBC)
target_compile_options(pt_abi INTERFACE -fno-plt $<$<BOOL:${PT_GLIBC}>:-ftls-model=initial-exec>)
