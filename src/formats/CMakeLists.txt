roundel_require("libroundel-formats, plan and verify" jansson)

pkg_check_modules(libprotobuf-c QUIET IMPORTED_TARGET GLOBAL libprotobuf-c)
find_program(PROTOC_C protoc-c)
if(TARGET PkgConfig::libprotobuf-c AND PROTOC_C)
  set(ROUNDEL_HAS_CHAKRA ON CACHE INTERNAL "")
  set(protobuf PkgConfig::libprotobuf-c)
else()
  set(ROUNDEL_HAS_CHAKRA OFF CACHE INTERNAL "")
  message(STATUS "Skipping the format chakra: libprotobuf-c or protoc-c not found")
endif()

roundel_library(roundel-formats ON roundel NEEDS PkgConfig::jansson ${protobuf})
target_sources(roundel-formats-objects PRIVATE
  format.c load.c
  csv_read.c csv_write.c
  json_read.c json_write.c word_text.c
  summary.c
  tasks.c msccl.c msccl_blocks.c
  node_tables.c c_header.c memh.c
)

if(ROUNDEL_HAS_CHAKRA)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/chakra.pb-c)
  add_custom_command(OUTPUT ${generated}.c ${generated}.h DEPENDS chakra.proto VERBATIM
    COMMAND ${PROTOC_C} --c_out=. --proto_path=${CMAKE_CURRENT_SOURCE_DIR} chakra.proto)
  set_source_files_properties(${generated}.c PROPERTIES COMPILE_OPTIONS -w)
  target_sources(roundel-formats-objects PRIVATE chakra.c ${generated}.c)
  target_include_directories(roundel-formats-objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(roundel-formats-objects PRIVATE ROUNDEL_HAS_CHAKRA)
endif()
