holdfast_part(graph USES core)
