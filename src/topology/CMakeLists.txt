holdfast_part(topology USES core graph PRIVATE PkgConfig::highway)
