if(NOT TARGET roundel-mpi)
  return()
endif()

roundel_mpi_check(mpi-bench 6 COMMAND roundel-bench 2x3 --method latency --repeats 1)
roundel_script(election)
