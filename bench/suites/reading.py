"""Reading and describing networks"""

import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, DATA, HOLDFAST, Row, figure, run


def generated(model: str, path: Path) -> Path:
    run(HOLDFAST, "generate", model, "--out", path)
    return path


def milliseconds(seconds: float) -> str:
    return f"{figure(1000 * seconds)} ms"


def beside_igraph(work: str, path: Path, reader: str, judged: bool = False) -> Row:
    """Each side times its own call, so that loading igraph's libraries counts for neither."""
    seconds, links, peaks = [], [], []
    for name, repeats in (("holdfast", 5), (reader, 2)):
        runs = [run(BUILD / "bench" / "reading", name, path) for _ in range(repeats)]
        seconds.append(min(float(one.output.split()[2]) for one in runs))
        links.append(runs[0].output.split()[1])
        peaks.append(runs[0].peak_mib)
    if links[0] != links[1]:
        sys.exit(f"{work}: holdfast read {links[0]} links, and igraph {links[1]}")
    return Row(f"Read {work} ({path.stat().st_size / 1e6:.0f} MB)", milliseconds(seconds[0]),
               f"{milliseconds(seconds[1])} (igraph)", seconds[1] / seconds[0],
               2 if judged else None, 5 if judged else None, peaks[0])


def rows(scratch: Path) -> Iterator[Row]:
    model = "er:n=250000,links=1000000"
    lines = generated(model, scratch / "snap.txt").read_text().splitlines()
    pairs = [line.split() for line in lines if not line.startswith("#")]
    numbered, named = scratch / "numbered.txt", scratch / "named.txt"
    numbered.write_text("".join(f"{tail} {head}\n" for tail, head in pairs))
    named.write_text("".join(f"bus{tail} bus{head}\n" for tail, head in pairs))
    yield beside_igraph("an edge list, 10⁶ links", numbered, "edgelist", judged=True)
    yield beside_igraph("the same with names", named, "ncol")
    graphml = generated(model, scratch / "large.graphml")
    yield beside_igraph("GraphML", graphml, "graphml", judged=True)
    yield beside_igraph("GML", generated(model, scratch / "large.gml"), "gml")
    yield beside_igraph("Pajek", generated(model, scratch / "large.net"), "pajek")

    zoo = run(HOLDFAST, "info", DATA / "zoo" / "Kdl.graphml", repeats=20)
    yield Row("`info` on the largest Zoo file, whole process (ratio: ms)",
              milliseconds(zoo.seconds), "", 1000 * zoo.seconds, 50, 20, zoo.peak_mib, at_most=True)
    large = run(HOLDFAST, "info", generated("er:n=1e6,k=4", scratch / "million.txt"))
    yield Row("`info` on an edge list of 10⁶ nodes and 4·10⁶ links", milliseconds(large.seconds),
              peak_mib=large.peak_mib)
