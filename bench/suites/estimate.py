"""Estimates of the driver curve: their time, and simulation at the same cost."""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from harness import DATA, HOLDFAST, Row, Word, figure, job, run


def scored(*words: Word) -> tuple[float, float]:
    """One method's seconds and mean absolute error, on average over the networks."""
    output = run(HOLDFAST, "estimate", *words, "--timing", "--csv").output
    table = list(csv.DictReader(output.splitlines()))
    return (mean(float(row["seconds"]) for row in table),
            mean(float(row["mean_absolute_error"]) for row in table))


def equal_cost(name: str, network: list[Word], realizations: int, truth: Path) -> Row:
    """The ratio is the error of a simulation that takes as long, over message passing's."""
    run(HOLDFAST, "attack", *network, "--realizations", realizations, "--out", truth)
    against = [*network, "--against", truth]
    seconds, error = scored(*against, "--method", "message-passing")
    count = 1
    while True:
        taken, its_error = scored(*against, "--method", "simulation", "--realizations", count)
        if taken >= seconds:
            break
        count = max(count + 1, round(count * min(4, 1.1 * seconds / taken)))
    return Row(f"message passing, {name}", f"error {error:.5f} in {figure(1e3 * seconds)} ms",
               f"{count} realizations: {its_error:.5f} in {figure(1e3 * taken)} ms",
               its_error / error)


def rows(scratch: Path) -> Iterator[Row]:
    zoo: list[Word] = [DATA / "zoo" / "[A-C]*.graphml", "--directed"]
    yield equal_cost("Zoo networks from A to C", zoo, 50_000, scratch / "zoo.h5")
    yield equal_cost("s838st", [DATA / "liu2011" / "s838st.net"], 50_000, scratch / "circuit.h5")
    yield equal_cost("p2p-Gnutella04", [DATA / "liu2011" / "p2p-Gnutella04.txt"], 2000,
                     scratch / "peers.h5")

    large = scratch / "large.txt"
    run(HOLDFAST, "generate", "er:n=250000,k=4", "--out", large)
    for name, words in [("message passing", ["--method", "message-passing"]),
                        ("the default under critical", ["--attack", "critical"])]:
        timed = run(HOLDFAST, "estimate", large, *words, "--csv")
        yield Row(f"{name}, ER with 10^6 links", f"{figure(timed.seconds)} s", "60 s",
                  60 / timed.seconds, floor=1, peak_mib=timed.peak_mib)

    timed = job("train", DATA / "zoo", "--directed", "--attack", "critical")
    yield Row("train on the Zoo: 512/512/512, ten folds", f"{figure(timed.seconds)} s",
              peak_mib=timed.peak_mib)
