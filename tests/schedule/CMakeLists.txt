roundel_test(steps)
