target_sources(roundel-objects PRIVATE cursor.c index.c reverse.c schedule.c seal.c steps.c word.c)
