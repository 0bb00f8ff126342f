holdfast_test(estimate PkgConfig::highway)
