holdfast_part(estimate USES attack control envelope generators learn topology PRIVATE Boost::headers PkgConfig::highway)
