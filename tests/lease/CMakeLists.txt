if(NOT TARGET roundel-lease)
  return()
endif()

roundel_test(lease_parts LIBRARIES roundel-lease)
roundel_test(lease_scenes SOURCES world.c LIBRARIES roundel-lease)
roundel_test(lease_storms LONG SOURCES world.c LIBRARIES roundel-lease)

# fuzz.sh builds this with clang; here it only gets the warnings and the linter.
add_library(fuzz_wire OBJECT fuzz_wire.c)
target_link_libraries(fuzz_wire PRIVATE roundel-lease)

# These build their own programs, so once is enough.
if(NOT ROUNDEL_SANITIZE)
  roundel_script(model)
  roundel_script(fuzz 30000)
  roundel_check(lease-model-long LONG COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/model.sh long)
  roundel_check(lease-fuzz-long LONG COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh 10000000)
endif()
