"""Reports"""

from collections.abc import Iterator
from pathlib import Path

from harness import DATA, HOLDFAST, Row, figure, run

SWEEP = """
realizations = 32
graphs = 2
attacks = ["random", "critical"]
[[networks]]
model = "er"
n = { from = 20, to = 118, step = 2 }
k = { from = 0.55, to = 5.5, step = 0.05 }
"""


def rows(scratch: Path) -> Iterator[Row]:
    zoo, sweep = scratch / "zoo.h5", scratch / "sweep.h5"
    attacks = [f"--attack={name}" for name in ("random", "critical", "out-in")]
    run(HOLDFAST, "attack", DATA / "zoo", "--directed", *attacks, "--realizations=1000",
        "--out", zoo)
    (scratch / "sweep.toml").write_text(SWEEP)
    run(HOLDFAST, "run", scratch / "sweep.toml", "--out", sweep)
    for result, cases in ((zoo, "the Zoo's 783 cases"), (sweep, "a sweep of 10,000 cases")):
        for out in (result.with_suffix(".html"), result.with_suffix(".svg")):
            done = run(HOLDFAST, "report", result, "--out", out, repeats=2)
            yield Row(f"`report`, {cases}, {figure(out.stat().st_size / 1e6)} MB of {out.suffix}",
                      f"{figure(done.seconds)} s", peak_mib=done.peak_mib)
