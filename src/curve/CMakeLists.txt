holdfast_part(curve USES control graph)
