roundel_test(election_machine)
roundel_test(election_search LONG)
roundel_test(election_simulator LONG SOURCES referee.c)
roundel_test(election_shuffle)
