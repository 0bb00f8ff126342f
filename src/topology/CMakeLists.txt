holdfast_part(topology USES core graph)
