holdfast_part(core PUBLIC fmt::fmt)
