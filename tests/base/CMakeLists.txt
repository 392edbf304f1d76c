roundel_test(number)
roundel_test(table)
