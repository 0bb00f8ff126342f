"""Link prediction and suggestions"""

import csv
import io
import math
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx as nx
from harness import DATA, HOLDFAST, Row, figure, job, run
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

Pair = tuple[int, int]
FRACTION = 0.2


def features(graph: Any, first: int, second: int) -> list[float]:
    """Set operations on the adjacency, which beat NetworkX's own link-prediction functions."""
    linked = graph.has_edge(first, second)
    if linked:
        graph.remove_edge(first, second)
    low, high = sorted((len(graph[first]), len(graph[second])))
    common = set(graph[first]) & set(graph[second])
    try:
        distance = 2 if common else min(10, nx.shortest_path_length(graph, first, second))
    except nx.NetworkXNoPath:
        distance = 10
    adamic_adar = sum(1 / math.log(len(graph[node])) for node in common)
    if linked:
        graph.add_edge(first, second)
    return [low, high, distance, len(common), len(common) / max(1, low + high - len(common)),
            adamic_adar]


def examples(graph: Any, links: list[Pair], avoid: Any) -> tuple[list[list[float]], list[int]]:
    pairs = list(links)
    nodes = list(graph)
    while len(pairs) < 2 * len(links):
        first, second = random.sample(nodes, 2)
        if not avoid.has_edge(first, second):
            pairs.append((first, second))
    return [features(graph, *pair) for pair in pairs], [1] * len(links) + [0] * len(links)


def python_accuracy(intact: Any) -> float:
    removed = random.sample(list(intact.edges), round(FRACTION * intact.number_of_edges()))
    damaged = intact.copy()
    damaged.remove_edges_from(removed)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(*examples(damaged, list(damaged.edges), damaged))
    return float(model.score(*examples(damaged, removed, intact)))


def beside_networkx(path: Path, graph: Any, realizations: int) -> Row:
    """Python is timed on features and scoring alone; holdfast also reads, counts and writes."""
    ours = job("repair", path, "--undirected", "--method", "predict", "--metric", "drivers",
               "--fractions", str(FRACTION), "--realizations", realizations, "--csv", repeats=2)
    with threadpool_limits(1):
        begin = time.process_time()
        accuracy = sum(python_accuracy(graph) for _ in range(3)) / 3
        theirs = (time.process_time() - begin) / 3
    if abs(accuracy - float(next(csv.DictReader(io.StringIO(ours.output)))["accuracy"])) > 0.03:
        sys.exit(f"{path.name}: scikit-learn scores {accuracy}, and holdfast {ours.output}")
    each = ours.seconds / realizations
    return Row(f"`repair --method predict`, {path.stem}, a realization",
               f"{figure(1000 * each)} ms", f"{figure(1000 * theirs)} ms (NetworkX, scikit-learn)",
               theirs / each, 20, 100, ours.peak_mib)


def rows(scratch: Path) -> Iterator[Row]:
    random.seed(1)
    email = DATA / "repair" / "ia-email-univ.mtx"
    entries = email.read_text().splitlines()[2:]
    yield beside_networkx(email, nx.parse_edgelist(entries, nodetype=int), 100)
    airport = DATA / "repair" / "USairport500.txt"
    yield beside_networkx(airport, nx.read_edgelist(airport, nodetype=int, data=False), 100)
    large = scratch / "ba-5000.txt"
    run(HOLDFAST, "generate", "ba:n=5000,m=3", "--undirected", "--out", large)
    yield beside_networkx(large, nx.read_edgelist(large, nodetype=int, data=False), 30)

    for method in ("optimal", "predict", "guided"):
        done = run(HOLDFAST, "suggest", "sf:n=100000,k=4,gamma=2.5", "--add", 1000,
                   "--method", method)
        yield Row(f"`suggest --add 1000 --method {method}`, 10⁵ nodes (ratio: MiB)",
                  f"{figure(done.seconds)} s", "", done.peak_mib, 2048, None, done.peak_mib,
                  at_most=True)
