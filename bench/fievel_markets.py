#!/usr/bin/env python3
"""The institution of property with any number of agents and goods.

    fievel_markets.py write property|property_repaired AGENTS GOODS
    fievel_markets.py time [--warrant PATH] [--timeout SECONDS] [SIZE...]

`write` prints a model. `time` proves the six properties of both models with SIZE agents and SIZE goods, and prints a
table of processor time. It fails if a verdict is not the paper's.
"""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent

# The properties that each model lacks.
REFUTED: dict[str, set[str]] = {"property": {"conventions_fire", "no_self_release"}, "property_repaired": set()}


def market(model: str, agents: int, goods: int) -> str:
    """The example's institution without its goals. Every agent is a customer, and the goods are dealt out in turn."""
    rules = (PROJECT / "examples" / f"{model}.fievel").read_text(encoding="utf-8").partition("\nindividuals:")[0]
    lines = [
        rules,
        "individuals:",
        f"  AID = {{{', '.join(f'agent{a}' for a in range(agents))}}};",
        f"  OID = {{{', '.join(f'good{g}' for g in range(goods))}}};",
        "  priceD = {1..2};",
        "initially:",
    ]
    lines += [f"  customer(subject=agent{a});" for a in range(agents)]
    for g in range(goods):
        lines += [f"  {status}(subject=agent{g % agents}, good=good{g});" for status in ("owner", "possessor")]
    return "\n".join(lines) + "\n"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(warrant: Path, model: str, size: int, timeout: float) -> str:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / f"{model}.fievel"
        source.write_text(market(model, size, size), encoding="utf-8")
        before = processor_seconds()
        call = [str(warrant), "prove", "--json", "--jobs", "1", "--timeout", str(timeout), str(source)]
        output = subprocess.run(call, stdout=subprocess.PIPE, text=True, check=False).stdout
        seconds = processor_seconds() - before
    verdicts: dict[str, str] = {goal["name"]: goal["verdict"] for goal in json.loads(output)["goals"]}
    for name, verdict in verdicts.items():
        if verdict == ("proved" if name in REFUTED[model] else "refuted"):
            raise SystemExit(f"{model} {size}: {name} is {verdict}")
    unknown = [name for name, verdict in verdicts.items() if verdict == "unknown"]
    return f"{seconds:.2f} s" + (f" ({', '.join(unknown)} unknown)" if unknown else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    write = commands.add_parser("write")
    write.add_argument("model", choices=REFUTED)
    write.add_argument("agents", type=int)
    write.add_argument("goods", type=int)
    time = commands.add_parser("time")
    time.add_argument("--warrant", type=Path, default=PROJECT / "build" / "bin" / "warrant")
    time.add_argument("--timeout", type=float, default=120)
    time.add_argument("sizes", type=int, nargs="*", default=[2, 4, 6, 8, 10])
    options = parser.parse_args()

    if options.command == "write":
        print(market(options.model, options.agents, options.goods), end="")
        return
    print(f"| agents and goods | {' | '.join(REFUTED)} |\n|---|---|---|")
    for size in options.sizes:
        cells = [measure(options.warrant, model, size, options.timeout) for model in REFUTED]
        print(f"| {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
