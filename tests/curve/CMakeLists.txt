holdfast_test(curve holdfast::random PkgConfig::highway)
