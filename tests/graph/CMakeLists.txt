holdfast_test(graph holdfast::random)
