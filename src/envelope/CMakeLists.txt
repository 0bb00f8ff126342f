holdfast_part(envelope USES attack curve PRIVATE PkgConfig::highway)
