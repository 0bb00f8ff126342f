holdfast_test(control holdfast::random PkgConfig::highway)
