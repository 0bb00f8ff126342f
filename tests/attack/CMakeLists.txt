holdfast_test(attack PkgConfig::highway)
