roundel_require("the tests" cmocka)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# roundel_check(NAME [LONG] COMMAND ...): any command as a test, with the built programs on PATH.
# Exit status 77 skips it. A LONG one has the label `long`, and runs only under `ctest -C long`.
function(roundel_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LONG "" COMMAND)
  if(arg_LONG)
    add_test(NAME ${name} CONFIGURATIONS long COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES LABELS long TIMEOUT 7200)
  else()
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

# roundel_test(NAME [LONG] [SOURCES ...] [LIBRARIES ...]): the cmocka program test_NAME.c, which
# may call libroundel's internals. With LONG, the long suite runs it with the argument `long`.
function(roundel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LONG "" "SOURCES;LIBRARIES")
  add_executable(test_${name} test_${name}.c ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} roundel-static PkgConfig::cmocka)
  roundel_check(${name} COMMAND test_${name})
  if(arg_LONG)
    roundel_check(${name}-long LONG COMMAND test_${name} long)
  endif()
endfunction()

# roundel_script(NAME [LONG] [ARGUMENT...]): the shell test NAME.sh; see support/check.sh.
function(roundel_script name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LONG "" "")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(arg_LONG)
    set(long LONG)
  endif()
  roundel_check(${folder}-${name} ${long}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${arg_UNPARSED_ARGUMENTS})
endfunction()

# roundel_fuzzer(NAME RUNS LIBRARY...): the libFuzzer target fuzz_NAME.c, which starts from the
# files in seeds/NAME. It runs in the preset `fuzz`, and a hundred times as much in the long suite.
add_custom_target(fuzzers)
function(roundel_fuzzer name runs)
  if(ROUNDEL_FUZZ)
    add_executable(fuzz_${name} fuzz_${name}.c)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set(run fuzz_${name} -seed=1 -max_len=1500 -verbosity=0 -print_final_stats=1
      ${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    roundel_check(fuzz-${name} COMMAND ${run} -runs=${runs})
    roundel_check(fuzz-${name}-long LONG COMMAND ${run} -runs=${runs}00)
  else()
    add_library(fuzz_${name} OBJECT fuzz_${name}.c) # for the warnings and the linter
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

include(support/Mpi.cmake)
add_subdirectory(mpi)
if(ROUNDEL_MPI_ONLY)
  return()
endif()

add_subdirectory(base)
add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(fabric)
add_subdirectory(schedule)
add_subdirectory(verify)
add_subdirectory(planner)
add_subdirectory(formats)
add_subdirectory(cli)
add_subdirectory(election)
add_subdirectory(draw)
add_subdirectory(lease)
add_subdirectory(lead)
