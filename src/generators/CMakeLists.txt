holdfast_part(generators USES core graph random)
