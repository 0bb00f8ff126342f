holdfast_part(control USES graph)
