"""Rewiring a BA network with 300 nodes on two cores"""

import json
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, HOLDFAST, Row, figure, run

# The paper runs 200. Each costs about the same, and the start and the final scores are included.
GENERATIONS = 20


def rows(scratch: Path) -> Iterator[Row]:
    path = scratch / "ba.graphml"
    run(HOLDFAST, "generate", "ba:n=300,m=2", "--undirected", "--out", path)
    result = scratch / "paper.h5"
    ours = run(HOLDFAST, "optimize", path, "--algorithm", "sp-rv-moeanet", "--threads", 2,
               "--generations", GENERATIONS, "--out", result)
    (summary,) = json.loads(run(HOLDFAST, "show", result, "--summary", "--json").output)

    # An attack's cost depends on the wiring, so igraph is timed on networks from along the front.
    run(HOLDFAST, "export", result, "--out", scratch / "front")
    numbers = sorted({part * (summary["solutions"] - 1) // 4 for part in range(5)})
    seconds = [run(BUILD / "bench" / "igraph_attack", scratch / "front" / f"solution-{number}.graphml").seconds
               for number in numbers]
    igraph = summary["link_evaluations"] * sum(seconds) / len(seconds)
    yield Row(f"SP-RV-MOEANet, {GENERATIONS} generations, {summary['link_evaluations']:,} evaluations of R_l",
              f"{figure(ours.seconds)} s", f"{figure(igraph)} s (igraph, one core)",
              igraph / ours.seconds, 12, 30, ours.peak_mib)
