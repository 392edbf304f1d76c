if(NOT TARGET roundel-mpi)
  return()
endif()

add_compile_definitions(DATA="${CMAKE_CURRENT_SOURCE_DIR}")
add_library(mpi-harness OBJECT harness.c)
target_link_libraries(mpi-harness PUBLIC roundel-mpi-static)

add_executable(test_mpi_fabrics test_fabrics.c)
target_link_libraries(test_mpi_fabrics PRIVATE mpi-harness)

if(ROUNDEL_MPI STREQUAL simgrid)
  roundel_mpi_check(mpi-fabrics 45 COMMAND test_mpi_fabrics)
  add_executable(test_mpi_visit test_visit.c)
  target_link_libraries(test_mpi_visit PRIVATE mpi-harness)
  # roundel-bench, with the drop-in linked in.
  add_executable(test_mpi_linked $<TARGET_OBJECTS:roundel-bench-objects>)
  target_link_libraries(test_mpi_linked PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,roundel-pmpi-static>)
  roundel_script(simulated)
  return()
endif()
roundel_mpi_check(mpi-fabrics 16 COMMAND test_mpi_fabrics)

# These have the drop-in linked in, and see what it does through spy.c.
find_package(Threads REQUIRED)
add_library(mpi-spy OBJECT spy.c)
target_link_libraries(mpi-spy PUBLIC roundel-pmpi-static Threads::Threads)
foreach(name calloc malloc realloc free PMPI_Comm_split PMPI_Comm_free PMPI_Isend
    roundel_dropin_count)
  target_link_options(mpi-spy INTERFACE LINKER:--wrap=${name})
endforeach()
foreach(name semantics communicators resources large)
  add_executable(test_mpi_${name} test_${name}.c)
  target_link_libraries(test_mpi_${name} PRIVATE mpi-spy mpi-harness)
endforeach()

# dropin_check(NAME PROGRAM RANKS FABRIC [NAME=VALUE...]), with calls of every size served.
function(dropin_check name program ranks fabric)
  roundel_mpi_check(mpi-${name} ${ranks} COMMAND
    ROUNDEL_FABRIC=${fabric} ROUNDEL_METHOD=latency ${ARGN} test_mpi_${program})
endfunction()

dropin_check(semantics semantics 6 2x3)
dropin_check(resources resources 3 1x3)
dropin_check(sections-mapped communicators 6 2x3 ROUNDEL_MAP=${CMAKE_CURRENT_SOURCE_DIR}/map.csv)
dropin_check(sections-cylinder communicators 12 cylinder:2x2x3)
dropin_check(sections-down communicators 11 3x4 ROUNDEL_DOWN=5,0-1,2-3,8-11)
if(NOT ROUNDEL_SANITIZE)
  dropin_check(large large 2 2 ROUNDEL_MODEL=piece=1MiB)
endif()

add_executable(mpi-vectors vectors.c)
target_link_libraries(mpi-vectors PRIVATE m)
roundel_script(nearest)
roundel_script(bench)

set(preload $<TARGET_FILE:roundel-pmpi>)
if(ROUNDEL_SANITIZE)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(preload ${asan}:${preload})
endif()
roundel_script(dropin ${preload})

string(REPLACE mpiexec mpifort mpifort ${MPIEXEC_EXECUTABLE})
roundel_script(fortran ${preload} ${mpifort})
if(ROUNDEL_MPI STREQUAL openmpi AND NOT ROUNDEL_SANITIZE) # Debian's mpi4py is built for Open MPI
  roundel_check(mpi-python COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/dropin.sh ${preload}
    /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.py)
endif()
