holdfast_test(learn PkgConfig::highway)
