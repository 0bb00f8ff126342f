holdfast_part(curve USES control graph PRIVATE PkgConfig::highway)
