"""Every command, attack, metric and format, at a size and at ten times that size.

The ratio is the growth of the time. Its goal is twice what the method's own cost predicts, which
leaves room for a network outgrowing the caches.
"""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import HOLDFAST, TWO_RANKS, Row, Run, figure, job, run
from shapes import RANDOM, REGULAR, Shape, scattered

LONG_JOBS = {"attack", "rank", "repair", "train", "optimize", "run"}


@dataclass(frozen=True)
class Work:
    """In `command`, {n} is the size, and {file} a network with that many links in every shape."""

    command: str
    size: int
    growth: int = 10


ATTACKS = ["random", "critical", "out-in", "out-in:first=high", "degree", "degree:first=low",
           "random:target=nodes", "degree:target=nodes", "given:file={file}"]
SLOW_ATTACKS = [("critical:adaptive=true", 200, 100), ("betweenness:adaptive=false", 2000, 100),
                ("betweenness", 200, 1000), ("betweenness:target=nodes", 200, 1000)]
WORKS = [
    *(Work(f"attack {{file}} --attack {name} --realizations 8", 10_000) for name in ATTACKS),
    *(Work(f"attack {{file}} --attack {name} --realizations 2", size, growth)
      for name, size, growth in SLOW_ATTACKS),
    Work("attack {file} --metric giant --realizations 32", 10_000),
    Work("attack {file} --component largest --realizations 8", 10_000),
    Work("attack {file} --metric exact-drivers --realizations 1", 200, 1000),
    Work("attack er:n=100,links=200 --graphs {n} --realizations 1", 10_000),
    Work("attack er:n=4,links=4 --graphs 1 --realizations {n}", 1_000_000),
    Work("rank {file} --realizations 8", 10_000),
    Work("rank {file} --attack random:target=nodes --realizations 8", 10_000),
    Work("info {file}", 100_000),
    Work("info {file} --list links", 10_000),
    Work("estimate {file}", 5000),
    Work("estimate {file} --method sun --attack critical", 10_000),
    Work("suggest {file} --add 20", 10_000),
    Work("suggest sf:n={n},k=4,gamma=2.5 --add 20 --method guided", 5000),
    Work("repair {file} --method predict --metric drivers --fractions 0.2 --realizations 2", 5000),
    Work("repair ba:n={n},m=3 --metric drivers --fractions 0.2 --realizations 1", 1000),
    Work("train er:n={n},k=1 er:n={n},k=2 er:n={n},k=3 ba:n={n},m=2 ba:n={n},m=3 "
         "--learner forest --graphs 4 --realizations 50", 500),
    Work("optimize ba:n={n},m=2 --undirected --generations 2", 30, 1000),
    Work("optimize er:n={n},k=2 --objective random/drivers --objective critical/drivers "
         "--generations 1", 30, 100),
    *(Work(f"generate {model} --out {{out}}.txt", 50_000) for model in
      ("er:n={n},k=4", "ba:n={n},m=4", "ws:n={n},k=8,p=0.1", "sf:n={n},k=4,gamma=2.5")),
    *(Work(f"generate er:n={{n}},k=4 --out {{out}}.{ending}", 25_000)
      for ending in ("graphml", "gml", "net", "txt.gz")),
]
READERS = ["show {result}", "show {result} --summary", "status {result}",
           "report {result} --out {out}.html", "export {result} --out {out}"]

# What opens a file, declares a node, stands between, gives a link, and closes the file.
FORMATS = {
    "graphml": ('<graphml><graph edgedefault="directed">', '<node id="{}"/>', "",
                '<edge source="{}" target="{}"/>', "</graph></graphml>"),
    "gexf": ('<gexf><graph defaultedgetype="directed"><nodes>', '<node id="{}"/>',
             "</nodes><edges>", '<edge source="{}" target="{}"/>', "</edges></graph></gexf>"),
    "gml": ("graph [ directed 1", "node [ id {} ]", "", "edge [ source {} target {} ]", "]"),
    "net": ("*Vertices {nodes}", "", "*Arcs", "{} {}", ""),
    "mtx": ("%%MatrixMarket matrix coordinate pattern general\n{nodes} {nodes} {links}", "", "",
            "{} {}", ""),
    "dot": ("digraph {{", "", "", "{} -> {};", "}"),
    "sif": ("", "", "", "n{} pd n{}", ""),
    "csv": ("source,target", "", "", '"bus {}","bus {}"', ""),
}


def timed(command: str, ranks: bool = False, **values: object) -> Run:
    words = [word.format(**values) for word in command.split()]
    if words[0] in LONG_JOBS:
        return job(*words, launcher=TWO_RANKS if ranks else ())
    return run(HOLDFAST, *words)


def growth_row(name: str, small: Run, large: Run, growth: int = 10, ranks: str = "") -> Row:
    return Row(name, f"{figure(small.seconds)} s, then {figure(large.seconds)} s", ranks,
               large.seconds / small.seconds, None, 2 * growth, large.peak_mib, at_most=True)


def work_row(work: Work, scratch: Path) -> Row:
    """Of all the shapes, the row shows the one that is slowest at the larger size."""
    def at(size: int, shape: Shape | None, ranks: bool = False) -> Run:
        command, file = work.command, scratch / "unused"
        if shape is not None:
            file = scratch / f"{shape.links.__name__}-{size}.txt"
            if not file.exists():
                shape.write(size, file)
            command += " --directed" if shape.directed else " --undirected"
        return timed(command, ranks, n=size, file=file, out=scratch / "out")

    shapes: list[Shape | None] = [*REGULAR, *RANDOM] if "{file}" in work.command else [None]
    runs = {shape: at(10 * work.size, shape) for shape in shapes}
    shapes.sort(key=lambda each: float(runs[each].seconds))
    shape, large = shapes[-1], runs[shapes[-1]]
    ranks = ""
    if work.command.split()[0] in LONG_JOBS:
        ranks = f"2 ranks: {figure(at(10 * work.size, shape, True).seconds)} s"
    name = f"`{work.command.format(n='N', file='FILE', out='OUT')}`, "
    name += f"{work.size:,} links ({shape.name.lower()})" if shape else f"N = {work.size:,}"
    return growth_row(name, at(work.size, shape), large, work.growth, ranks)


def format_rows(scratch: Path, size: int = 100_000) -> Iterator[Row]:
    for ending, (opening, node, between, link, closing) in FORMATS.items():
        runs = []
        for links in (size, 10 * size):
            nodes = links // 2
            lines = [opening.format(nodes=nodes, links=links),
                     *(node.format(number + 1) for number in range(nodes)), between,
                     *(link.format(tail + 1, head + 1) for tail, head in scattered(links, 2)),
                     closing]
            file = scratch / f"network.{ending}"
            file.write_text("".join(line + "\n" for line in lines if line))
            runs.append(run(HOLDFAST, "info", file, "--directed"))
        yield growth_row(f"`info FILE.{ending}`, {size:,} links", runs[0], runs[1])
    runs = []
    for nodes in (1000, 3162):
        file = scratch / "matrix.csv"
        file.write_text("".join("0," * row + "1" + ",0" * (nodes - row - 1) + "\n"
                                for row in reversed(range(nodes))))
        runs.append(run(HOLDFAST, "info", file, "--directed"))
    yield growth_row("`info MATRIX.csv`, 1,000,000 cells", runs[0], runs[1])


def sweep_rows(scratch: Path, size: int = 500) -> Iterator[Row]:
    sweep, result = scratch / "sweep.toml", scratch / "sweep.h5"
    commands = ["run {sweep}", "run {sweep} --dry-run", "submit {sweep} --dry-run", *READERS]
    runs: dict[str, list[Run]] = {command: [] for command in commands}
    for cases in (size, 10 * size):
        sweep.write_text('graphs = 2\nrealizations = 32\n[[networks]]\nmodel = "er"\nn = 100\n'
                         f"k = {{ from = 1, to = 2, step = {1 / cases} }}\n")
        result.unlink(missing_ok=True)
        shutil.rmtree(scratch / "data", ignore_errors=True)
        run(HOLDFAST, "run", sweep, "--out", result)
        for command in commands:
            runs[command].append(timed(command, sweep=sweep, result=result, out=scratch / "data"))
    for command, (small, large) in runs.items():
        name = command.format(sweep="JOB", result="RESULT", out="OUT")
        ranks = ""
        if command == commands[0]:
            ranks = f"2 ranks: {figure(timed(command, True, sweep=sweep).seconds)} s"
        yield growth_row(f"`{name}`, {size} cases", small, large, ranks=ranks)


def rows(scratch: Path) -> Iterator[Row]:
    for work in WORKS:
        yield work_row(work, scratch)
    yield from format_rows(scratch)
    yield from sweep_rows(scratch)
