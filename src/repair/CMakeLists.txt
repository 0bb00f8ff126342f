holdfast_part(repair USES attack control curve envelope generators learn)
