"""The critical and out-in attacks, per removal, against holdfast's own random attack."""

from collections.abc import Iterator
from pathlib import Path

from curves import Work, baseline, whole_command
from harness import DATA, Row

WORKS = [
    Work("the Zoo", DATA / "zoo", 10_000),
    Work("the Zoo, undirected", DATA / "zoo", 2000, directed=False),
    Work("ER, 100 nodes, 200 links", "er:n=100,links=200", 10_000, 40),
    Work("BA, 100 nodes, m = 2", "ba:n=100,m=2", 10_000, 40),
    Work("ER, 1,000 and 4,000", "er:n=1000,links=4000", 500, 4, points="all"),
    Work("ER, 10⁴ and 4·10⁴", "er:n=10000,links=40000", 25, 4, points="1001"),
    Work("BA, 10⁴ and 4·10⁴", "ba:n=10000,m=4", 250, 2, points="1001"),
]
# Where the random attack's curve is nearly free, out-in is held to its goal alone.
DENSE = [
    Work("Manufacturing", DATA / "liu2011" / "Manufacturing.net", 5000),
    Work("wiki-Vote", DATA / "liu2011" / "wiki-Vote.txt", 200),
]


def rows(scratch: Path) -> Iterator[Row]:
    for work in WORKS + DENSE:
        links = baseline(work, "warm", 1, graphs=1).links
        random = whole_command(work, links, repeats=2)
        for attack, floor, goal in [("critical", 1.3, 1.1), ("out-in", 4, 2)]:
            ours = whole_command(work, links, attack, repeats=2)
            yield Row(f"`{attack}`, {work.name}", str(ours), str(random),
                      ours.nanoseconds / random.nanoseconds,
                      None if work in DENSE and attack == "out-in" else floor, goal,
                      ours.peak_mib, at_most=True)
