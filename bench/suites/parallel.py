"""Ranks, threads and the master's ceiling"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, DATA, TWO_RANKS, Row, Word, figure, job, run

ATTACKS: list[Word] = ["--attack", "random", "--attack", "critical", "--attack", "out-in"]
REALIZATION_SECONDS = 3e-4
MOST_RANKS = 1 << 17


def side_by_side(words: list[Word]) -> float:
    """Two runs that share nothing show what the machine's second core is worth."""
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(job, "attack", *words) for _ in range(2)]
    return float(runs[0].result().seconds + runs[1].result().seconds) / 2


def speed_ups() -> Iterator[Row]:
    zoo: list[Word] = [DATA / "zoo", "--directed", *ATTACKS]
    # The first is too short to judge: much of it is mpirun's start.
    jobs: list[tuple[str, list[Word], bool]] = [
        ("The Zoo, 3 attacks, 10,000 realizations", zoo, False),
        ("The Zoo, 3 attacks, 100,000 realizations", [*zoo, "--realizations", 100_000], True),
        ("ER and BA, 100 graphs of 100 nodes, 50,000 realizations",
         ["er:n=100,p=0.019", "ba:n=100,m=2", "--realizations", 50_000], True),
    ]
    for name, words, judged in jobs:
        # In turns, since a shared machine's speed drifts.
        turns = [(job("attack", *words).seconds, job("attack", *words, threads=2).seconds,
                  job("attack", *words, launcher=TWO_RANKS).seconds, side_by_side(words) / 2)
                 for _ in range(3)]
        alone, threads, ranks, separate = (min(column) for column in zip(*turns))
        floor, goal = (1.8, 1.95) if judged else (None, None)
        baseline = f"{figure(alone)} s on 1 thread (two separate runs: {alone / separate:.2f}×)"
        for way, seconds in (("2 threads", threads), ("2 ranks", ranks)):
            yield Row(f"{name}, {way}", f"{figure(seconds)} s", baseline, alone / seconds, floor,
                      goal)
    launch = job("attack", "er:n=2,p=1", "--realizations", 1, launcher=TWO_RANKS, repeats=3)
    yield Row("A job with no work, 2 ranks", f"{figure(launch.seconds)} s")


def ceiling(cases: int, realizations: int, costs: list[str]) -> int:
    """The most ranks, to within 2 %, at which the simulated efficiency is still 90 %."""
    low, high = 1.0, float(MOST_RANKS)
    while high / low > 1.02:
        middle = (low * high) ** 0.5
        words: list[Word] = [round(middle), cases, realizations, str(REALIZATION_SECONDS), *costs]
        efficient = float(run(BUILD / "bench" / "simulated_cluster", *words).output) >= 0.9
        low, high = (middle, high) if efficient else (low, middle)
    return round(low)


def rows(scratch: Path) -> Iterator[Row]:
    yield from speed_ups()
    costs = run(*TWO_RANKS, BUILD / "bench" / "master_costs", scratch / "costs.h5").output.split()
    names = ["one report in and one order out", "merging one tally", "writing one case"]
    for name, seconds in zip(names, costs):
        yield Row(f"The master: {name}", f"{figure(float(seconds) * 1e6)} µs")
    for cases, realizations in [(1000, 10**6), (1, 10**9), (10_000, 10**6), (20, 10**6)]:
        hours = cases * realizations * REALIZATION_SECONDS / 3600
        ranks = ceiling(cases, realizations, costs)
        floor, goal = (1000, 10_000) if hours > 10 else (None, None)
        yield Row(f"Simulated: ranks at 90 % efficiency, {figure(hours)} core-hours in {cases:,} "
                  f"case{'s' * (cases > 1)}", f"{ranks:,} ranks", "", ranks, floor, goal)
