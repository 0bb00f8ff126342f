holdfast_test(attack)
