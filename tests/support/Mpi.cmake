# Tests that run on several ranks, under whichever MPI this build folder uses. They may call
#   mpi-launch RANKS [NAME=VALUE...] PROGRAM [ARGUMENT...]
# ROUNDEL_MPI is openmpi, mpich (for any MPI that is not one of the others) or simgrid.
if(NOT TARGET roundel-mpi)
  return()
endif()

if(ROUNDEL_SIMGRID)
  set(ROUNDEL_MPI simgrid)
else()
  execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher ERROR_QUIET)
  if(launcher MATCHES "Open ?(MPI|RTE)")
    set(ROUNDEL_MPI openmpi)
  else()
    set(ROUNDEL_MPI mpich)
    add_library(yield MODULE support/yield.c)
    set(yield $<TARGET_FILE:yield>)
  endif()
endif()

file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpi-launch CONTENT "#!/bin/sh
exec bash '${CMAKE_CURRENT_LIST_DIR}/launch.sh' ${ROUNDEL_MPI} '${MPIEXEC_EXECUTABLE}' '${yield}' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# roundel_mpi_check(NAME RANKS [LONG] COMMAND [NAME=VALUE...] PROGRAM [ARGUMENT...]), where PROGRAM
# is one of the built programs.
function(roundel_mpi_check name ranks)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" COMMAND)
  roundel_check(${name} ${arg_UNPARSED_ARGUMENTS}
    COMMAND ${PROJECT_BINARY_DIR}/tests/bin/mpi-launch ${ranks} ${arg_COMMAND})
endfunction()
