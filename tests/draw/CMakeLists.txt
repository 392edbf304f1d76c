if(NOT TARGET roundel-formats)
  return()
endif()

roundel_script(pictures)

# The pages are the same bytes under the sanitizers, where `pictures` makes them too.
if(NOT ROUNDEL_SANITIZE)
  roundel_script(pages)
endif()
