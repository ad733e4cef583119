# Compiles with the Clang in PyPI's ziglang, which brings the headers and libraries of PT_ZIG_TARGET. As a toolchain
# file, it cross-compiles for x86_64-windows-gnu or aarch64-macos.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PT_ZIG PT_ZIG_TARGET)
if(NOT PT_ZIG)
  if(NOT Python_EXECUTABLE)
    find_program(Python_EXECUTABLE NAMES python python3 REQUIRED)
  endif()
  execute_process(COMMAND "${Python_EXECUTABLE}" -X utf8 -c "import ziglang; print(ziglang.__path__[0], end='')"
                  OUTPUT_VARIABLE zig_folder ENCODING UTF-8 ERROR_QUIET)
  find_program(PT_ZIG zig PATHS "${zig_folder}" NO_DEFAULT_PATH)
  if(NOT PT_ZIG)
    message(FATAL_ERROR " pytensor needs a C compiler: `${Python_EXECUTABLE} -m pip install ziglang`")
  endif()
endif()
set(CMAKE_C_COMPILER "${PT_ZIG}" cc "--target=${PT_ZIG_TARGET}")
# Zig would otherwise trap on undefined behaviour in a build that is not optimised.
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

if(PT_ZIG_TARGET MATCHES windows)
  # It has no windres, and nothing here needs one.
  set(CMAKE_RC_COMPILER "${PT_ZIG}")
  if(NOT CMAKE_HOST_WIN32)
    set(CMAKE_SYSTEM_NAME Windows)
    set(CMAKE_SYSTEM_PROCESSOR AMD64)
  endif()
elseif(PT_ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_PROCESSOR arm64)
  # Nor has it install_name_tool, which this leaves with nothing to do.
  set(CMAKE_INSTALL_NAME_TOOL "${PT_ZIG}")
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
endif()
