roundel_test(latency)
roundel_test(torus2d LONG)
roundel_test(torus2d_proof)
roundel_script(torus-search)
