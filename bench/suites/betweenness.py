"""The adaptive link betweenness attack, for each removal order"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, DATA, HOLDFAST, Row, figure, job, run


def beside_igraph(name: str, path: Path, orders: int, floor: float | None, scratch: Path) -> Row:
    attack = ("attack", path, "--undirected", "--metric", "giant", "--attack")
    igraph = run(BUILD / "bench" / "igraph_attack", path, repeats=2 if floor else 1)
    result = scratch / f"{name}.h5"
    run(HOLDFAST, *attack, "betweenness:ties=first", "--out", result)
    area = json.loads(run(HOLDFAST, "show", result, "--summary", "--json").output)[0]["area"]
    if abs(area - float(igraph.output)) > 1e-9:
        sys.exit(f"{name}: igraph finds R_l = {igraph.output.strip()}, and holdfast {area}")
    ours = job(*attack, "betweenness", "--realizations", orders, repeats=2)
    seconds = ours.seconds / orders
    return Row(name, f"{figure(1000 * seconds)} ms", f"{figure(1000 * igraph.seconds)} ms (igraph)",
               igraph.seconds / seconds, floor, 20 if floor else None, ours.peak_mib)


def rows(scratch: Path) -> Iterator[Row]:
    for name, orders, floor in (("ba:n=300,m=2", 20, 8), ("USAir97", 8, 8),
                                ("ws:n=300,k=4,p=0.1", 40, None), ("er:n=600,links=1200", 3, None)):
        path = DATA / "design" / f"{name}.net"
        if ":" in name:
            path = scratch / "generated.graphml"
            run(HOLDFAST, "generate", name, "--undirected", "--out", path)
        yield beside_igraph(name, path, orders, floor, scratch)
    yield beside_igraph("Kdl", DATA / "zoo" / "Kdl.graphml", 20, None, scratch)
