# The installed tree, which names no absolute path. A wheel holds the same one, for `python -m pytensor install-c`.
include(CMakePackageConfigHelpers)

option(PT_LIBTENSORFLOW "Also install under libtensorflow's file names" OFF)
option(PT_BUNDLE_OPENBLAS "Install a copy of the scipy-openblas32 package's library, if Python has it" ON)

include(cmake/libtensorflow.cmake)
configure_file(cmake/protect_libtensorflow.cmake.in protect_libtensorflow.cmake @ONLY)
install(SCRIPT "${CMAKE_CURRENT_BINARY_DIR}/protect_libtensorflow.cmake")

# A DLL goes in lib/ too, as libtensorflow's does.
install(TARGETS pytensor EXPORT pytensor DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/ DESTINATION include)
if(stub_targets)
  install(TARGETS ${stub_targets} DESTINATION lib/pytensor)
endif()

install(EXPORT pytensor FILE pytensorConfig.cmake NAMESPACE pytensor:: DESTINATION lib/cmake/pytensor)
write_basic_package_version_file(pytensorConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/pytensorConfigVersion.cmake" DESTINATION lib/cmake/pytensor)

function(install_pkg_config pc_name pc_version destination)
  configure_file(cmake/pytensor.pc.in ${pc_name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc" DESTINATION ${destination})
endfunction()
install_pkg_config(pytensor ${PROJECT_VERSION} lib/pkgconfig)
# This one lies out of pkg-config's sight until it is linked.
file(READ src/api/version.c version_source)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" tensorflow_version "${version_source}")
install_pkg_config(tensorflow ${tensorflow_version} lib/pytensor)

if(PT_LIBTENSORFLOW)
  install(CODE [[
    foreach(name target IN ZIP_LISTS link_names link_targets)
      if(copies)
        get_filename_component(folder "${prefix}/lib/${name}" DIRECTORY)
        file(COPY "${folder}/${target}" DESTINATION "${folder}")
      else()
        file(CREATE_LINK ${target} "${prefix}/lib/${name}" SYMBOLIC)
      endif()
      list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_PREFIX}/lib/${name}")
    endforeach()
  ]])
endif()

# A cross build names the target's folder of Python packages, if it has one.
if(NOT CMAKE_CROSSCOMPILING AND NOT PT_PACKAGES)
  set(PT_PACKAGES "${Python_SITEARCH}")
endif()
set(suffix ${CMAKE_SHARED_LIBRARY_SUFFIX})
file(GLOB openblas "${PT_PACKAGES}/scipy_openblas32/lib/*scipy_openblas${suffix}")
if(PT_BUNDLE_OPENBLAS)
  file(GLOB openblas_needs "${PT_PACKAGES}/scipy_openblas32/lib/*${suffix}*")
  file(GLOB openblas_license "${PT_PACKAGES}/scipy_openblas32-*/licenses/LICENSE.txt")
  find_library(PT_SYSTEM_OPENBLAS NAMES libopenblas.so.0 openblas)
  if(openblas)
    list(REMOVE_ITEM openblas_needs "${openblas}")
    install(PROGRAMS "${openblas}" DESTINATION lib/pytensor RENAME libscipy_openblas${suffix})
    install(PROGRAMS ${openblas_needs} DESTINATION lib/pytensor)
    install(FILES ${openblas_license} DESTINATION lib/pytensor RENAME OpenBLAS-LICENSE.txt)
  elseif(NOT PT_SYSTEM_OPENBLAS)
    message(WARNING "Matrix decompositions need OpenBLAS at run time: `apt install libopenblas0`, or "
                    "`pip install scipy-openblas32` and configure again to install a copy beside the library")
  endif()
endif()
