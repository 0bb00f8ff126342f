"""Rewiring a BA network with 300 nodes on two cores"""

import json
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, HOLDFAST, Row, figure, run

# As in the paper. The final scores take one realization, since further ones reuse its work and
# would flatter the ratio.
GENERATIONS = 200


def rows(scratch: Path) -> Iterator[Row]:
    path = scratch / "ba.graphml"
    run(HOLDFAST, "generate", "ba:n=300,m=2", "--undirected", "--out", path)
    result = scratch / "paper.h5"
    ours = run(HOLDFAST, "optimize", path, "--algorithm", "sp-rv-moeanet", "--threads", 2,
               "--generations", GENERATIONS, "--realizations", 1, "--out", result)
    (summary,) = json.loads(run(HOLDFAST, "show", result, "--summary", "--json").output)

    # An attack's cost depends on the wiring, so igraph is timed on networks from along the front.
    run(HOLDFAST, "export", result, "--out", scratch / "front")
    numbers = sorted({part * (summary["solutions"] - 1) // 4 for part in range(5)})
    paths = [scratch / "front" / f"solution-{number}.graphml" for number in numbers]
    seconds = [run(BUILD / "bench" / "igraph_attack", each).seconds for each in paths]
    evaluations = summary["link_evaluations"]
    igraph = evaluations * sum(seconds) / len(seconds)
    yield Row(f"SP-RV-MOEANet, {GENERATIONS} generations, {evaluations:,} evaluations of R_l",
              f"{figure(ours.seconds)} s", f"{figure(igraph)} s (igraph, one core)",
              igraph / ours.seconds, 12, 30, ours.peak_mib)
    yield Row("Its hypervolume under fresh ties", f"{summary['hypervolume']:.4f}",
              f"{summary['hypervolume_in_search']:.4f} in search")
