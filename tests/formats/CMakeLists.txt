holdfast_test(formats holdfast::random)
