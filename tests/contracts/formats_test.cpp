#include <catch2/catch.hpp>

#include "tests/contracts/support.hpp"
#include "tests/support/process.hpp"

namespace warrant::contracts::testing {
namespace {

using Catch::Contains;

// The statements as they were understood.
std::string understood(const std::string& text, const std::string& path = "test.cl") {
  const auto model = model_of(text, path);
  std::string result;
  for (const ClauseId statement : model->contract().statements)
    result += (result.empty() ? "" : "; ") + model->contract().text(statement);
  return result;
}

std::string warnings_of(const std::string& text, const std::string& path = "test.cl") {
  const auto model = model_of(text, path);
  std::string result;
  for (const Diagnostic& warning : model->warnings) result += to_string(warning);
  return result;
}

std::string in_xml(const std::string& clause) {
  return "<contract><clauses>\n<clause>" + clause + "</clause></clauses></contract>";
}

std::string in_english(const std::string& clauses, const std::string& contradictions = "") {
  return "[clauses]\n" + clauses + "\n[/clauses]\n[contradictions]" + contradictions + "[/contradictions]";
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("operators of .cl group as documented") {
  CHECK(understood("O(a + b . c & d)") == "O(a + b . c & d)");
  CHECK(understood("O(((a + b) . c) & d)") == "O(((a + b) . c) & d)");
  CHECK(understood("[a]O(b) ^ F(c)") == "[a]O(b) ^ F(c)");
  CHECK(understood("O(a)_O(b)_F(c) xor O(d) ^ P(2hrs)") == "(O(a)_O(b)_F(c) xor O(d)) ^ P(2hrs)");
  CHECK(understood("O(a) - O(b) ⊕ O(c)") == "(O(a) xor O(b)) xor O(c)");
  CHECK(understood("P(a) xor P(b) xor P(c)") == "P(a + b + c)");
  CHECK(understood("x: [!a*]F(b); y: O(c) [d]true") == "[!a*]F(b); O(c); [d]true");
  CHECK(understood("[¬é∗]F(b) ∧ (F(a) ∨ ⊥)") == "[!é*]F(b) ^ (F(a) or false)");
  CHECK(understood("[O]O(F . P)") == "[O]O(F . P)");
  CHECK(understood("\xEF\xBB\xBFO(a)\r\n\tF(b)\xC2\xA0// note\r\n") == "O(a); F(b)");
}

TEST_CASE("faults in a contract are named and placed") {
  CHECK_THAT(refusal_of("O(a)\n[!(login*)]F(b)"), Contains("test.cl:2:2") && Contains("`(!login)*`"));
  CHECK_THAT(refusal_of("O(a)ˆF(b)"), Contains("1:5") && Contains("U+02C6"));
  CHECK_THAT(refusal_of("O(!a)"), Contains("`F(a)`"));
  CHECK_THAT(refusal_of("O(a*)"), Contains("cannot have"));
  CHECK_THAT(refusal_of("P(a)_O(b)"), Contains("no reparation"));
  CHECK_THAT(refusal_of("O(a) & O(b)"), Contains("joined by `^`"));
  CHECK_THAT(refusal_of("O(a\nF(b)\nP(+)\n"), Contains("test.cl:2:1") && Contains("test.cl:3:3"));
  CHECK_THAT(refusal_of("x: O(a)\nx: O(b)"), Contains("line 1 already"));
  CHECK_THAT(refusal_of("O(a)\na # a"), Contains("itself"));
  CHECK_THAT(refusal_of("O(a)\ngoal conflict_free: O(a)"), Contains("already"));
  CHECK_THAT(refusal_of("// nothing"), Contains("no clause"));
  CHECK_THAT(refusal_of("[!(O(a)?)]O(b)"), Contains("a test cannot"));
  CHECK_THAT(refusal_of("[(O(a)?)*]O(b)"), Contains("must take a step"));
  CHECK_THAT(refusal_of("[(([a*]O(a))? . b)*]O(b)"), Contains("of its own"));
  CHECK_THAT(refusal_of("{p,p}O(a) ^ {q}O(a)"), Contains("both the sender"));
  CHECK_THAT(refusal_of("{ann}O(pay) {ann,bob}F(pay)\ngoal g: {ann,bbo}F(pay)"), Contains("2:9") && Contains("`bob`"));
  CHECK_THAT(refusal_of("{ann}O(pay) {ann,bob}F(pay)\n{eve}pay # quit"), Contains("party `eve`"));
  CHECK_THAT(refusal_of("{ann,bob}O(pay) O(quit)\ngoal g: {ann}O(quit)"), Contains("`quit` has no parties"));
  CHECK_THAT(warnings_of("O(request)\nreqest # b"), Contains("did you mean `request`?"));
  CHECK_THAT(warnings_of("O(a)\ngoal g: P(a)"), Contains("always holds"));
  CHECK_THAT(warnings_of("O(a) ^ F(b) or F(c)"), Contains("tighter"));
}

TEST_CASE("contracts past a limit are refused") {
  CHECK_THAT(refusal_of(repeated("(", 100'000)), Contains("nested deeper"));
  CHECK_THAT(refusal_of("[a" + repeated("*", 100'000) + "]true"), Contains("nested deeper"));
  CHECK_THAT(refusal_of("O(a" + repeated(".a", 30'000) + ")"), Contains("longer than"));
  std::string wide = "O(z)";
  for (int at = 0; at < 40; ++at) wide += " xor O(a" + std::to_string(at) + ")_O(b" + std::to_string(at) + ')';
  CHECK_THAT(refusal_of("F(y)\n" + wide), Contains("test.cl:2:1") && Contains("more cases"));
}

TEST_CASE("wide clauses stay small") {
  std::string words = "a.b";
  std::string body = "true";
  for (int at = 0; at < 60; ++at) {
    words += " + a" + std::to_string(at) + ".b" + std::to_string(at);
    body += " ^ O(a" + std::to_string(at) + ")_O(fine)";
  }
  CHECK(model_of("[1*]O(" + words + ")")->goal({"conflict_free"}).system->variables().size() < 200);
  CHECK(model_of("[O(go)?](" + body + ")")->goal({"conflict_free"}).system->variables().size() < 200);
}

TEST_CASE("CLAN's XML") {
  CHECK(understood(in_xml("[a]((O(b&amp;c)_((O(d))))^(F(e)))"), "t.xml") == "[a](O(b & c)_O(d) ^ F(e))");
  CHECK(understood(in_xml("(O(a))+(O(b))<!-- and -->^<![CDATA[F(a&b)]]>"), "t.xml") == "(O(a) xor O(b)) ^ F(a & b)");
  CHECK(understood(in_xml("O(a+b.c)"), "t.xml") == "O((a + b) . c)");
  CHECK_THAT(warnings_of(in_xml("O(a+b.c)"), "t.xml"), Contains("t.xml:2:11") && Contains("mixed"));
  CHECK_THAT(refusal_of(in_xml("O(a&amp;b&#38;)"), "t.xml"), Contains("t.xml:2:23"));
  CHECK_THAT(refusal_of("<contract><clauses><claus>O(a)</claus></clauses></contract>", "t.xml"), Contains("`clause`"));
  CHECK_THAT(refusal_of("<contract><clauses></contract>", "t.xml"), Contains("well-formed"));
}

TEST_CASE("RECALL's files, and parties") {
  CHECK(understood("{p,q}O(a+b.c&d);", "t.rcl") == "O((({p,q}a + {p,q}b) . {p,q}c) & {p,q}d)");
  CHECK(understood("_Obliged(a) _/ F(b) /_ AND [c] AND [!(d)*](P(a));", "t.rcl") == "O(a)_F(b) ^ [c]true ^ [!d*]P(a)");
  CHECK_THAT(warnings_of("[a.b+c](O(d));", "t.rcl"), Contains("mixed"));
  const auto distance = [](const std::string& text, const std::string& path = "t.rcl") {
    return distance_to_conflict(model_of(text, path)->contract());
  };
  CHECK(distance("{p}O(a); {p,q}F(a); {r,p}P(b);") == std::nullopt);
  CHECK(distance("{p}O(a); {p,q}F(a); {p,r}F(a);") == 0);
  CHECK(distance("O(a); {q,p}F(a);") == 0);
  CHECK(distance("F(a); {q,p}O(a);") == 0);
  CHECK(distance("[a](false); {q,p}O(a);") == std::nullopt);
  CHECK(distance("conflict { global { (a,b) }; }; {p,q}O(a); {q,p}O(b);") == 0);
  CHECK(distance("conflict { relativized { (a,b) }; }; {p,q}O(a); {q,p}O(b);") == std::nullopt);
  CHECK(distance("conflict { relativized { (a,b) }; }; {p,q}O(a); {p,r}O(b);") == 0);
  CHECK(distance("{p,q}O(a) O(b)\n{q}a # b", "t.cl") == std::nullopt);
  CHECK(distance("O({p,q}a & b)\na # b", "t.cl") == 0);
}

TEST_CASE("AnaCon's English") {
  const auto read = [](const std::string& clauses) { return understood(in_english(clauses), "t.anacon"); };
  CHECK(read("if {A} replies {x} then {A} must reply {x}") == "[{A} reply {x}]O({A} reply {x})");
  CHECK(read("always if {A} pushes {x} or {A} has {y} then it is optional that {B} goes {home}") ==
        "[1*][{A} push {x} + {A} have {y}]P({B} go {home})");
  CHECK(read("{A} must a {x}, {A} must b {x} and {A} shall c {x} or {A} must d {x}, otherwise {A} shall not e {x}") ==
        "O({A} a {x} & {A} b {x} & {A} c {x} + {A} d {x})_F({A} e {x})");
  CHECK(read("after any action first {A} must a {x}, {A} must b {x}, then {A} is required to c {x};") ==
        "[1]O({A} a {x} . {A} b {x} . {A} c {x})");
  CHECK(read("both\n  - either\n\t- {A} must a {x}\n\t- {A} must b {x}\n  - {A} may c {x}") ==
        "(O({A} a {x}) xor O({A} b {x})) ^ P({A} c {x})");
  CHECK_THAT(refusal_of(in_english("{A} must a {x} and {A} may b {x}"), "t.anacon"), Contains("same modal"));
  CHECK_THAT(refusal_of(in_english("{A} may not a {x}"), "t.anacon"), Contains("`must not`"));
  CHECK_THAT(refusal_of(in_english("{A} must pay {x}", "{A} pay {x} # {A} pat {x}"), "t.anacon"),
             Contains("did you mean `{A} pay {x}`"));
  CHECK_THAT(refusal_of("[clauses]{A} must a {x}[/clauses]", "t.anacon"), Contains("[contradictions]"));
}

TEST_CASE("each public .anacon file is the same contract as its .xml") {
  for (const Expected& row : expectations(warrant::testing::project_path("../shared/public/contracts"))) {
    if (row.file.extension() != ".xml") continue;
    INFO(row.file);
    const ContractModel xml(Source::from_file(row.file));
    const ContractModel english(Source::from_file(std::filesystem::path(row.file).replace_extension(".anacon")));
    // Actions are numbered as they first occur, so only the names may differ.
    Contract renamed = english.contract();
    REQUIRE(renamed.actions.size() == xml.contract().actions.size());
    renamed.actions = xml.contract().actions;
    const auto outline = [](const Contract& contract) {
      std::vector<std::string> lines;
      for (ClauseId id = 0; id < contract.clauses.size(); ++id) {
        if (contract.clauses[id].kind != Clause::Kind::conjunction) lines.push_back(contract.text(id));
      }
      for (const Exclusion& exclusion : contract.exclusions)
        lines.push_back(contract.spell({exclusion.sides[0][0], exclusion.sides[1][0]}));
      return lines;
    };
    CHECK(outline(renamed) == outline(xml.contract()));
  }
}

}  // namespace warrant::contracts::testing
