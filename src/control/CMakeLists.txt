holdfast_part(control USES core graph random PRIVATE PkgConfig::highway)
