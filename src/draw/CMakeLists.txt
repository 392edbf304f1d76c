add_library(roundel-draw STATIC
  election.c film.c gossip.c layout.c ring.c route.c scene.c sketch.c stress.c svg.c tree.c)
target_link_libraries(roundel-draw PUBLIC roundel-static m)

foreach(file election.js gossip.js page.css picture.css player.js)
  string(MAKE_C_IDENTIFIER roundel_${file} name)
  add_custom_command(OUTPUT ${name}.c DEPENDS ${file} embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -D INPUT=${CMAKE_CURRENT_SOURCE_DIR}/${file} -D OUTPUT=${name}.c
      -D NAME=${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  target_sources(roundel-draw PRIVATE ${name}.c)
endforeach()
