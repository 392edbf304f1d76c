# What is installed beside the programs, libraries and headers, and the packages that hold it all.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/roundel)
install(EXPORT roundel NAMESPACE roundel:: FILE roundel-targets.cmake DESTINATION ${config_folder})
get_property(modules GLOBAL PROPERTY ROUNDEL_NEEDS)
list(FILTER modules INCLUDE REGEX "^PkgConfig::")
list(TRANSFORM modules REPLACE "PkgConfig::" "")
configure_file(cmake/roundel-config.cmake.in roundel-config.cmake @ONLY)
write_basic_package_version_file(roundel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/roundel-config.cmake
  ${PROJECT_BINARY_DIR}/roundel-config-version.cmake DESTINATION ${config_folder})

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT PROJECT_IS_TOP_LEVEL OR ROUNDEL_MPI_ONLY)
  return()
endif()

# The program describes itself, so this needs one that runs here.
if(NOT CMAKE_CROSSCOMPILING)
  set(share ${PROJECT_BINARY_DIR}/share)
  add_custom_command(OUTPUT ${share}/completions/roundel
    COMMAND sh ${PROJECT_SOURCE_DIR}/cmake/describe.sh $<TARGET_FILE:roundel-cli> ${share}
    DEPENDS roundel-cli cmake/describe.sh COMMENT "Writing the manual pages and the completion")
  add_custom_target(roundel-manual ALL DEPENDS ${share}/completions/roundel)
  install(DIRECTORY ${share}/man1 TYPE MAN)
  install(DIRECTORY ${share}/completions DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion)
endif()

find_program(SCDOC scdoc)
if(SCDOC)
  foreach(page roundel-bench.1 libroundel.7)
    set(source ${PROJECT_SOURCE_DIR}/man/${page}.scd)
    add_custom_command(OUTPUT ${page} COMMAND ${SCDOC} < ${source} > ${page} DEPENDS ${source})
    add_custom_target(${page}-manual ALL DEPENDS ${page})
    string(REGEX MATCH ".$" section ${page})
    install(FILES ${PROJECT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  endforeach()
else()
  message(STATUS "Skipping the manual pages of the libraries: scdoc not found")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The roundel authors")
set(CPACK_PACKAGE_DESCRIPTION "Plans, verifies and runs all-gather, reduce-scatter and all-reduce on tori
and other fabrics, and elects a leader, in simulation or among real hosts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libopenmpi-dev)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME roundel-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
