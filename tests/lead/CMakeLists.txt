if(NOT TARGET roundel-lead)
  return()
endif()

add_executable(pulse pulse.c)

roundel_script(inputs)
roundel_script(members)
roundel_script(containment)
roundel_check(lead-containment-long LONG
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/containment.sh long)
roundel_script(soak LONG)
