#include "report/bundle/notation.hpp"

#include <catch2/catch.hpp>
#include <regex>

#include "checker/verifier/sha256.hpp"
#include "interpreters/language.hpp"
#include "report/bundle/manifest.hpp"

namespace warrant::report {
namespace {

std::string without_tags(const std::string& html) {
  return std::regex_replace(html, std::regex("<[^>]*>"), "");
}

std::string as_read(const std::string& formula) {
  const auto model = load(Source::from_text("a.pdl", "goal g: " + formula));
  return without_tags(typeset(model->goal({"g"}).formula, Medium::html));
}

}  // namespace

TEST_CASE("notation keeps the structure of a formula") {
  CHECK(as_read("~(p & q) -> [a*]p | q") == "¬(p ∧ q) → [a∗]p ∨ q");
  CHECK(as_read("p & q | r") == "(p ∧ q) ∨ r");
  CHECK(as_read("(p -> q) -> r") == "(p → q) → r");
  CHECK(as_read("<(a ; (p | q)? + b)*>true") == "⟨((a; (p ∨ q)?) ∪ b)∗⟩⊤");
  CHECK(as_read("~<[a]>(p <-> false)") == "¬⟨[a]⟩(p ↔ ⊥)");
  CHECK(as_read("<a>p & [a]q") == "⟨a⟩p ∧ [a]q");
}

TEST_CASE("a name that is a piece of source keeps its operators and its brackets") {
  Formulas formulas;
  const Formula p = formulas.atom("B(halted)");
  const Formula written = formulas.inevitably(formulas.conjunction({p, formulas.halted()}));
  const Formula named = formulas.abbreviation(to_string(written), formulas.all_until(p, p));
  const std::string page = typeset(formulas.negation(named), Medium::html);
  CHECK_THAT(page, Catch::StartsWith("¬<b>inevitably</b>") && Catch::Contains("<i>halted</i>") &&
                       Catch::Contains("∧ <b>halted</b>"));

  const Formula arrow = formulas.abbreviation("B(a) -> B(b)", p);
  CHECK(without_tags(typeset(formulas.implication(arrow, p), Medium::html)) == "(B(a) → B(b)) → B(halted)");
  CHECK(without_tags(typeset(formulas.negation(formulas.atom("door=open")), Medium::html)) == "¬(door = open)");
}

TEST_CASE("a goal is typeset token by token, as it was written") {
  const auto set = [](const char* text, Idiom idiom = Idiom::logic) {
    return without_tags(typeset_text(text, idiom, Medium::html));
  };
  CHECK(set("init->always forall X, Y in 1..n: B(at(X)) & X<Y -> <go(X);(a+b)*>true") ==
        "init → always ∀X, Y ∈ 1..n: B(at(X)) ∧ X &lt; Y → ⟨go(X); (a ∪ b)∗⟩⊤");
  CHECK(set("ltl []<>B(up) | (~p until q)") == "ltl □◇B(up) ∨ (¬p until q)");
  CHECK(set("<[a^-]>p <-> <(B(n > 2 * m))?>p") == "⟨[a−]⟩p ↔ ⟨(B(n &gt; 2 × m))?⟩p");
  CHECK(set("p\r\n\t| q") == "p ∨ q");
  CHECK(set("p → <a>q") == "p → ⟨a⟩q");
  CHECK(set("[1*][a&b]O(c.d + e)_F(g) ^ P(h)", Idiom::contract) == "[1∗][a &amp; b]O(c·d + e)_F(g) ∧ P(h)");
}

TEST_CASE("a line of evidence gets signs, but not in what it quotes") {
  CHECK(with_signs("a's x != 1 -> ~(p | O(a & b)) & [c & d]q", true) == "a's x ≠ 1 → ¬(p ∨ O(a & b)) ∧ [c & d]q");
  CHECK(with_signs(R"(`~p -> q` & at("x -> y", 'a <= b'))", true) == R"(`~p -> q` ∧ at("x -> y", 'a <= b'))");
  CHECK(with_signs("-on -> pay & check-in) 'x -> y", false) == "−on → pay & check-in) 'x -> y");
}

TEST_CASE("a goal is stated as it was written, and its fairness only where that matters") {
  const auto model = load(Source::from_text("a.3apl", R"(
    agent w(I in 1..3) { BeliefUpdates: {} go {{at("a//b")}} PlanBase: go }
    Fairness: weak w
    Properties:
      goal safe: (init) -> always forall I in 1..3:  // each
        (B(w(I), at("a//b")) | /* or */ ~B(w(I), at("a//b")))
      goal live: init -> inevitably B(w(1), at("a//b")))"));
  const Goal safe = model->goal({"safe"});
  CHECK(safe.statement() == R"x((init) -> always forall I in 1..3: (B(w(I), at("a//b")) | ~B(w(I), at("a//b"))))x");
  CHECK(safe.fairness().empty());
  CHECK(model->goal({"live"}).fairness() == std::vector<std::string>{"weak w"});
}

TEST_CASE("a formula too long to read is cut, and says so") {
  Formulas formulas;
  Formula formula = formulas.atom("p");
  for (int level = 0; level < 100; ++level) formula = formulas.implication(formula, formula);
  const std::string text = typeset(formula, Medium::html);
  CHECK(text.size() < 20'000);
  CHECK(text.ends_with("…"));
}

TEST_CASE("sums are SHA-256") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace warrant::report
