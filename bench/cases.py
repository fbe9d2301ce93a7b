"""What is measured: families at growing sizes, and the sizes that Warrant is meant to reach."""
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from families import agent_families, contract_families, institution_families, pdl_families, protocol_families
from fievel_markets import market

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = ROOT.parent / "shared" / "public"


def pdl(family: Callable[[int], pdl_families.Problem]) -> Callable[[int], str]:
    def text(size: int) -> str:
        assumptions, valid, invalid = family(size)
        return "".join(f"assume {a}\n" for a in assumptions) + f"goal it_holds: {valid}\ngoal it_fails: {invalid}\n"
    return text


def lines(family: Callable[[int], list[str]], end: str = "") -> Callable[[int], str]:
    return lambda size: "".join(f"{line}{end}\n" for line in family(size))


def many_goals(size: int) -> str:
    """The conferences, with a goal for each."""
    program = agent_families.conferences(size).partition("Properties:")[0]
    goals = (f"goal earned{i}_holds: init -> always (B(attend{i}) -> B(clear{i}))\n" for i in range(size))
    return program + "Properties:\n" + "".join(goals)


GENERATORS: dict[str, tuple[str, Callable[[int], str]]] = {
    **{name: (".3apl", getattr(agent_families, name)) for name in ("conferences", "couriers", "rooms", "counter")},
    **{name: (".3apl", getattr(protocol_families, name))
       for name in ("filter_lock", "philosophers", "puzzle", "election", "random_system")},
    **{name: (".cl", lines(getattr(contract_families, name)))
       for name in ("services", "pipeline", "crew", "rushed_crew")},
    **{f"pdl_{name}": (".pdl", pdl(family)) for name, family in pdl_families.FAMILIES.items()},
    "property": (".fievel", lambda size: market("property", size, size)),
    "property_repaired": (".fievel", lambda size: market("property_repaired", size, size)),
    "many_goals": (".3apl", many_goals),
    "halls": (".pl", lines(institution_families.halls, ".")),
}

# Textbook protocols as a user would write them, and the sizes that are tried.
PROTOCOLS = {"barrier": (6, 12, 24, 48), "buffer": (10, 30, 60, 100), "cache": (4, 6, 8, 12), "echo": (7, 31, 63, 127),
             "majority": (4, 8, 16, 32), "peterson": (3, 4, 5), "readers": (10, 20, 40, 80),
             "semaphore": (8, 16, 32, 64), "stabilise": (4, 6, 7, 8), "token_ring": (10, 30, 60, 100)}

# Files that grow by a parameter.
MODELS = {"patrol": ("examples/patrol.3apl", "floors"),
          **{name: (f"examples/{name}.3apl", "n") for name in ("cryptographers", "muddy_children")},
          **{name: (f"bench/models/{name}.3apl", "n") for name in PROTOCOLS}}

# Verdicts that a goal's name does not give.
KNOWN = {("services", "conflict_free"): "proved", ("crew", "conflict_free"): "proved",
         ("pipeline", "conflict_free"): "refuted", ("rushed_crew", "conflict_free"): "refuted",
         ("halls", "wide.feasible"): "proved", ("halls", "torn.feasible"): "refuted"}


@dataclass(frozen=True)
class Case:
    family: str  # or, with no size, a path
    size: int = 0
    goal: str = ""  # none is every goal of the file
    command: str = "prove"

    def __str__(self) -> str:
        words = [self.command if self.command != "prove" else "", Path(self.family).name, self.size, self.goal]
        return " ".join(str(word) for word in words if word)

    def source(self, folder: Path) -> list[str]:
        """The file and its parameters, as arguments. A generated file goes into the folder."""
        if self.family in MODELS:
            name, parameter = MODELS[self.family]
            return [str(ROOT / name), "-D", f"{parameter}={self.size}"]
        if self.family not in GENERATORS:
            return [str(ROOT / self.family)]
        extension, generate = GENERATORS[self.family]
        path = folder / f"{self.family}_{self.size}{extension}"
        if not path.exists():
            path.write_text(generate(self.size))
        return [str(path)]

    def expected(self, goal: str) -> str | None:
        by_name = {"holds": "proved", "fails": "refuted"}.get(goal.rpartition("_")[2])
        return KNOWN.get((self.family, goal), by_name)


@dataclass(frozen=True)
class Series:
    family: str
    goal: str
    sizes: tuple[int, ...]
    peers: bool = False

    def __str__(self) -> str:
        return f"{self.family} {self.goal}".strip()

    def cases(self) -> list[Case]:
        return [Case(self.family, size, self.goal) for size in self.sizes]


SERIES = [
    Series("conferences", "safe_holds", (4, 8, 40, 150, 400, 1000), True),
    Series("conferences", "run_holds", (5, 20, 50, 150)),
    Series("conferences", "success_holds", (5, 20, 50, 150)),
    Series("conferences", "stops_fails", (5, 20, 50, 150), True),
    Series("couriers", "safe_holds", (4, 6, 12, 20, 40), True),
    Series("couriers", "apart_fails", (4, 6, 12, 20, 40), True),
    Series("rooms", "safe_holds", (6, 12, 50, 150, 500), True),
    Series("rooms", "finishes_holds", (4, 10, 30, 100, 300), True),
    Series("counter", "endless_fails", (6, 9, 12, 16, 20, 22), True),
    Series("filter_lock", "safe_holds", (2, 3, 4, 5, 6, 8), True),
    Series("philosophers", "safe_holds", (5, 12, 50, 200, 1000), True),
    Series("philosophers", "lively_fails", (5, 12, 50, 200, 1000), True),
    Series("puzzle", "shuffled_fails", (2, 3, 4, 5, 6), True),
    Series("election", "safe_holds", (1, 2, 3, 4, 5, 6), True),
    Series("election", "elects_holds", (1, 2, 3, 4, 5), True),
    Series("random_system", "avoids", (15, 20, 30, 40, 60, 100), True),
    Series("services", "conflict_free", (5, 20, 200, 2000)),
    Series("pipeline", "conflict_free", (16, 50, 100, 300)),
    Series("crew", "conflict_free", (8, 40, 150, 400)),
    Series("rushed_crew", "conflict_free", (12, 40, 150, 400)),
    Series("halls", "", (10, 30, 100, 300)),
    Series("property", "", (2, 4, 6, 8, 10)),
    Series("property_repaired", "", (2, 4, 6, 8, 10)),
    Series("patrol", "", (2, 10, 30, 100)),
    *(Series(name, "", sizes) for name, sizes in PROTOCOLS.items()),
    Series("cryptographers", "", (4, 8, 12, 20)),
    Series("muddy_children", "", (5, 10, 20, 30)),
    Series("pdl_counter", "", (6, 8, 10, 12, 14)),
    Series("pdl_ring", "", (10, 100, 300, 1000)),
    Series("pdl_suffix", "", (10, 30, 60, 100)),
    Series("pdl_nested", "", (10, 30, 100, 300)),
    Series("pdl_loops", "", (4, 12, 24, 40)),
]

# Each case, and the seconds that it may take, certificates and their checks included.
TARGETS = [
    (Case("examples/conference.3apl"), 0.5),
    (Case("examples/conference.3apl", command="axioms"), 20),
    (Case("examples/property.fievel"), 2),
    (Case("patrol", 100), 30),
    *((Case(family, size, goal), 10) for family, goal, sizes in [
        ("conferences", "safe_holds", (40, 400)), ("conferences", "run_holds", (20,)),
        ("conferences", "success_holds", (20,)), ("couriers", "safe_holds", (12,)), ("couriers", "apart_fails", (40,)),
        ("rooms", "finishes_holds", (30, 300)), ("services", "conflict_free", (200, 2000)),
        ("pipeline", "conflict_free", (100,)), ("crew", "conflict_free", (40, 400)),
        ("rushed_crew", "conflict_free", (40,)), ("halls", "", (100,)), ("pdl_counter", "", (10, 14)),
        ("pdl_ring", "", (100, 1000)), ("pdl_suffix", "", (30, 100)), ("pdl_nested", "", (100,)),
        ("pdl_loops", "", (12, 40))] for size in sizes),
]

AGAINST_ABC = [Case("conferences", 150, "safe_holds"), Case("couriers", 12, "safe_holds"),
               Case("rooms", 50, "safe_holds"), Case("counter", 9, "endless_fails")]
AGAINST_SPIN = [Case("counter", 20, "endless_fails"), Case("couriers", 6, "apart_fails")]

# Each group of cases, and the speed-up that two threads are meant to give. The large goals differ in where their time
# goes: to the search, to the leaves, to a rank, to reading the source, or to replaying a trace.
THREADS = {
    "many goals": ([Case("many_goals", 60), Case("many_goals", 120)], 1.6),
    "one large goal": ([Case("conferences", 400, "safe_holds"), Case("conferences", 1000, "safe_holds"),
                        Case("philosophers", 2000, "safe_holds"), Case("rooms", 500, "safe_holds"),
                        Case("rooms", 300, "finishes_holds"), Case("filter_lock", 4, "safe_holds"),
                        Case("puzzle", 5, "shuffled_fails"), Case("crew", 400, "conflict_free"),
                        Case("services", 2000, "conflict_free"), Case("counter", 20, "endless_fails")], 1.3),
}

# Each is measured again at ten times the size.
GROWTH = [Case("conferences", 100, "safe_holds"), Case("philosophers", 200, "safe_holds"),
          Case("services", 200, "conflict_free"), Case("halls", 30, "wide.feasible"),
          Case("rooms", 50, "safe_holds"), Case("crew", 40, "conflict_free")]
