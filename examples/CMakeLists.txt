if(TARGET roundel-mpi)
  add_executable(elect_and_gossip elect_and_gossip.c)
  target_link_libraries(elect_and_gossip PRIVATE roundel::roundel-mpi-static)
endif()

if(TARGET roundel-formats)
  add_subdirectory(firmware)
endif()
