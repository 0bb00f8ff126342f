holdfast_part(envelope USES attack curve)
