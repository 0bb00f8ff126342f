holdfast_test(repair)
