roundel_library(roundel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/roundel TYPE INCLUDE)

# libroundel, which needs only libc.
add_subdirectory(base)
add_subdirectory(election)
add_subdirectory(fabric)
add_subdirectory(schedule)
add_subdirectory(planner)
add_subdirectory(verify)

# The parts that are skipped where their dependencies are missing.
add_subdirectory(mpi)
if(ROUNDEL_MPI_ONLY)
  return()
endif()
add_subdirectory(formats)
add_subdirectory(lease)
add_subdirectory(lead)
add_subdirectory(draw)
add_subdirectory(cli)
