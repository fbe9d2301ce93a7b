#!/usr/bin/env python3
"""Protocols, puzzles and random systems as 3APL programs. Usage: protocol_families.py FAMILY N

They are unlike the agents of agent_families.py, so that tuning for those does not pass for speed in general. A goal's
name ends in its verdict, `_holds` or `_fails`, where that is known.
"""
import itertools
import random
import sys
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass
class Transition:
    name: str
    before: list[str]
    after: list[str]
    query: str = "true"  # a further condition, which need not be a conjunction


def system(transitions: list[Transition], beliefs: Iterable[str], properties: dict[str, str]) -> str:
    """An agent with one rule for each transition."""
    lines = ["BeliefUpdates:"]
    lines += [f"  {{{', '.join(t.before)}}} {t.name} {{{{{', '.join(t.after)}}}}}" for t in transitions]
    lines += ["BeliefBase:", "  " + ", ".join(beliefs), "PG-rules:"]
    lines += [f"  <- {' and '.join([*t.before, f'({t.query})'])} | {t.name}" for t in transitions]
    lines += ["Properties:", *(f"  goal {name}: init -> {formula}" for name, formula in properties.items())]
    return "\n".join(lines) + "\n"


def believed(atoms: Iterable[str]) -> str:
    return "(" + " & ".join(f"B({atom})" for atom in atoms) + ")"


def filter_lock(n: int) -> str:
    """Peterson's mutual exclusion for n processes: each of n - 1 levels holds one back."""
    moves = []
    for p in range(n):
        others = [q for q in range(n) if q != p]
        for k in range(1, n):
            ahead = " and ".join(f"-level{q}_{k}" for q in others)
            moves += [Transition(f"rise{p}_{k}", [f"past{p}_{k - 1}"],
                                 [f"-past{p}_{k - 1}", f"level{p}_{k}", f"polite{p}_{k}"]),
                      Transition(f"yield{p}_{k}", [f"polite{p}_{k}"],
                                 [f"-polite{p}_{k}", f"wait{p}_{k}", f"last{p}_{k}",
                                  *(f"-last{q}_{k}" for q in others)]),
                      Transition(f"pass{p}_{k}", [f"wait{p}_{k}"], [f"-wait{p}_{k}", f"past{p}_{k}"],
                                 f"-last{p}_{k} or {ahead}")]
        moves += [Transition(f"leave{p}", [f"past{p}_{n - 1}"],
                             [f"-past{p}_{n - 1}", f"past{p}_0", *(f"-level{p}_{k}" for k in range(1, n))])]
    alone = " & ".join("~" + believed(f"past{p}_{n - 1}" for p in pair) for pair in itertools.combinations(range(n), 2))
    return system(moves, (f"past{p}_0" for p in range(n)), {"safe_holds": f"always ({alone})"})


def philosophers(n: int) -> str:
    """Neighbours never eat together, but all may starve with one fork each."""
    moves = []
    for p in range(n):
        left, right = f"fork{p}", f"fork{(p + 1) % n}"
        moves += [Transition(f"left{p}", [f"thinks{p}", left], [f"-thinks{p}", f"-{left}", f"waits{p}"]),
                  Transition(f"right{p}", [f"waits{p}", right], [f"-waits{p}", f"-{right}", f"eats{p}"]),
                  Transition(f"drop{p}", [f"eats{p}"], [f"-eats{p}", f"thinks{p}", left, right])]
    apart = " & ".join("~" + believed([f"eats{p}", f"eats{(p + 1) % n}"]) for p in range(n))
    return system(moves, (f"{kind}{p}" for p in range(n) for kind in ("thinks", "fork")),
                  {"safe_holds": f"always ({apart})", "lively_fails": "always ~halted"})


def puzzle(n: int) -> str:
    """Tiles that slide on an n by n board, shuffled by a random walk, can be put back in order."""
    cells = range(n * n)
    near = {a: [b for b in cells if abs(a // n - b // n) + abs(a % n - b % n) == 1] for a in cells}
    moves = [Transition(f"slide{t}_{a}_{b}", [f"at{t}_{a}", f"at0_{b}"],
                        [f"-at{t}_{a}", f"-at0_{b}", f"at{t}_{b}", f"at0_{a}"])
             for t in cells[1:] for a in cells for b in near[a]]
    board, blank, chance = list(cells), 0, random.Random(n)
    for _ in range(20 * n * n):
        cell = chance.choice(near[blank])
        board[blank], board[cell], blank = board[cell], 0, cell
    return system(moves, (f"at{tile}_{cell}" for cell, tile in enumerate(board)),
                  {"shuffled_fails": "always ~" + believed(f"at{t}_{t}" for t in cells[1:])})


def election(n: int) -> str:
    """Each of 2n + 1 voters sends one vote to one of two candidates, who count up to a majority."""
    moves = []
    for c in "ab":
        for v in range(2 * n + 1):
            moves += [Transition(f"vote{v}{c}", [f"-voted{v}"], [f"voted{v}", f"sent{v}{c}"])]
            moves += [Transition(f"count{v}{c}{k}", [f"sent{v}{c}", f"has{c}{k}"],
                                 [f"-sent{v}{c}", f"-has{c}{k}", f"has{c}{k + 1}"]) for k in range(n + 1)]
    a, b = f"B(hasa{n + 1})", f"B(hasb{n + 1})"
    return system(moves, ["hasa0", "hasb0"],
                  {"safe_holds": f"always ~({a} & {b})", "elects_holds": f"inevitably ({a} | {b})"})


def random_system(n: int) -> str:
    """n atoms and 3n actions, drawn from the seed n. The verdict is known only by comparing tools."""
    chance = random.Random(n)

    def literals(count: int) -> list[str]:
        return [f"{chance.choice(['', '-'])}p{atom}" for atom in chance.sample(range(n), count)]

    moves = []
    for index in range(3 * n):
        before = literals(3)
        spent = before[0][1:] if before[0].startswith("-") else "-" + before[0]
        others = [literal for literal in literals(2) if literal.lstrip("-") != spent.lstrip("-")]
        moves.append(Transition(f"act{index}", before, [spent, *others]))
    used = {literal.lstrip("-") for move in moves for literal in move.before}
    wanted = [literal for literal in literals(n // 2) if literal.lstrip("-") in used]
    return system(moves, [atom for atom in sorted(used) if chance.random() < 0.5],
                  {"avoids": "always ~" + believed(wanted)})


if __name__ == "__main__":
    families = {family.__name__: family for family in (filter_lock, philosophers, puzzle, election, random_system)}
    print(families[sys.argv[1]](int(sys.argv[2])), end="")
