"""The report's page in Chromium and in Firefox. Usage: page_test.py WARRANT [TEST...]"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browsers import Browser, Chromium, Firefox
from selenium.webdriver.common.keys import Keys

HERE = Path(__file__).resolve().parent
CONTRACTS = HERE.parents[1] / "examples" / "contracts"
ATTACK = "<img src=x onerror=document.title=1>"

# What a reader sees of a trace: the step, each fact of the state with its mark, and the marked lines.
SEEN = """
const trace = document.querySelector(arguments[0]);
const marks = { INS: "+", DEL: "-", SPAN: "" };
const facts = (cell) => [...cell.children].map((fact) => marks[fact.tagName] + fact.textContent).join("; ");
const lines = [...trace.querySelectorAll(".sources .current")].filter((line) => line.offsetHeight > 0);
return [trace.querySelector(".steps [aria-current]").dataset.step, [...trace.querySelectorAll(".state td")].map(facts),
        lines.map((line) => Number(line.dataset.line))];
"""

PING, PONG, ANSWER = "Send(server, ping)", "received(server, pong)", "Send(client, pong)"
HEARD = "received(client, ping)"
SHIP, STRICT = "[order]O(ship)_O(refund)", "[order][1]F(refund)"
PACK = "[order](O(pack & bill)_O(fine) ^ F(ship))"
RETURN, FEE = "O({the reader} return {the book})", "({the reader} pay {a fee})"
RECALL = f"[{{the library}} recall {{the book}}]F{FEE}"
LOAN = f"[{{the reader}} borrow {{a book}}]({RETURN}_O{FEE} ^ {RECALL})"
OWED = "triggered, and (stall, inform(S:seller, B:buyer, sold)) is still owed"
DUTY, BAN = "O({shop,buyer}ship)", "F({shop,buyer}ship)"
PAID = "[{buyer,shop}pay]"

# For each goal, the parts of the state and the marked lines at the start, after each step, and at the end.
TRACES: dict[str, list[tuple[list[str], list[int]]]] = {
    "ping.busy": [
        (["", f"{PING}; {PONG}?; rest", "", f"{HEARD}?; {ANSWER}"], []),
        (["", f"-{PING}; {PONG}?; rest", f"+{HEARD}", f"{HEARD}?; {ANSWER}"], [4]),
        (["", f"{PONG}?; rest", HEARD, f"-{HEARD}?; {ANSWER}"], [10]),
        ([f"+{PONG}", f"{PONG}?; rest", HEARD, f"-{ANSWER}"], [11]),
        ([PONG, f"-{PONG}?; rest", HEARD, ""], [5]),
        ([f"+idle; {PONG}", "-rest", HEARD, ""], [2, 6]),
        ([f"idle; {PONG}", "", HEARD, ""], [14])],
    "club.closed": [
        (["guest(subject=ann)", ""], []),
        (["-guest(subject=ann)", "+member(subject=ann)"], [2, 11, 14]),
        (["", "member(subject=ann)"], [8, 20])],
    "stall.answer.feasible": [
        (["at stall:w0", "not triggered"], []),
        (["-at stall:w0; +at stall:w1", f"-not triggered; +{OWED}"], [11, 13]),
        (["-at stall:w1; +at stall:w2", f"-{OWED}; +triggered and fulfilled"], [12, 14]),
        (["at stall:w2", "triggered and fulfilled"], [13, 14])],
    "shop.conflict_free": [
        (["", "P(ask)", "", f"{SHIP}; {STRICT}"], []),
        (["+O(ship)", "-P(ask)", "", f"-{SHIP}; -{STRICT}; +[1]F(refund)"], [1]),
        (["-O(ship); +O(refund)", "", "+F(refund)", "-[1]F(refund)"], [1, 3]),
        (["O(refund)", "", "F(refund)", ""], [1, 3])],
    "shop-3.conflict_free": [
        (["", "P(ask)", f"{PACK}; [1*]P(ask)"], []),
        (["+O(pack & bill); +F(ship)", "P(ask)", f"-{PACK}; [1*]P(ask)"], [5]),
        (["O(pack & bill); F(ship)", "P(ask)", "[1*]P(ask)"], [5, 9])],
    "loan.conflict_free": [
        (["", LOAN], []),
        ([f"+{RETURN}", f"-{LOAN}; +{RECALL}"], [5]),
        ([f"-{RETURN}; +O{FEE}; +F{FEE}", f"-{RECALL}"], [5, 6]),
        ([f"O{FEE}; F{FEE}", ""], [5, 6])],
    "duty.conflict_free": [
        (["", "", f"{PAID}{DUTY}; {PAID}{BAN}"], []),
        ([f"+{DUTY}", f"+{BAN}", f"-{PAID}{DUTY}; -{PAID}{BAN}"], [1, 2]),
        ([DUTY, BAN, ""], [1, 2])],
}

folder = Path()


def setUpModule() -> None:
    global folder
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    hostile = folder / f"{ATTACK}.3apl"
    hostile.write_text(f"// </pre>{ATTACK}\nBeliefUpdates: {{}} say(X) {{{{said(X)}}}} PlanBase: say('\">{ATTACK}')\n"
                       "Properties: goal g: init -> always ~halted\n")
    sources = [*sorted(HERE.glob("sources/**/*.*")), CONTRACTS / "shop.xml", CONTRACTS / "loan.anacon", hostile]
    options = ["--notes", "0", "--cross-check-timeout", "0.1", "--out", str(folder / "out")]
    report = subprocess.run([sys.argv[1], "report", *map(str, sources), *options], check=False)
    assert report.returncode == 1


def goal(name: str, selector: str) -> str:
    return f'[id="{name}"] {selector}'


class Page(unittest.TestCase):
    """What must hold in both browsers."""

    browser: Browser
    phone_width: int

    @classmethod
    def load(cls, width: int = 1280) -> None:
        """Loading is slow, so tests share the page, and those that change all of it load it again."""
        cls.browser.open(folder / "out" / "index.html", width)

    def each(self, selector: str, expression: str = "node.textContent") -> Any:
        return self.browser.run(
            f"return [...document.querySelectorAll(arguments[0])].map((node) => {expression})", selector)

    def seen(self, name: str) -> Any:
        return self.browser.run(SEEN, goal(name, ".trace"))

    def go_to(self, name: str, number: int) -> None:
        self.browser.type(goal(name, "input"), f"{Keys.END}{Keys.BACKSPACE * 4}{number}{Keys.RETURN}")

    def is_dark(self) -> bool:
        return int(self.each("body", "getComputedStyle(node).backgroundColor")[0][4:].split(",")[0]) < 128

    def test_shows_the_state_and_the_lines_at_each_step(self) -> None:
        for name, steps in TRACES.items():
            for position, (state, lines) in enumerate(steps):
                with self.subTest(goal=name, position=position):
                    self.browser.type(goal(name, ".steps"), Keys.ARROW_DOWN if position else Keys.HOME)
                    step = "end" if position == len(steps) - 1 else str(position)
                    self.assertEqual(self.seen(name), [step, state, lines])

    def test_marks_the_goal_in_a_language_without_traces(self) -> None:
        for name, lines in {"laws.frame": ["2", "3"], "slip.line2": ["2"], "sums.small": ["2"]}.items():
            self.assertEqual(self.each(goal(name, ".current"), "node.dataset.line"), lines)
        self.assertEqual(self.each(goal("laws.frame", ".worlds tbody tr > *")),
                         ["w0", "p", "a → w1", "w1", "none", "none"])

    def test_a_long_trace_keeps_its_loop_and_its_end(self) -> None:
        name = "count.stops"
        self.assertEqual(self.seen(name)[0], "end")
        self.browser.click(goal(name, '[data-key="Home"]'))
        self.browser.click(goal(name, '[data-key="ArrowRight"]'))
        self.assertEqual(self.seen(name), ["1", ["at(0)", "+tick"], [9]])
        self.go_to(name, 80)
        self.assertEqual(self.seen(name), ["80", ["-at(39); +at(40)", "-tick"], [5, 9]])
        self.go_to(name, 300)
        self.assertIn("The loop starts here", self.each(goal(name, ".steps [aria-current]"))[0])
        self.assertIn("steps left out", self.each(goal(name, "output"))[0])
        self.go_to(name, 1000)
        self.assertEqual(self.seen(name), ["1000", ["-at(499); +at(250)", "-reset"], [6, 10]])
        self.browser.click(goal(name, '[data-key="End"]'))
        self.assertEqual(self.seen(name)[2], [12])
        self.assertLess((folder / "out" / "index.html").stat().st_size, 300_000)

    def test_shows_each_path(self) -> None:
        self.assertEqual(sorted(self.each(goal("fork.fixed", ".state td:not(:empty)"), "node.innerText.trim()")),
                         ["heads", "tails"])

    def test_an_arrow_joins_the_lanes_of_its_agents(self) -> None:
        box = "(({ left, right }) => [left, right].map(Math.round))(node.getBoundingClientRect())"
        self.assertEqual(self.each(goal("ping.busy", ".lanes b")), ["client", "server"])
        middles = [(left + right) // 2 for left, right in self.each(goal("ping.busy", ".lanes b"), box)]
        self.assertEqual(self.each(goal("ping.busy", ".arrow"), box), [middles, middles])
        self.assertEqual(self.each(goal("ping.busy", ".arrow"), "[node.textContent, node.className]"),
                         [["ping", "arrow right"], ["pong", "arrow left"]])
        self.browser.click(goal("ping.busy", '.sequence [data-step="3"]'))
        self.assertEqual(self.seen("ping.busy")[2], [11])

    def test_a_timeline_has_a_bar_for_each_norm(self) -> None:
        rows = self.each(goal("shop.conflict_free", ".timeline tbody tr"),
                         "[...node.cells].map((cell) => [cell.textContent, cell.colSpan])")
        self.assertEqual(rows[0], [["ship, line 1", 1], ["", 1], ["O(ship)", 1], ["O(refund)", 1]])
        self.assertEqual(rows[2], [["strict, line 3", 1], ["", 2], ["F(refund)", 1]])

    def test_runs_nothing_of_the_users_and_links_only_to_what_is_there(self) -> None:
        self.assertEqual(self.each("title"), ["Verification report"])
        self.assertIn(ATTACK, self.each(".verdicts")[0])
        self.assertIn(ATTACK, self.each(".state")[-1])
        self.assertEqual(self.each('img:not([src^="figures/"])'), [])
        self.assertEqual(set(self.each('a[href^="#"]', "!!document.getElementById(node.hash.slice(1))")), {True})

    def test_on_a_phone_pictures_keep_their_size_and_nothing_looks_better(self) -> None:
        self.addCleanup(self.load)
        self.load(self.phone_width)
        self.assertEqual(self.each("html", "node.scrollWidth <= node.clientWidth"), [True])
        self.assertEqual(set(self.each(".model img", "Math.abs(node.width - node.naturalWidth) <= 1")), {True})
        self.assertEqual(self.each(".shortfall", "node.innerText"),
                         ["2 goals are proved that their sources expect to be refuted.",
                          "1 verdict has no certificate."])
        rows = "\n".join(self.each(".verdicts tr", "node.innerText.replace(/\\s+/g, ' ')"))
        for words in ("sound proved expected to be refuted", "small refuted no certificate", "old/shop.cl",
                      "new/shop.cl"):
            self.assertIn(words, rows)

    def test_has_a_switch_for_the_theme(self) -> None:
        self.assertFalse(self.is_dark())
        self.browser.type(".theme", Keys.SPACE)
        self.assertTrue(self.is_dark())
        self.browser.type(".theme", Keys.SPACE)
        self.assertFalse(self.is_dark())


class InFirefox(Page):
    phone_width = 500  # Its window gets no narrower.

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Firefox(folder / "firefox")
        cls.addClassCleanup(cls.browser.quit)
        cls.load()


class InChromium(Page):
    browser: Chromium
    phone_width = 360

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium(folder / "chromium")
        cls.addClassCleanup(cls.browser.quit)
        cls.load()

    def tearDown(self) -> None:
        self.browser.emulate()
        self.assertEqual(self.browser.driver.get_log("browser"), [])

    def test_follows_the_systems_theme_and_prints_light(self) -> None:
        self.addCleanup(self.load)
        self.load()
        self.browser.emulate(scheme="dark")
        self.assertTrue(self.is_dark())
        self.browser.click(".theme")
        self.assertFalse(self.is_dark())
        self.browser.click(".theme")
        self.assertTrue(self.is_dark())
        self.browser.emulate(media="print", scheme="dark")
        self.assertFalse(self.is_dark())
        self.assertEqual(set(self.each("img", "getComputedStyle(node).filter")), {"none"})

    def test_without_script_it_has_the_last_state_and_links_to_lines(self) -> None:
        self.browser.emulate(script=False)
        self.addCleanup(self.load)
        self.load()
        self.assertEqual(self.each(".stepping"), [])
        self.assertEqual(self.each(goal("club.closed", ".state td"), "node.innerText"), ["", "member(subject=ann)"])
        self.browser.click(goal("club.closed", ".ending a:last-child"))
        self.assertEqual(self.each(":target", "[node.dataset.line, node.closest('details').open]"), [["20", True]])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:], defaultTest=["InChromium", "InFirefox"])
