"""The TextMate grammar gives each kind of token its scope. Its patterns mean the same to Python as to Oniguruma."""

import json
import re
import unittest
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "editors" / "textmate"
EXTENSION = json.loads((FOLDER / "package.json").read_text())["contributes"]
CONTRIBUTED = EXTENSION["grammars"][0]
GRAMMAR = json.loads((FOLDER / CONTRIBUTED["path"]).read_text(encoding="utf-8"))


def scopes(line: str) -> dict[str, str]:
    """The scope of each token. As in TextMate, the earliest match wins, and of those the first rule."""
    rules = [(re.compile(rule.get("match") or f"{rule['begin']}.*?{rule['end']}"), rule)
             for rule in GRAMMAR["patterns"]]
    found: dict[str, str] = {}
    position = 0
    while matches := [(match, rule) for pattern, rule in rules if (match := pattern.search(line, position))]:
        match, rule = min(matches, key=lambda pair: pair[0].start())
        for group, part in rule.get("captures", {"0": rule}).items():
            found[match[int(group)]] = part["name"].removesuffix(".warrant")
        position = match.end()
    return found


class Grammar(unittest.TestCase):
    def test_is_the_one_that_the_extension_names(self) -> None:
        self.assertEqual(GRAMMAR["scopeName"], CONTRIBUTED["scopeName"])

    def test_opens_the_same_files_in_every_editor(self) -> None:
        self.assertEqual(["." + name for name in GRAMMAR["fileTypes"]], EXTENSION["languages"][0]["extensions"])
        self.assertIn("axioms", GRAMMAR["fileTypes"])

    def test_agent_programs(self) -> None:
        self.assertEqual(scopes("PG-rules: iffy <- q | if p then a // if"), {
            "PG-rules:": "keyword.other.section", "<-": "keyword.operator", "|": "keyword.operator",
            "if": "keyword.control", "then": "keyword.control", "// if": "comment.line.double-slash"})

    def test_formulas(self) -> None:
        self.assertEqual(scopes("goal sûr: init → always B(p) /* or */"), {
            "goal": "storage.type", "sûr": "entity.name.function", "init": "constant.language", "→": "keyword.operator",
            "always": "keyword.operator.word", "B": "support.function", "/* or */": "comment.block"})

    def test_contracts(self) -> None:
        self.assertEqual(scopes("open: [2hrs][1] O(pay)"), {
            "open": "entity.name.tag", "1": "constant.numeric", "O": "support.function"})

    def test_institutions(self) -> None:
        self.assertEqual(scopes("status-function owner { ship =c=> send"), {
            "status-function": "storage.type", "owner": "entity.name.function", "=c=>": "keyword.operator"})

    def test_schemas(self) -> None:
        self.assertEqual(scopes("formula φ, ψ // letters"), {
            "formula": "storage.type", "// letters": "comment.line.double-slash"})
        self.assertEqual(scopes("rule r"), {"rule": "storage.type"})
        self.assertEqual(scopes("rule N: from φ derive [ρ]φ"), {
            "rule": "storage.type", "N": "entity.name.function", "from": "keyword.control",
            "derive": "keyword.control"})
        self.assertEqual(scopes("schema Frame: ψ where ψ has no plan"), {
            "schema": "storage.type", "Frame": "entity.name.function", "where": "keyword.control",
            "has no": "keyword.control"})

    def test_a_type_of_letters_is_a_plain_name_elsewhere(self) -> None:
        self.assertEqual(scopes("plan; query(X); rule"), {})


if __name__ == "__main__":
    unittest.main()
