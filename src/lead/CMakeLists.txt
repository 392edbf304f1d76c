roundel_require("lead, status and keygen" libsodium libuv)
include(CheckFunctionExists)
check_function_exists(_Fork ROUNDEL_HAS_RAW_FORK)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT ROUNDEL_HAS_RAW_FORK)
  message(STATUS "Skipping lead, status and keygen: they need Linux with glibc 2.34 or later")
  return()
endif()

add_library(roundel-lead STATIC
  address.c daemon.c disk.c helpers.c job.c keeper.c key.c listener.c log.c narrator.c network.c
  peers.c resolver.c saver.c state.c survey.c urgency.c warden.c)
target_link_libraries(roundel-lead PUBLIC roundel-lease PkgConfig::libuv)
