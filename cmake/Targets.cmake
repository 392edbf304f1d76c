find_package(PkgConfig QUIET)

# roundel_library(NAME [ON LIBRARY...] [NEEDS TARGET...]): libNAME, shared (target NAME) and static
# (NAME-static), both made from the sources that are added to the target NAME-objects.
# ON lists the libraries of ours below it, nearest first. It calls their hidden functions, so the
# shared one holds their objects too. NEEDS lists what it links from elsewhere.
function(roundel_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;NEEDS")
  add_library(${name}-objects OBJECT)
  add_library(${name} SHARED $<TARGET_OBJECTS:${name}-objects>)
  add_library(${name}-static STATIC $<TARGET_OBJECTS:${name}-objects>)
  foreach(below ${arg_ON})
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${below}-objects>)
    target_link_libraries(${name}-static PUBLIC ${below}-static)
  endforeach()
  foreach(target ${name}-objects ${name} ${name}-static)
    target_link_libraries(${target} PRIVATE ${arg_NEEDS})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY ROUNDEL_NEEDS ${arg_NEEDS})
  set_target_properties(${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  set_target_properties(${name}-static PROPERTIES OUTPUT_NAME ${name})
  foreach(target ${name} ${name}-static)
    add_library(roundel::${target} ALIAS ${target})
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    install(TARGETS ${target} EXPORT roundel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  roundel_install_pc(${name} ${arg_ON} ${arg_NEEDS})
endfunction()

# roundel_install_pc(NAME DEPENDENCY...): NAME.pc, which finds everything from its own place.
function(roundel_install_pc name)
  set(requires ${ARGN})
  list(FILTER requires INCLUDE REGEX "^(roundel|PkgConfig::)")
  list(TRANSFORM requires REPLACE "PkgConfig::" "")
  list(JOIN requires " " requires)
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH include_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/roundel.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# roundel_require(PART MODULE...): makes PkgConfig::MODULE for each pkg-config module, or says
# what is missing and leaves the calling folder.
macro(roundel_require part)
  foreach(module ${ARGN})
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(${module} QUIET IMPORTED_TARGET GLOBAL ${module})
    endif()
    if(NOT TARGET PkgConfig::${module})
      message(STATUS "Skipping ${part}: ${module} not found")
      return()
    endif()
  endforeach()
endmacro()
