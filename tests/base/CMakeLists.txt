roundel_test(number)
roundel_test(table)
roundel_test(memory)
target_link_options(test_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
