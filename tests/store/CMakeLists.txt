holdfast_test(store)
