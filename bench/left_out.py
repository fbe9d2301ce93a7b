#!/usr/bin/env python3
"""Leaves out each strategy in turn, and prints a table of what is lost.

Each family runs on one thread, at the largest size that Warrant decides with all its strategies. The exit status is 1
if two verdicts disagree or Warrant fails with an error.
"""
import argparse
import math
import os
import re
import signal
import sys
import tempfile
from pathlib import Path

from cases import ROOT, SERIES, Series
from sections import Plan, climb, table
from tools import Bench, Run

STRATEGIES = ("regression", "conservative", "guided", "deadlock", "ic3", "unrolling", "explorer", "diagrams")
WITH_ALL = "Warrant --jobs 1"
# Two times count as different if one is longer by this factor, and by more than the noise.
FACTOR = 1.5
NOISE_SECONDS = 0.1


def parse_options() -> argparse.Namespace:
    binaries = Path(os.environ.get("WARRANT_BUILD", ROOT / "build")) / "bin"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the two smallest sizes of each family")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the families and goals that match")
    parser.add_argument("--strategy", action="append", choices=STRATEGIES, help="leave out only this (repeatable)")
    parser.add_argument("--cap", type=float, default=10, metavar="SECONDS", help="for each run (default: 10)")
    parser.add_argument("--cpu", action="store_true", help="report CPU time, for a machine that is busy")
    parser.add_argument("--binaries", type=Path, default=binaries, metavar="DIR", help="where warrant is")
    options = parser.parse_args()
    if not (options.binaries / "warrant").is_file():
        parser.error(f"cannot find {options.binaries / 'warrant'}")
    return options


def is_slower(run: Run, other: Run) -> bool:
    return run.seconds > max(FACTOR * other.seconds, other.seconds + NOISE_SECONDS)


def change(plan: Plan, strategy: str, decided: list[Run]) -> tuple[str, str]:
    """What is lost without the strategy, and what is gained. `decided` are the runs with all, by growing size."""
    reruns = (plan.bench.run(f"{WITH_ALL} --strategy no-{strategy}", run.case, plan.cap) for run in reversed(decided))
    best, without = decided[-1], next((run for run in reruns if not run.failure), None)
    if without is None or without.case != best.case:
        return f"{best.case}: {f'stops at {without.case.size}' if without else 'decides no size'}", ""
    times = f"{best.case}: {without} s for {best} s"
    return times if is_slower(without, best) else "", times if is_slower(best, without) else ""


def has_system(series: Series) -> bool:
    return not series.family.startswith("pdl_")


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the running child is ended too
    with tempfile.TemporaryDirectory(prefix="warrant-bench-") as folder:
        bench = Bench(options.binaries.resolve(), Path(folder), options.cpu, math.inf)
        plan = Plan(bench, options.quick, options.cap, re.compile(options.only), [])
        climbs = ([run for run in climb(plan, series, WITH_ALL) if not run.failure]
                  for series in SERIES if has_system(series) and plan.wants(series))
        families = [decided for decided in climbs if decided]
        rows = []
        for strategy in options.strategy or STRATEGIES:
            changes = [change(plan, strategy, decided) for decided in families]
            losses, gains = ("<br>".join(each[side] for each in changes if each[side]) for side in (0, 1))
            rows.append([f"`{strategy}`", losses or "nothing", gains or "nothing"])
    print(f"Families measured: {len(families)}, with {options.cap:g} s for each run.\n")
    print(table(["left out", "lost", "gained"], rows), end="")
    print("".join(f"\n- **{fault}**" for fault in bench.faults))
    return 1 if bench.faults else 0


if __name__ == "__main__":
    sys.exit(main())
