"""Runs the suites in bench/suites, and fails if a floor is missed.

A suite is a module whose docstring's first line is its title, with a function
rows(scratch: Path) -> Iterator[Row].
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

import harness


def main() -> int:
    known = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(description="Time holdfast beside its baselines.")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(known))
    parser.add_argument("--cpu-time", action="store_true", help="count CPU time, not wall time")
    options = parser.parse_args()
    for name in set(options.suites) - set(known):
        parser.error(f"unknown suite '{name}': choose from {', '.join(known)}")
    if not harness.DATA.is_dir():
        parser.error(f"{harness.DATA} is missing: set HOLDFAST_DATA to the public networks")
    harness.use_cpu_time = options.cpu_time

    held = True
    for name in options.suites or known:
        suite = importlib.import_module(f"suites.{name}")
        title = (suite.__doc__ or name).splitlines()[0].rstrip(".")
        with tempfile.TemporaryDirectory() as scratch:
            held = harness.print_table(title, suite.rows(Path(scratch))) and held
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
