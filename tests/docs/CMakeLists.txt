if(TARGET roundel-formats AND NOT ROUNDEL_SANITIZE)
  roundel_script(blocks ${PROJECT_BINARY_DIR}/lib)
  roundel_script(links)
endif()
