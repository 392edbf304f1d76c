roundel_script(usage)
roundel_script(elect)

if(TARGET roundel-formats)
  roundel_script(plan)
  roundel_script(verify)
endif()
