roundel_test(latency)
