holdfast_test(cluster)
