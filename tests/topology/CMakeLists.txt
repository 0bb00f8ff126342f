pkg_check_modules(igraph REQUIRED IMPORTED_TARGET igraph)
holdfast_test(topology holdfast::random PkgConfig::highway PkgConfig::igraph)
