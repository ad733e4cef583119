# Programs linked against the libraries in TensorFlow's wheel ask for another version of each symbol.
if(PT_TENSORFLOW)
  set(aliases ${exports})
  list(FILTER aliases INCLUDE REGEX "^TFE?_")
  list(TRANSFORM aliases REPLACE ".+" "\"\\0@tensorflow\" = \\0")
  list(JOIN aliases ";\n" script)
  file(CONFIGURE OUTPUT aliases.ld CONTENT "@script@;\n" @ONLY)
  target_link_options(pytensor PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/aliases.ld")
  set_property(TARGET pytensor APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/aliases.ld")
endif()

# A program records the soname of what it was linked with. So -ltensorflow finds a stub with libtensorflow's soname and
# symbols of no version, and the program then runs on any of these libraries. The stub is an ELF filter: if it is opened
# by name, the loader takes each symbol from libpytensor.so.
list(TRANSFORM exports REPLACE ".+" "\\0() __attribute__((alias(\"unfiltered\")))" OUTPUT_VARIABLE declarators)
list(JOIN declarators ",\n" declarators)
file(CONFIGURE OUTPUT stub.c CONTENT "static void unfiltered(void) { __builtin_trap(); }\nvoid @declarators@;\n" @ONLY)
add_library(pt_stub OBJECT "${CMAKE_CURRENT_BINARY_DIR}/stub.c")
set_target_properties(pt_stub PROPERTIES C_VISIBILITY_PRESET default)
foreach(name tensorflow tensorflow_cc tensorflow_framework)
  add_library(pt_${name} MODULE $<TARGET_OBJECTS:pt_stub>)
  set_target_properties(pt_${name} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY stubs INSTALL_RPATH "$ORIGIN:$ORIGIN/..")
  target_link_options(pt_${name} PRIVATE -s LINKER:-soname,lib${name}.so.2,--filter=libpytensor.so)
  add_dependencies(pytensor pt_${name})
  list(APPEND stub_targets pt_${name})
endforeach()
