# A project of its own, which takes roundel from a git URL or else from an installation.
cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(ROUNDEL_URL)
  include(FetchContent)
  FetchContent_Declare(roundel GIT_REPOSITORY ${ROUNDEL_URL} GIT_TAG main)
  FetchContent_MakeAvailable(roundel)
else()
  find_package(roundel 0.1 REQUIRED)
endif()

add_executable(core core.c)
target_link_libraries(core PRIVATE roundel::roundel-static)

if(TARGET roundel::roundel-mpi)
  add_executable(gather gather.c)
  target_link_libraries(gather PRIVATE roundel::roundel-mpi)
endif()
