roundel_require("libroundel-formats, plan and verify" jansson)

roundel_library(roundel-formats ON roundel NEEDS PkgConfig::jansson)
target_sources(roundel-formats-objects PRIVATE
  format.c load.c
  csv_read.c csv_write.c
  json_read.c json_write.c word_text.c
  summary.c
  tasks.c msccl.c msccl_blocks.c
  node_tables.c c_header.c memh.c
)

roundel_require("the format chakra" libprotobuf-c)
find_program(ROUNDEL_PROTOC_C protoc-c)
if(NOT ROUNDEL_PROTOC_C)
  message(STATUS "Skipping the format chakra: protoc-c not found")
  return()
endif()

add_custom_command(OUTPUT chakra.pb-c.c chakra.pb-c.h DEPENDS chakra.proto VERBATIM
  COMMAND ${ROUNDEL_PROTOC_C} --c_out=. --proto_path=${CMAKE_CURRENT_SOURCE_DIR} chakra.proto)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/chakra.pb-c.c PROPERTIES COMPILE_OPTIONS -w)
target_sources(roundel-formats-objects PRIVATE chakra.c ${CMAKE_CURRENT_BINARY_DIR}/chakra.pb-c.c)
target_include_directories(roundel-formats-objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(roundel-formats-objects PRIVATE ROUNDEL_HAS_CHAKRA)
foreach(target roundel-formats-objects roundel-formats roundel-formats-static)
  target_link_libraries(${target} PRIVATE PkgConfig::libprotobuf-c)
endforeach()
