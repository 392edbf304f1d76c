cmake_minimum_required(VERSION 3.25)
project(roundel VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "All-gather and leader election in the fewest rounds")

option(ROUNDEL_TESTS "Build the tests, examples, benchmarks and tools" ${PROJECT_IS_TOP_LEVEL})
option(ROUNDEL_STRICT "Make warnings errors" OFF)
option(ROUNDEL_SANITIZE "Build with ASan and UBSan" OFF)
option(ROUNDEL_MPI_ONLY "Build only libroundel and what uses MPI, as for a second MPI" OFF)
option(ROUNDEL_FUZZ "Build the fuzzers, with clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
include(cmake/Package.cmake)

if(ROUNDEL_TESTS)
  enable_testing()
  add_subdirectory(tools/torus-search)
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
