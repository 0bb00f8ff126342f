holdfast_test(generators holdfast::topology)
