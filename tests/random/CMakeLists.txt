holdfast_test(random)
