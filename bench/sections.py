"""The sections of the report. Each makes its measurements and returns Markdown."""
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cases
from cases import Case, Series
from tools import PEERS, Bench, Run


@dataclass
class Plan:
    bench: Bench
    quick: bool
    cap: float
    only: re.Pattern[str]
    peers: list[str]

    def wants(self, item: Case | Series) -> bool:
        return bool(self.only.search(str(item)))


def table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [header, ["---"] * len(header), *([str(cell) for cell in row] for row in rows)]
    return "".join("| " + " | ".join(line) + " |\n" for line in lines) if len(lines) > 2 else ""


def brief(run: Run) -> str:
    return f"over {run.cap:g}" if run.failure == "time" else str(run).partition(":")[0]


def mark(met: bool) -> str:
    return "yes" if met else "**no**"


def targets(plan: Plan) -> str:
    rows = []
    for case, limit in cases.TARGETS:
        if plan.wants(case):
            run = plan.bench.run("Warrant", case, max(limit, plan.cap))
            met = "-" if run.failure == "skipped" else mark(not run.failure and run.seconds <= limit)
            rows.append([case, len(run.verdicts), brief(run), f"{run.usage.megabytes:.0f}", f"{limit:g}", met])
    return table(["case", "goals decided", "seconds", "MB", "aim, seconds", "met"], rows)


def peers(plan: Plan) -> str:
    rows, summary = [], ""
    for peer, duels in (("ABC", cases.AGAINST_ABC), ("Spin", cases.AGAINST_SPIN)):
        ratios, bounded = [], False
        for case in filter(plan.wants, duels if peer in plan.peers else []):
            ours, theirs = (plan.bench.run(tool, case, max(plan.cap, 10)) for tool in ("Warrant", peer))
            ratio = "-"
            if not ours.failure and theirs.failure in ("", "time"):
                ratios.append((theirs.cap if theirs.failure else theirs.seconds) / ours.seconds)
                bounded |= bool(theirs.failure)
                ratio = f"{'over ' if theirs.failure else ''}{ratios[-1]:.3g}"
            rows.append([case, brief(ours), f"{ours.usage.megabytes:.0f}", peer, brief(theirs),
                         f"{theirs.usage.megabytes:.0f}", ratio])
        if len(ratios) == len(duels):
            summary += (f"\nThe geometric mean of the ratios to {peer} is {'over ' if bounded else ''}"
                        f"{statistics.geometric_mean(ratios):.3g}, and the least is {min(ratios):.3g}.\n")
    return table(["case", "Warrant, seconds", "MB", "peer", "seconds", "MB", "ratio"], rows) + summary


def climb(plan: Plan, series: Series, tool: str) -> list[Run]:
    """The runs up to the first that fails. Random systems do not grow harder in order, so all of them are run."""
    runs = []
    for case in series.cases()[:2 if plan.quick else None]:
        runs.append(plan.bench.run(tool, case, plan.cap))
        if runs[-1].failure and series.family != "random_system":
            break
    return runs


def curves(plan: Plan) -> dict[Series, dict[str, list[Run]]]:
    return {series: {tool: climb(plan, series, tool) for tool in ["Warrant", *(plan.peers if series.peers else [])]}
            for series in filter(plan.wants, cases.SERIES)}


def families(plan: Plan) -> str:
    rows, losses = [], []
    for series, by_tool in curves(plan).items():
        cells = []
        for tool in ("Warrant", *PEERS):
            decided = [run for run in by_tool.get(tool, []) if not run.failure]
            last = f"{decided[-1].case.size}: {decided[-1]} s, {decided[-1].usage.megabytes:.0f} MB" if decided else ""
            cells.append(last or ("none" if tool in by_tool else "-"))
            for run in decided if tool in PEERS else []:
                ours = plan.bench.runs.get(("Warrant", run.case, 0))
                if not ours or ours.failure or ours.seconds > run.seconds:
                    losses.append([run.case, brief(ours) if ours else "not reached", tool, run])
        rows.append([series, series.sizes[1 if plan.quick else -1], *cells])
    lost = table(["case", "Warrant, seconds", "peer", "seconds"], losses)
    no_loss = "\nNo peer is faster in any case.\n" if plan.peers else ""
    return (f"The largest size that each tool decides within {plan.cap:g} s, or within a longer limit above.\n\n"
            + table(["family and goal", "largest tried", "Warrant", *PEERS], rows)
            + (f"\nThe cases in which a peer is faster:\n\n{lost}" if lost else no_loss))


def public(plan: Plan) -> str:
    if not cases.PUBLIC.is_dir():
        return "The public sets were not at hand.\n"
    sets: dict[str, list[Case]] = {}
    for path in sorted((cases.PUBLIC / "pdl").glob("*.pdl")):
        name = "LWB" if path.name.startswith("k_") else "ANU counters" if path.name.startswith("anu") else path.name
        goals = re.findall(r"^goal (\w+)", path.read_text(), re.MULTILINE)
        sets.setdefault(name, []).extend(Case(str(path), goal=goal) for goal in goals[:1 if plan.quick else None])
    for row in (cases.PUBLIC / "contracts" / "expected.tsv").read_text().splitlines()[1:]:
        file, goal, verdict = row.split("\t")[:3]
        case = Case(str(cases.PUBLIC / "contracts" / file), goal=goal)
        cases.KNOWN[case.family, goal] = verdict
        sets.setdefault("contracts", []).append(case)
    rows = []
    for name, members in sets.items():
        runs = [plan.bench.run("Warrant", case, 3) for case in filter(plan.wants, members)]
        times = [run.seconds for run in runs if not run.failure]
        missed = ", ".join(f"`{run.case.goal}`" for run in runs if run.failure)
        if runs:
            rows.append([name, len(runs), len(times), f"{sum(times):.3g}", missed])
    return table(["set", "goals", "decided within 3 s each", "seconds for those", "undecided"], rows)


def threads(plan: Plan) -> str:
    rows, summary = [], ""
    for group, (members, aim) in cases.THREADS.items():
        ratios = []
        for case in filter(plan.wants, members[:2] if plan.quick else members):
            # A shared machine changes speed from second to second, so the two take turns, and medians count.
            runs = [plan.bench.run(f"Warrant --jobs {jobs}", case, plan.cap, turn)
                    for turn in range(2 if plan.quick else 7) for jobs in (1, 2)]
            if failed := [run for run in runs if run.failure]:
                rows.append([case, brief(failed[0]), "-", "-", "-"])
                continue
            one, two = (statistics.median(run.usage.wall for run in runs[first::2]) for first in (0, 1))
            ratios.append(one / two)
            repeats = bool(runs[0].digest) and all(run.digest == runs[0].digest for run in runs[::2])
            rows.append([case, f"{one:.3g}", f"{two:.3g}", f"{one / two:.2f}", mark(repeats)])
        if ratios:
            summary += (f"\nOn {group}, the geometric mean is {statistics.geometric_mean(ratios):.2f}, and the aim "
                        f"{aim:g}.\n")
    return table(["case", "one thread, seconds", "two", "speed-up", "one thread repeats itself"], rows) + summary


def growth(plan: Plan) -> str:
    rows = []
    for small in filter(plan.wants, cases.GROWTH):
        row: list[object] = [small]
        pair = (small, replace(small, size=10 * small.size))
        proofs = [plan.bench.run("Warrant", case, plan.cap) for case in pair]
        if any(run.failure for run in proofs):
            rows.append([small, " to ".join(map(brief, proofs)), "-", "-"])
            continue
        checks = [plan.bench.run("warrant-check", case, plan.cap) for case in pair]
        sizes = [sum(path.stat().st_size for path in plan.bench.certificates(case, "Warrant").glob("*.cert")) / 1e6
                 for case in pair]
        for before, after in ([run.seconds for run in proofs], [run.seconds for run in checks], sizes):
            row.append(f"{before:.3g} to {after:.3g} ({after / before:.1f} times)")
        rows.append(row)
    return table(["case, and ten times the size", "`warrant prove`, seconds",
                  "`warrant-check` (parsing, encoding, checking), seconds", "certificate, MB"], rows)


SECTIONS = {"peers": ("Beside ABC and Spin", peers), "targets": ("Target sizes", targets),
            "families": ("Families", families), "public": ("Public sets", public),
            "threads": ("Threads", threads), "growth": ("Growth", growth)}
