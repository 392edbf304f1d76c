roundel_test(number)
roundel_test(table)
roundel_test(memory)
target_link_options(test_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
if(TARGET roundel-formats)
  target_link_libraries(test_memory PRIVATE roundel-formats-static)
  target_compile_definitions(test_memory PRIVATE ROUNDEL_HAS_FORMATS)
endif()
