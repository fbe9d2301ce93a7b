#!/usr/bin/env python3
"""Measures Warrant beside ABC and Spin, in one run and under caps, and compares their verdicts.

Prints the report, and writes it with the plots and every run's figures into the output folder. The exit status is 1 if
two verdicts disagree or Warrant fails with an error. Slowness is reported and is no failure.
"""
import argparse
import dataclasses
import json
import math
import os
import platform
import re
import shlex
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import plots
from cases import ROOT
from measure import MEMORY_MB
from sections import SECTIONS, Plan, curves
from tools import PEERS, Bench

BUILD = Path(os.environ.get("WARRANT_BUILD", ROOT / "build"))
MARKER = "<!-- `./run bench --docs` writes the rest of this page. -->\n"
PLOT = "performance.png"
QUICK_SECONDS = 280


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes and short caps: at most five minutes")
    parser.add_argument("--section", action="append", choices=SECTIONS, help="only this section (repeatable)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the cases that match")
    parser.add_argument("--cap", type=float, metavar="SECONDS", help="for each run (default: 20, or 5 with --quick)")
    parser.add_argument("--no-peers", action="store_true", help="run Warrant alone")
    parser.add_argument("--cpu", action="store_true", help="report CPU time, for a machine that is busy")
    parser.add_argument("--binaries", type=Path, default=BUILD / "bin", metavar="DIR", help="where warrant is")
    parser.add_argument("--out", type=Path, default=BUILD / "bench", metavar="DIR", help="default: build/bench")
    parser.add_argument("--docs", action="store_true", help="put the report into docs/performance.md")
    options = parser.parse_args()
    needed = [options.binaries / "warrant", *([] if options.no_peers else [*PEERS.values(), "cc"])]
    if missing := [str(program) for program in needed if not shutil.which(program)]:
        parser.error(f"cannot find {', '.join(missing)}")
    return options


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
            f"{platform.freedesktop_os_release()['PRETTY_NAME']}")


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the running child is ended too
    options.out.mkdir(parents=True, exist_ok=True)
    report = (f"## Measurements\n\nFrom `{shlex.join(['./run', 'bench', *sys.argv[1:]])}` on {machine()}. "
              f"Times are {'CPU' if options.cpu else 'wall-clock'} seconds, and memory is capped at {MEMORY_MB} MB.\n")
    with tempfile.TemporaryDirectory(prefix="warrant-bench-") as folder:
        deadline = time.monotonic() + (QUICK_SECONDS if options.quick else math.inf)
        bench = Bench(options.binaries.resolve(), Path(folder), options.cpu, deadline)
        plan = Plan(bench, options.quick, options.cap or (5 if options.quick else 20), re.compile(options.only),
                    [] if options.no_peers else list(PEERS))
        chosen = options.section or list(SECTIONS)
        texts = {name: SECTIONS[name][1](plan) for name in chosen}
        if "families" in chosen and (measured := curves(plan)):
            plots.draw(measured, plan.cap, options.out / PLOT)
            texts["families"] += f"\n![Seconds against size, for each family and tool]({PLOT})\n"
    report += "".join(f"\n### {SECTIONS[name][0]}\n\n{text}" for name, text in texts.items() if text)
    report += "\n### Verdicts\n\n" + ("".join(f"- **{fault}**\n" for fault in bench.faults) or
                                      f"The {len(bench.runs)} runs agree with each other and with known verdicts.\n")
    print(report, end="")
    (options.out / "report.md").write_text(report)
    (options.out / "runs.json").write_text(json.dumps(list(map(dataclasses.asdict, bench.runs.values())), indent=1))
    if options.docs:
        page = ROOT / "docs" / "performance.md"
        page.write_text(page.read_text().partition(MARKER)[0] + MARKER + "\n" + report)
        if PLOT in report:
            shutil.copyfile(options.out / PLOT, ROOT / "docs" / PLOT)
    return 1 if bench.faults else 0


if __name__ == "__main__":
    sys.exit(main())
