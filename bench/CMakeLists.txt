if(ROUNDEL_MPI_ONLY)
  return()
endif()

foreach(program election_cost schedule_cost)
  add_executable(${program} ${program}.c)
  target_link_libraries(${program} PRIVATE roundel-static m)
endforeach()
