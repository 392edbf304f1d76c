if(ROUNDEL_MPI_ONLY)
  return()
endif()

add_executable(election_cost election_cost.c)
target_link_libraries(election_cost PRIVATE roundel-static m)
