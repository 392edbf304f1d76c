roundel_script(usage)
roundel_script(elect)

if(TARGET roundel-formats)
  roundel_script(plan)
  roundel_script(verify)
  if(NOT ROUNDEL_SANITIZE) # ASan cannot start under a cap on memory
    roundel_script(limits)
  endif()
endif()
