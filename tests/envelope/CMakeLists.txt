holdfast_test(envelope)
