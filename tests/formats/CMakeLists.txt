if(NOT TARGET roundel-formats)
  return()
endif()

add_library(exported OBJECT exported.c)
target_link_libraries(exported PUBLIC roundel-formats-static PkgConfig::cmocka)

roundel_test(memh LIBRARIES exported)
if(ROUNDEL_HAS_CHAKRA)
  roundel_test(chakra LIBRARIES exported)
  set(chakra chakra)
endif()

if(ROUNDEL_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
endif()
roundel_script(firmware $<TARGET_FILE:roundel-static> ${CMAKE_C_COMPILER} ${sanitizers})
roundel_script(router)
roundel_script(exports ${chakra})

roundel_require("the test of MSCCL's XML" expat)
roundel_test(msccl SOURCES msccl_load.c msccl_run.c LIBRARIES exported PkgConfig::expat)
