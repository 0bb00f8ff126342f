"""What the suites share: running a command under a clock, and printing the table."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
HOLDFAST = BUILD / "holdfast"
DATA = Path(os.environ.get("HOLDFAST_DATA", ROOT.parent / "shared" / "data"))

Word = str | int | Path

TWO_RANKS: list[Word] = ["mpirun", "-n", 2]
os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")

# On a busy machine, CPU time is the steadier clock for commands with one thread.
use_cpu_time = False


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mib: float
    output: str


@dataclass(frozen=True)
class Row:
    """One measurement. `ratio` should reach `floor` and `goal`, or with `at_most` stay below."""

    work: str
    ours: str
    baseline: str = ""
    ratio: float | None = None
    floor: float | None = None
    goal: float | None = None
    peak_mib: float | None = None
    at_most: bool = False

    def meets(self, limit: float | None) -> bool:
        if self.ratio is None or limit is None:
            return True
        return self.ratio <= limit if self.at_most else self.ratio >= limit

    def cells(self) -> list[str]:
        def judged(limit: float | None) -> str:
            if limit is None:
                return ""
            sign = "≤ " if self.at_most else ""
            return f"{sign}{limit:g} ({'met' if self.meets(limit) else 'missed'})"

        ratio = "" if self.ratio is None else figure(self.ratio)
        peak = "" if self.peak_mib is None else f"{self.peak_mib:,.0f}"
        return [self.work, self.ours, self.baseline, ratio, judged(self.floor), judged(self.goal),
                peak]


def figure(number: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: Word, repeats: int = 1) -> Run:
    """The fastest of `repeats` runs of a whole process. A failure ends the benchmark."""
    clock = children_cpu_seconds if use_cpu_time else time.perf_counter
    runs = []
    with tempfile.NamedTemporaryFile("r") as peak:
        for _ in range(repeats):
            words = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)]
            begin = clock()
            done = subprocess.run(words, capture_output=True, text=True, check=False)
            seconds = clock() - begin
            if done.returncode != 0:
                sys.exit(f"{' '.join(words[5:])} failed:\n{done.stderr}")
            runs.append(Run(seconds, int(Path(peak.name).read_text()) / 1024, done.stdout))
    return min(runs, key=lambda one: one.seconds)


def job(*words: Word, threads: int = 1, repeats: int = 1, launcher: Sequence[Word] = ()) -> Run:
    """Times a long job of holdfast, each time into a fresh result file."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "result.h5"
            runs.append(run(*launcher, HOLDFAST, *words, "--threads", threads, "--out", out))
    return min(runs, key=lambda one: one.seconds)


def print_table(title: str, rows: Iterable[Row]) -> bool:
    """Prints each row as it is measured. Returns whether every floor held."""
    print(f"## {title}\n")
    print("| Work | holdfast | Baseline | Ratio | Floor | Goal | Peak MiB |")
    print("|---|---|---|---|---|---|---|", flush=True)
    held = True
    for row in rows:
        print("|", " | ".join(row.cells()), "|", flush=True)
        held = held and row.meets(row.floor)
    print()
    return held
