holdfast_test(core)
