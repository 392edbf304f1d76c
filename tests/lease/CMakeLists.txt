if(NOT TARGET roundel-lease)
  return()
endif()

roundel_test(lease_parts LIBRARIES roundel-lease)
roundel_test(lease_scenes SOURCES world.c LIBRARIES roundel-lease)
roundel_test(lease_storms LONG SOURCES world.c LIBRARIES roundel-lease)

# The model builds its own programs, so once is enough.
if(NOT ROUNDEL_SANITIZE)
  roundel_script(model)
  roundel_check(lease-model-long LONG COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/model.sh long)
endif()
