target_sources(roundel-objects PRIVATE verify.c)
