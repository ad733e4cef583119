# The Python package's native parts: the C library, the two modules over it, and the generated raw_ops.
cmake_minimum_required(VERSION 3.26)
project(pytensor_python LANGUAGES NONE)
include(../capi/cmake/compiler.cmake)

# One build on the stable ABI serves every Python but the free-threaded ones, which lack it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module Development.SABIModule)
if(Python_SOABI MATCHES "^(cpython-|cp)[0-9]+t")
  set(has_headers ${Python_Development.Module_FOUND})
else()
  set(has_headers ${Python_Development.SABIModule_FOUND})
  set(abi USE_SABI 3.10)
endif()
if(NOT has_headers)
  message(FATAL_ERROR "pytensor needs Python's C headers (on Debian or Ubuntu, `apt install python3-dev`)")
endif()
option(PT_BUNDLE_OPENBLAS "The package depends on scipy-openblas32, so it needs no copy" OFF)
add_subdirectory(../capi capi)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ../capi/include/*.h python/cffi.h)
file(GLOB_RECURSE records CONFIGURE_DEPENDS ../capi/ops/*.py generator/*.py)
add_custom_command(
  OUTPUT "${generated}/python.stamp"
  BYPRODUCTS "${generated}/_native.c" "${generated}/raw_ops.py"
  COMMAND ${CMAKE_COMMAND} -E env "CC='${CMAKE_C_COMPILER}' ${CMAKE_C_COMPILER_ARG1}" "${Python_EXECUTABLE}" -B
          "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" python "${generated}"
  COMMAND ${CMAKE_COMMAND} -E touch "${generated}/python.stamp"
  DEPENDS ${headers} ${records}
  VERBATIM)

python_add_library(_native MODULE ${abi} WITH_SOABI "${generated}/_native.c" "${generated}/python.stamp")
target_compile_options(_native PRIVATE -O2)

file(GLOB bridge_sources CONFIGURE_DEPENDS python/*.c)
python_add_library(_bridge MODULE ${abi} WITH_SOABI ${bridge_sources})
target_compile_options(_bridge PRIVATE -O3 -Wall $<$<BOOL:${PT_WERROR}>:-Werror>)
# Any other Clang would need a linker of its own for this.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|AppleClang")
  set_target_properties(_bridge PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
endif()
add_dependencies(_native _bridge)
if(WIN32)
  target_link_libraries(_bridge PRIVATE pthread)
  add_dependencies(_native pt_tensorflow)
endif()

foreach(module _native _bridge)
  target_include_directories(${module} PRIVATE python)
  target_compile_options(${module} PRIVATE -fvisibility=hidden)
  target_link_libraries(${module} PRIVATE pytensor pt_abi)
  set_target_properties(${module} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/lib")
endforeach()

install(TARGETS _native _bridge LIBRARY DESTINATION .)
install(FILES "${generated}/raw_ops.py" DESTINATION .)
