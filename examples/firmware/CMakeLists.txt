find_package(Threads REQUIRED)

add_custom_command(OUTPUT table.h COMMAND roundel-cli plan torus:6x6 -o table.h DEPENDS roundel-cli)
add_executable(board board.c firmware.c table.h)
target_include_directories(board SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(board PRIVATE roundel-static Threads::Threads)
set_target_properties(board PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
