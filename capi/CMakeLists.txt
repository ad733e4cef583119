cmake_minimum_required(VERSION 3.20)
project(pytensor VERSION 0.1.0 LANGUAGES NONE)
include(cmake/compiler.cmake)

option(PT_TESTS "Build the C tests" OFF)
option(PT_TENSORFLOW "Build what only libtensorflow's clients need: src/tensorflow and ops/tensorflow" ON)
option(PT_WERROR "Treat warnings as errors" OFF)
set(PT_WIDEST_ISA avx512 CACHE STRING "The widest x86-64 code to compile: baseline, avx2 or avx512")
set(PT_INSTRUMENT "" CACHE STRING "Build for the checks, with allocations that can be made to fail: address, thread or coverage")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
include(cmake/system.cmake)

# The generator rewrites only the files that change, and runs at configure time so that the build sees them as sources.
get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
# The path is the same alone and under bindings/, so that a compiler cache serves both builds.
set(generated "${CMAKE_BINARY_DIR}/capi/generated")
file(GLOB_RECURSE generator_inputs CONFIGURE_DEPENDS ops/*.py src/cpu/scalar/*.h "${root}/bindings/generator/*.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator_inputs})
if(NOT PT_TENSORFLOW)
  set(generator_options --without-tensorflow)
endif()
execute_process(COMMAND "${Python_EXECUTABLE}" -B "${root}/bindings/generate.py" c "${generated}" ${generator_options}
                COMMAND_ERROR_IS_FATAL ANY)

add_library(pt_settings INTERFACE)
target_include_directories(pt_settings INTERFACE include src "${generated}")
target_compile_definitions(pt_settings INTERFACE _GNU_SOURCE)
# Contraction is off so that a loop's vector body and its scalar tail round alike.
target_compile_options(
  pt_settings
  INTERFACE -fno-math-errno -fno-trapping-math -ffp-contract=off -ffunction-sections -fdata-sections
            -Wall -Wextra -Wno-unused-parameter -Wno-psabi $<$<BOOL:${PT_WERROR}>:-Werror>)
target_link_libraries(pt_settings INTERFACE pt_system)

# Whatever links to an instrumented library is instrumented too. Use the build type None.
add_library(pt_instrument INTERFACE)
if(PT_INSTRUMENT)
  set(address_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  set(thread_flags -fsanitize=thread $<$<C_COMPILER_ID:Clang>:-D__SANITIZE_THREAD__>)
  set(coverage_flags --coverage -fprofile-update=atomic)
  if(NOT ${PT_INSTRUMENT}_flags)
    message(FATAL_ERROR "PT_INSTRUMENT must be address, thread or coverage, not ${PT_INSTRUMENT}")
  endif()
  target_compile_options(pt_instrument INTERFACE ${${PT_INSTRUMENT}_flags} -O1 -g1 -fno-omit-frame-pointer -UNDEBUG)
  target_link_options(pt_instrument INTERFACE ${${PT_INSTRUMENT}_flags})
  target_compile_definitions(pt_instrument INTERFACE PT_INSTRUMENTED)
  target_link_libraries(pt_settings INTERFACE pt_instrument)
endif()

set(isas baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(isas baseline avx2 avx512)
  list(FIND isas "${PT_WIDEST_ISA}" widest)
  math(EXPR isa_count "${widest} + 1")
  list(SUBLIST isas 0 ${isa_count} isas)
  target_compile_definitions(pt_settings INTERFACE PT_WIDEST_ISA=${widest})
endif()
set(level x86-64-v)
if(PT_ZIG)
  set(level x86_64_v)
endif()
set(avx2_flags -march=${level}3)
set(avx512_flags -march=${level}4 -mprefer-vector-width=512)

file(GLOB_RECURSE simd_sources CONFIGURE_DEPENDS src/cpu/simd/*.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/test_*.c)
list(REMOVE_ITEM sources ${simd_sources})
foreach(folder linux portable posix windows)
  if(NOT folder IN_LIST os_folders)
    list(FILTER sources EXCLUDE REGEX "/src/base/os/${folder}/")
  endif()
endforeach()
if(NOT PT_TENSORFLOW)
  file(GLOB_RECURSE left_out src/tensorflow/*.c tests/tensorflow/*.c)
  list(REMOVE_ITEM sources ${left_out})
  list(REMOVE_ITEM tests ${left_out})
endif()
# A small op crosses all of these. Compiled as one file, and inlined freely, they take a fifth less time.
set(dispatch_sources
    api/execution/execute.c api/execution/op_builder.c api/execution/operands.c api/tensors/index.c
    api/tensors/results.c
    api/tensors/tensor_handle.c base/handle.c base/lock.c base/memory.c base/object.c core/buffer.c core/shape.c
    core/tensor.c cpu/device.c ops/linear/products.c ops/math/elementwise.c runtime/calls/call.c runtime/calls/frame.c
    runtime/calls/op.c runtime/calls/signature.c runtime/dispatch/dispatch.c runtime/memory/storage.c
    runtime/memory/tensor_handles.c runtime/scheduling/mode.c)
list(TRANSFORM dispatch_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/src/")
list(REMOVE_ITEM sources ${dispatch_sources})
add_library(pt_dispatch OBJECT ${dispatch_sources})
set_target_properties(pt_dispatch PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(pt_dispatch PRIVATE pt_settings)
target_compile_options(pt_dispatch PRIVATE -g)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_options(pt_dispatch PRIVATE -fno-ipa-icf -fno-tree-vectorize -fno-tree-loop-distribute-patterns)
  target_compile_options(pt_dispatch PRIVATE --param=max-inline-insns-auto=120 --param=inline-unit-growth=200)
  if(isas MATCHES avx2)
    target_compile_options(pt_dispatch PRIVATE -mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign)
  endif()
endif()

add_library(pt_core OBJECT ${sources} "${generated}/op_table.c")
target_link_libraries(pt_core PRIVATE pt_settings)
# Only the kernels gain from -O3; the rest is smaller, and as fast, without it.
file(GLOB_RECURSE plain_sources src/api/*.c src/autograd/*.c src/base/*.c src/core/*.c src/function/*.c src/ops/*.c
     src/runtime/*.c src/tensorflow/*.c)
list(REMOVE_ITEM plain_sources ${dispatch_sources})
set_source_files_properties(${plain_sources} "${generated}/op_table.c" PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
# abidiff reads the exported functions' types from their debug information, which merging equal functions would lose.
file(GLOB_RECURSE api_sources src/api/*.c src/tensorflow/*.c)
list(REMOVE_ITEM api_sources ${dispatch_sources})
set_property(SOURCE ${api_sources} APPEND PROPERTY COMPILE_OPTIONS -g $<$<C_COMPILER_ID:GNU>:-fno-ipa-icf>)
# Scheduling interleaves the long dependency chains of an unrolled loop, which is worth a third of exp's time.
# Threading jumps would turn each clamp into a web of blends.
file(GLOB elementwise_sources src/cpu/simd/elementwise_*.c)
set_source_files_properties(
  ${elementwise_sources} PROPERTIES COMPILE_OPTIONS
                                    "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure;-fno-thread-jumps>")
# A second, narrower vector loop for the last few elements would add half to these long ones.
set_property(SOURCE src/cpu/simd/elementwise_special.c APPEND
             PROPERTY COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:--param=vect-epilogues-nomask=0>)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  include(cmake/clang.cmake)
endif()
# macOS runs constructors in this order, whatever their priority, so src/base comes early.
set(objects $<TARGET_OBJECTS:pt_core> $<TARGET_OBJECTS:pt_dispatch>)
foreach(isa IN LISTS isas)
  add_library(pt_${isa} OBJECT ${simd_sources})
  target_link_libraries(pt_${isa} PRIVATE pt_settings)
  target_compile_options(pt_${isa} PRIVATE ${${isa}_flags})
  list(APPEND objects $<TARGET_OBJECTS:pt_${isa}>)
endforeach()

add_library(pytensor SHARED ${objects})
add_library(pytensor::pytensor ALIAS pytensor)
target_include_directories(pytensor INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pytensor PRIVATE $<BUILD_INTERFACE:pt_settings> INTERFACE $<BUILD_INTERFACE:pt_instrument>)
target_link_options(pytensor PRIVATE ${library_link_options})

include(cmake/install.cmake)

if(PT_TESTS)
  enable_testing()
  foreach(source IN LISTS tests)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}" ${objects})
    target_include_directories(${name} PRIVATE tests)
    target_link_libraries(${name} PRIVATE pt_settings)
    target_compile_options(${name} PRIVATE -O1 $<$<BOOL:${CMAKE_CROSSCOMPILING}>:-DPT_EMULATED>)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
  add_test(NAME test_function_fuzz_of_stored COMMAND test_function_fuzz "${root}/tests/stored/version1.ptf")
  # The baseline code leaves large real products to OpenBLAS too.
  add_test(NAME test_gemm_baseline COMMAND test_gemm)
  set_tests_properties(test_gemm_baseline PROPERTIES ENVIRONMENT PYTENSOR_ISA=baseline)
  if(openblas)
    set_property(TEST test_gemm test_gemm_baseline APPEND PROPERTY ENVIRONMENT "PYTENSOR_OPENBLAS=${openblas}")
  endif()
endif()
