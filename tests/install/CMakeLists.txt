# These check the whole product, and build their own programs.
if(TARGET roundel-formats AND TARGET roundel-mpi AND NOT ROUNDEL_SANITIZE)
  roundel_script(deb ${PROJECT_BINARY_DIR})
  roundel_script(source ${PROJECT_BINARY_DIR})

  # For the warnings and the linter.
  add_library(consumer OBJECT consumer/core.c consumer/gather.c)
  target_link_libraries(consumer PRIVATE roundel-mpi)
endif()
