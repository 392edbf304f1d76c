if(NOT TARGET roundel-lead)
  return()
endif()

add_executable(pulse pulse.c)

roundel_script(inputs)
roundel_script(members)
roundel_script(containment)
if(NOT ROUNDEL_SANITIZE) # ASan must be the first library to load
  roundel_script(wall_clock)
endif()
roundel_check(lead-containment-long LONG
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/containment.sh long)
roundel_script(soak LONG)
roundel_script(busy LONG)
roundel_check(lead-crowd LONG COMMAND bash ${PROJECT_SOURCE_DIR}/bench/lead_crowd.sh)
set_tests_properties(lead-soak lead-busy lead-crowd PROPERTIES RUN_SERIAL ON)
