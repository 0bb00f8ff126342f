"""The driver curve under random link removal, per removal, against the warm baseline.

holdfast stores every step of curves with up to 10,000, and 1,001 steps of longer ones.
"""

from collections.abc import Iterator
from pathlib import Path

from curves import Work, baseline, whole_command
from harness import DATA, Row, figure

# Each with the warm baseline's realizations, the floor and the goal.
WORKS = [
    (Work("The whole Zoo", DATA / "zoo", 10_000), 2000, 2, 4),
    (Work("ER, 100 nodes, 200 links", "er:n=100,links=200", 10_000, 40, points="all"), 100, 1.5, 3),
    (Work("ER, 1,000 and 4,000", "er:n=1000,links=4000", 500, 10, points="all"), 40, 4, 8),
    (Work("ER, 10⁴ and 4·10⁴", "er:n=10000,links=40000", 25, 8, points="1001"), 1, 15, 30),
    (Work("BA, 10⁴ and 4·10⁴", "ba:n=10000,m=4", 250, 4, points="1001"), 8, 15, 30),
]
LARGE = Work("ER, 10⁵ and 4·10⁵", "er:n=100000,links=400000", 16, points="1001")
HUGE = Work("ER, 10⁶ and 4·10⁶", "er:n=1000000,links=4000000", 2, points="1001")


def rows(scratch: Path) -> Iterator[Row]:
    for work, realizations, floor, goal in WORKS:
        warm = baseline(work, "warm", realizations)
        recompute = baseline(work, "recompute", max(1, realizations // 40), graphs=1)
        ours = whole_command(work, warm.links, repeats=2)
        yield Row(work.name, str(ours), f"{warm} (recompute: {recompute})",
                  warm.nanoseconds / ours.nanoseconds, floor, goal, ours.peak_mib)

    warm = baseline(LARGE, "warm", 1)
    large = whole_command(LARGE, warm.links)
    yield Row(LARGE.name, str(large), str(warm), warm.nanoseconds / large.nanoseconds, 40, 150,
              large.peak_mib)

    huge = whole_command(HUGE, 10 * warm.links)
    yield Row(f"{HUGE.name}, time of a realization", str(huge), "that of 10⁵",
              10 * huge.nanoseconds / large.nanoseconds, None, 25, huge.peak_mib, at_most=True)
    yield Row(f"{HUGE.name}, memory", f"{figure(huge.peak_mib)} MiB", "1 GiB",
              huge.peak_mib / 1024, 1, None, huge.peak_mib, at_most=True)
