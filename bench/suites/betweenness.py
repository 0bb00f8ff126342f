"""The adaptive link betweenness attack"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, DATA, HOLDFAST, Row, figure, job, run

GIANT = ("--undirected", "--metric", "giant")
MANY = 200


def generated(model: str, count: int, scratch: Path) -> list[Path]:
    paths = [scratch / f"{model[:2]}{index}.graphml" for index in range(count)]
    for index, path in enumerate(paths):
        run(HOLDFAST, "generate", model, "--undirected", "--index", index, "--out", path)
    return paths


def beside_igraph(name: str, paths: list[Path], judged: bool, scratch: Path) -> Iterator[Row]:
    """First one order on each graph, where nothing can be reused; then many on the first graph."""
    igraph = [run(BUILD / "bench" / "igraph_attack", path) for path in paths]
    once = ("attack", *paths, *GIANT, "--attack", "betweenness:ties=first")
    result = scratch / f"{paths[0].stem}.h5"
    run(HOLDFAST, *once, "--out", result)
    cases = json.loads(run(HOLDFAST, "show", result, "--summary", "--json").output)
    for case, theirs in zip(cases, igraph, strict=True):
        if abs(case["area"] - float(theirs.output)) > 1e-9:
            sys.exit(f"{name}: igraph finds R_l = {theirs.output}, and holdfast {case['area']}")

    ours = job(*once, repeats=3)
    seconds = sum(each.seconds for each in igraph)
    yield Row(f"{name}, one order" + (f" on each of {len(paths)} graphs" if paths[1:] else ""),
              f"{figure(ours.seconds)} s", f"{figure(seconds)} s (igraph)", seconds / ours.seconds,
              8 if judged else None, 20 if judged else None, ours.peak_mib)
    if judged:
        ours = job("attack", paths[0], *GIANT, "--attack", "betweenness", "--realizations", MANY)
        seconds = MANY * igraph[0].seconds
        yield Row(f"{name}, {MANY} orders with random ties", f"{figure(ours.seconds)} s",
                  f"{figure(seconds)} s (igraph, from one order)", seconds / ours.seconds, 8, 20,
                  ours.peak_mib)


def rows(scratch: Path) -> Iterator[Row]:
    yield from beside_igraph("BA, 300 nodes", generated("ba:n=300,m=2", 6, scratch), True, scratch)
    yield from beside_igraph("USAir97", [DATA / "design" / "USAir97.net"], True, scratch)
    for name, paths in (("WS, 300 nodes", generated("ws:n=300,k=4,p=0.1", 8, scratch)),
                        ("ER, 600 nodes", generated("er:n=600,links=1200", 1, scratch)),
                        ("Kdl", [DATA / "zoo" / "Kdl.graphml"])):
        yield from beside_igraph(name, paths, False, scratch)
