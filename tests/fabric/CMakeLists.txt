roundel_test(fabric)
