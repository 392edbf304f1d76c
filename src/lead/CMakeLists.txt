roundel_require("lead, status and keygen" libsodium libuv)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(STATUS "Skipping lead, status and keygen: they need Linux")
  return()
endif()

add_library(roundel-lead STATIC
  address.c daemon.c disk.c helpers.c job.c keeper.c key.c listener.c log.c narrator.c network.c
  peers.c resolver.c saver.c state.c survey.c warden.c)
target_link_libraries(roundel-lead PUBLIC roundel-lease PkgConfig::libuv)
