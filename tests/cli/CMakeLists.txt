roundel_script(usage)
roundel_script(elect)
