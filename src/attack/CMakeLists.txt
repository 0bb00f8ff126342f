holdfast_part(attack USES control graph random topology PRIVATE PkgConfig::highway)
