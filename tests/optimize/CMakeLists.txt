holdfast_test(optimize)
