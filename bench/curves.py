"""Timing the main job, and its baselines, in nanoseconds per link removal."""

from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, Word, figure, job, run


@dataclass(frozen=True)
class Work:
    name: str
    network: str | Path
    realizations: int
    graphs: int = 1
    directed: bool = True
    points: str | None = None

    def direction(self) -> str:
        return "directed" if self.directed else "undirected"


@dataclass(frozen=True)
class Timing:
    nanoseconds: float
    links: int  # Of all the graphs.
    peak_mib: float
    process_seconds: float

    def __str__(self) -> str:
        return f"{figure(self.nanoseconds)} ns"


def baseline(work: Work, method: str, realizations: int, graphs: int | None = None) -> Timing:
    """The baseline's kernel alone, with no reading, set-up, histograms or writing."""
    graphs = graphs or work.graphs
    done = run(BUILD / "bench" / "yardstick", method, work.direction(), realizations, graphs,
               work.network)
    nanoseconds, links, _ = done.output.split()
    return Timing(float(nanoseconds), int(links) * work.graphs // graphs, done.peak_mib,
                  done.seconds)


def whole_command(work: Work, links: int, attack: str = "random", repeats: int = 1) -> Timing:
    words: list[Word] = ["attack", work.network, f"--{work.direction()}", "--attack", attack,
                         "--realizations", work.realizations]
    if isinstance(work.network, str):
        words += ["--graphs", work.graphs]
    if work.points:
        words += ["--points", work.points]
    done = job(*words, repeats=repeats)
    return Timing(1e9 * done.seconds / links / work.realizations, links, done.peak_mib,
                  done.seconds)
