holdfast_test(control holdfast::random)
