if(ROUNDEL_SIMGRID)
  add_library(MPI::MPI_C INTERFACE IMPORTED GLOBAL) # smpicc brings its MPI along
else()
  find_package(MPI QUIET COMPONENTS C GLOBAL)
endif()
if(NOT TARGET MPI::MPI_C)
  message(STATUS "Skipping the MPI libraries: MPI not found")
  return()
endif()

roundel_library(roundel-mpi ON roundel NEEDS MPI::MPI_C)
target_sources(roundel-mpi-objects PRIVATE agree.c allgather.c choose.c comm.c datatype.c execute.c
  layout.c map.c measure.c model.c program.c quantity.c reduce.c visit.c within.c)
target_link_libraries(roundel-mpi INTERFACE MPI::MPI_C)
target_link_libraries(roundel-mpi-static INTERFACE MPI::MPI_C)

roundel_library(roundel-pmpi ON roundel-mpi roundel NEEDS MPI::MPI_C)
target_sources(roundel-pmpi-objects PRIVATE
  dropin/calls.c dropin/counts.c dropin/fortran.c dropin/session.c dropin/tally.c)

add_library(roundel-bench-objects OBJECT bench/main.c bench/tasks.c bench/time.c
  ../cli/command.c ../cli/help.c ../cli/output.c)
target_link_libraries(roundel-bench-objects PUBLIC roundel-mpi-static)
add_executable(roundel-bench)
target_link_libraries(roundel-bench PRIVATE roundel-bench-objects)
install(TARGETS roundel-bench)
