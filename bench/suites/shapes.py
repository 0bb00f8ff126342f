"""The driver curve on other shapes, per removal, against the warm baseline.

Each generated shape also runs at ten times its size, to show how the time grows.
"""

from collections.abc import Iterator
from pathlib import Path

from curves import Work, baseline, whole_command
from harness import DATA, Row, figure
from shapes import REGULAR

# The links of a shape, with holdfast's realizations and the baseline's.
SIZES = [(8000, 10_000, 100), (80_000, 300, 3)]
LIU = DATA / "liu2011"
# Each with the baseline's realizations.
OTHERS = [
    (Work("The Zoo, undirected", DATA / "zoo", 3000, directed=False), 300),
    (Work("ER, 100 nodes, undirected", "er:n=100,links=200", 1000, 40, False, "all"), 50),
    (Work("ER, 10⁴ nodes, undirected", "er:n=10000,links=20000", 50, 1, False, "1001"), 1),
    (Work("The western US power grid", DATA / "design" / "power.gml", 10_000, 1, False), 300),
    (Work("Manufacturing", LIU / "Manufacturing.net", 10_000), 2000),
    (Work("wiki-Vote", LIU / "wiki-Vote.txt", 300), 20),
    (Work("p2p-Gnutella04", LIU / "p2p-Gnutella04.txt", 500), 10),
    (Work("10⁷ realizations of 4 links", DATA / "zoo" / "Arpanet196912.graphml", 10**7), 10**6),
]


def compared(work: Work, warm_realizations: int) -> Row:
    warm = baseline(work, "warm", warm_realizations)
    ours = whole_command(work, warm.links)
    return Row(work.name, str(ours), str(warm), warm.nanoseconds / ours.nanoseconds, 1, None,
               ours.peak_mib)


def many_graphs() -> Row:
    """Both whole processes are timed, as making the graphs is much of the job.

    There is no floor, since holdfast also writes each graph's curve.
    """
    work = Work("10,000 ER graphs, one realization each", "er:n=100,links=200", 1, 10_000)
    warm = baseline(work, "warm", 1)
    whole = min(baseline(work, "warm", 1).process_seconds for _ in range(5)) * 1e9 / warm.links
    ours = whole_command(work, warm.links, repeats=5)
    return Row(work.name, str(ours), f"{figure(whole)} ns (its kernel alone: {warm})",
               whole / ours.nanoseconds, None, 1, ours.peak_mib)


def rows(scratch: Path) -> Iterator[Row]:
    for work, realizations in OTHERS:
        yield compared(work, realizations)
    yield many_graphs()
    for shape in REGULAR:
        for size, realizations, warm_realizations in SIZES:
            file = scratch / "shape.txt"
            links = shape.write(size, file)
            work = Work(f"{shape.name}, {links:,} links", file, realizations, 1, shape.directed)
            yield compared(work, warm_realizations)
