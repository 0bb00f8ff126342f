"""Sweeps and checkpoints"""

import csv
import resource
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import xarray

from harness import HOLDFAST, Row, Run, Word, figure, job, run

SWEEP = """graphs = 10
realizations = 100
[[networks]]
model = "er"
n = 200
p = {{ from = 0.005, to = 0.0149999, step = {step} }}
"""


def sweep(scratch: Path, cases: int) -> Run:
    path = scratch / f"{cases}.toml"
    path.write_text(SWEEP.format(step=f"{0.01 / cases:.7f}"))
    return run(HOLDFAST, "run", path, "--out", path.with_suffix(".h5"))


def sweeps(scratch: Path) -> Iterator[Row]:
    small, large = sweep(scratch, 1000), sweep(scratch, 10_000)
    yield Row("A sweep of 10,000 cases (200 nodes, 10 graphs, 100 realizations), 2 threads",
              f"{figure(large.seconds)} s", f"{figure(small.seconds)} s for 1,000",
              large.seconds / small.seconds, 12, None, large.peak_mib, at_most=True)
    xarray.open_dataset(scratch / "1000.h5", group="summary")  # loads the engine
    start = time.perf_counter()
    summary = xarray.open_dataset(scratch / "10000.h5", group="summary")
    xarray.open_dataset(scratch / "10000.h5", group="curves")
    seconds = time.perf_counter() - start
    yield Row(f"xarray opens /summary and /curves of its {summary.sizes['case']:,} cases",
              f"{figure(seconds)} s", "", seconds, 1, at_most=True)


def busy_cores() -> Row:
    small = [f"er:n=20,links={links}" for links in range(1, 301)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    took = job("attack", *small, "er:n=5000,k=4", "--graphs", 1, threads=2).seconds
    cores = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / took
    return Row("One huge case among 300 small ones: busy cores",
               f"{figure(took)} s", "", cores, 1.8)


def checkpoint_cost() -> Row:
    words: list[Word] = ["attack", "er:n=1000,k=2", "ba:n=1000,m=2", "--realizations", 3000]
    pairs = [[job(*words, "--checkpoint-every", every, threads=2).seconds for every in (1, 9999)]
             for _ in range(3)]
    often, never = (min(pair[side] for pair in pairs) for side in (0, 1))
    return Row("A checkpoint every second (the default is 60)", f"{figure(often)} s",
               f"{figure(never)} s with none", often / never, 1.02, at_most=True)


def lost_work(scratch: Path) -> Row:
    def done(out: Path) -> int:
        status = run(HOLDFAST, "status", out, "--csv").output
        return int(next(csv.DictReader(status.splitlines()))["done"])

    def run_until(name: str, seconds: float, signal: int) -> int:
        out = scratch / name
        words: list[str] = ["er:n=100,k=2", "--realizations", "1e9", "--checkpoint-every", "2"]
        command = [str(HOLDFAST), "attack", *words, "--out", str(out)]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
            time.sleep(seconds)
            child.send_signal(signal)
        return done(out)

    rate = run_until("stopped.h5", 4, 15) / 4
    lost = max(moment - run_until(f"{moment}.h5", moment, 9) / rate for moment in (2.5, 3.1, 4.7))
    return Row("Work lost to kill -9, worst of 3", f"{figure(lost)} s", "2 s between checkpoints",
               lost / 2, 1, at_most=True)


def rows(scratch: Path) -> Iterator[Row]:
    yield from sweeps(scratch)
    yield busy_cores()
    yield checkpoint_cost()
    yield lost_work(scratch)
