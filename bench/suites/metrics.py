"""Node attacks and the other metrics"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
import numpy as np
from harness import BUILD, DATA, HOLDFAST, Row, figure, job, run
from threadpoolctl import threadpool_limits


def generated(model: str, scratch: Path) -> Path:
    path = scratch / "generated.txt"
    run(HOLDFAST, "generate", model, "--out", path)
    return path


def beside_boost(name: str, path: Path, realizations: int) -> Row:
    ours = job("attack", path, "--metric", "giant", "--realizations", realizations, repeats=2)
    boost = run(BUILD / "bench" / "disjoint_sets", path, realizations, repeats=2)
    return Row(f"`giant` under `random`, {name}, {realizations:,} realizations",
               f"{figure(ours.seconds)} s", f"{figure(boost.seconds)} s (boost::disjoint_sets)",
               boost.seconds / ours.seconds, 1, 2, ours.peak_mib)


def nodes_beside_links(name: str, path: Path, realizations: int) -> Row:
    nodes, links = (job("attack", path, "--directed", "--attack", f"random:target={target}",
                        "--realizations", realizations, repeats=2) for target in ("nodes", "links"))
    return Row(f"Drivers under random node removal, {name}, {realizations:,} realizations",
               f"{figure(nodes.seconds)} s", f"{figure(links.seconds)} s (link removal)",
               nodes.seconds / links.seconds, 2, 1, nodes.peak_mib, at_most=True)


def beside_eigenvalues(path: Path) -> Row:
    """LAPACK is timed on the eigenvalues alone, and holdfast on the whole of `info`."""
    ours = run(HOLDFAST, "info", path, "--undirected", "--exact", "--json", repeats=3)
    matrix = nx.to_numpy_array(nx.parse_edgelist(path.read_text().splitlines()[2:]))
    with threadpool_limits(1):
        begin = time.process_time()
        eigenvalues = np.linalg.eigvalsh(matrix)
        seconds = time.process_time() - begin
    drivers = np.unique(eigenvalues.round(8), return_counts=True)[1].max()
    if drivers != json.loads(ours.output)[0]["exact_drivers"]:
        sys.exit(f"{path.name}: LAPACK finds {drivers} drivers, and holdfast {ours.output}")
    return Row(f"`info --exact`, {path.stem}", f"{figure(ours.seconds)} s",
               f"{figure(seconds)} s (LAPACK)", seconds / ours.seconds, None, 2, ours.peak_mib)


def rows(scratch: Path) -> Iterator[Row]:
    for name, realizations in (("Colt", 400_000), ("er:n=1000,k=4", 20_000),
                               ("ba:n=10000,m=4", 2000), ("er:n=100000,k=4", 200)):
        path = generated(name, scratch) if ":" in name else DATA / "zoo" / f"{name}.graphml"
        yield beside_boost(name, path, realizations)
        yield nodes_beside_links(name, path, realizations // (40 if "100000" in name else 4))
    yield beside_eigenvalues(DATA / "repair" / "ia-email-univ.mtx")
