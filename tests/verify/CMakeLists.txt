roundel_test(verify SOURCES plain_replay.c)
