roundel_script(usage)
