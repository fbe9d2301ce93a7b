// Derivations with hypotheses, and with schemas of one's own.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace warrant::derivations {
namespace {

// A derivation beside a program and a file of schemas.
class OwnDerivation {
 public:
  explicit OwnDerivation(const std::string& text) : path(scratch.write("own.hilbert", text)) {
    scratch.write("agent.3apl", "BeliefUpdates: {-p} make {{p}}\nPG-rules: r1: p <- true | make\n");
    scratch.write("own.axioms", R"(formula φ, ψ program ρ action α atom p
        schema T: [ρ]φ -> φ
        schema PDL1: φ
        schema Stay: x & φ -> [α]φ
        rule Mono: from φ -> ψ derive [ρ]φ -> [ρ]ψ
        rule Back: from [α]φ derive x -> φ
        rule Any: from φ derive ψ)");
    scratch.write("broken.axioms", "formula φ\nschema S: [φ]φ");
  }

  testing::Scratch scratch;
  std::string path;
};

const std::string with_schemas = "schemas \"own.axioms\"\n";
const std::string with_agent = with_schemas + "program \"agent.3apl\"\n";

}  // namespace

TEST_CASE("a derivation may cite hypotheses, tests, converse and its own schemas") {
  const auto [text, status, words] = GENERATE(table<std::string, int, std::string>({
      {"1. p by hypothesis 2. [a]p by N 1", 0, "in which the hypothesis of line 1 holds in every state:\n  1. p"},
      {"1. p by hypothesis 2. q | ~q by CL", 0, "1 line certified and 1 assumed. It proves\n  q | ~q\n"},
      {"1. p by hypothesis 2. ~p by hypothesis 3. q by PC 1, 2", 0, "No model has these hypotheses"},
      {"1. p by hypothesis 2. p by CL", 1, "it is false that line 2 is valid"},
      {"1. <(p & q)?>r <-> r & q & p by PDL6", 0, "is correct"},
      {"1. p -> [a; b]<(a; b)^->p by PDL7 2. ~q -> [a⁻]<a>~q by PDL8", 0, "is correct"},
      {"1. p -> [a]<b^->p by PDL7", 1, "no instance of PDL7"},
      {with_schemas + "1. [a]p -> p by T", 1, "put `assume T` above the lines"},
      {with_schemas + "1. [a*]p -> p by T", 0, "each of its 1 line is certified"},
      {with_schemas + "1. p by PDL1", 1, "it is false that line 1 is valid in plain PDL"},
      {with_schemas + "assume T\n1. [a]p -> p by T", 0, "assumed  line 1, by T"},
      {with_schemas + "assume T\n1. [a]p -> q by T", 1, "no instance of T"},
      {with_schemas + "1. p -> q by hypothesis 2. [a]p -> [a]q by Mono 1", 0, "hypothesis of line 1"},
      {with_schemas + "1. p | ~p by CL 2. q by Any 1", 1, "it is false that line 2 follows from line 1"},
      {with_schemas + "1. p by Stay", 2, "Stay is about a program"},
      {with_agent + "1. x & B(p) -> [make]B(p) by Stay", 0, "is correct"},
      {with_agent + "1. [make]B(p) by hypothesis 2. x -> B(p) by Back 1", 0, "model, provided that the hypothesis"},
      {with_agent + "1. B(p) by hypothesis 2. x by Any 1", 1, "it is false that line 2 follows from line 1"},
      {with_agent + "1. x | ~x by CL 2. x by Any 1", 1, "it is false that line 2 is valid in the program's model"},
      {"schemas \"broken.axioms\"\n1. p by S", 2, "broken.axioms:2:12: error:"},
      {"schemas \"none.axioms\"\n1. p by S", 2, "own.hilbert:1:9: error: there is no file of schemas"},
      {"assume p -> q\n1. p by CL", 2, "write `1. FORMULA by hypothesis`"},
      {"assume T\n1. p by T", 2, "own.hilbert:1:8: error: there is no schema or rule `T`"},
      {"1. p by hypothesis expect refuted", 2, "no goal to refute"},
      {"1. p by hypothesis 2. q by hypothesis 1", 2, "hypothesis cites 0 lines"},
  }));
  INFO(text);
  const testing::Exit exit = testing::run_warrant({"derivation", OwnDerivation(text).path});
  CHECK(exit.status == status);
  CHECK_THAT(exit.out + exit.err, Catch::Contains(words));
}

TEST_CASE("a hypothesis has no goal, and stands beside each verdict that rests on it") {
  const OwnDerivation own("1. p by hypothesis\n2. [a]p by N 1\n3. q | [a]p by PC 2\n4. q | ~q by CL\n");
  const std::filesystem::path out = own.scratch.path();
  const testing::Exit exit = testing::run_warrant({"prove", own.path, "--json", "--out", out});
  REQUIRE(exit.status == 0);
  const nlohmann::json goals = nlohmann::json::parse(exit.out)["goals"];
  REQUIRE(goals.size() == 3);
  const std::string caveat = "line 3 rests on line 1, which is assumed and not proved: p";
  CHECK(goals[1]["caveats"] == nlohmann::json{caveat});
  CHECK(goals[2]["caveats"].empty());
  CHECK_THAT(testing::run_checker({own.path, out / "own.line3.cert"}).out, Catch::Contains("caveat: " + caveat));

  // The proof of a tautology does not pass for that of a hypothesis, nor that of a step for an outright claim.
  const OwnDerivation assumed("4. q | ~q by hypothesis");
  CHECK(testing::run_checker({assumed.path, out / "own.line4.cert"}).status == 1);
  const OwnDerivation outright("2. [a]p by PDL1");
  CHECK(testing::run_checker({outright.path, out / "own.line2.cert"}).status == 1);
}

}  // namespace warrant::derivations
