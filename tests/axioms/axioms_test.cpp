#include <algorithm>
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "axioms/instances.hpp"
#include "axioms/matching.hpp"
#include "interpreters/language.hpp"
#include "tests/support/process.hpp"

namespace warrant::axioms {
namespace {

using Catch::Contains;

const std::string errands = testing::project_path("tests/cases/axioms/errands.3apl");
const std::string conference = testing::project_path("examples/conference.3apl");

// The schemas with an instance of that verdict.
std::set<std::string> schemas_with(const nlohmann::json& output, const std::string& verdict) {
  std::set<std::string> names;
  for (const nlohmann::json& goal : output["goals"]) {
    const std::string name = goal["name"];
    if (goal["verdict"] == verdict && goal["certified"] == true) names.insert(name.substr(0, name.find('.')));
  }
  return names;
}

// The best match of a formula about the errands, as `SCHEMA` or `SCHEMA fails CONDITION`.
std::string classified(const std::string& formula, BuiltIn reading = BuiltIn::sound) {
  const std::unique_ptr<InterpretedModel> model = load(errands);
  const Goal goal = model->goal({"given", formula});
  const std::vector<Match> matches = Matcher(model->signature()).match_all(built_in(reading), goal.formula);
  if (matches.empty()) return "none";
  return matches[0].schema->name + (matches[0].failed ? " fails " + *matches[0].failed : "");
}

}  // namespace

TEST_CASE("with the sound side conditions, every instance of every schema is proved") {
  const testing::Exit exit = testing::run_warrant({"axioms", errands, "--json", "--per-schema", "50", "--size", "1"});
  CHECK(exit.status == 0);
  CHECK(schemas_with(nlohmann::json::parse(exit.out), "proved").size() == built_in(BuiltIn::sound).schemas.size());
}

TEST_CASE("BA3 is sound where preconditions exclude each other only in reachable states") {
  const std::string cars = testing::project_path("tests/cases/agents/two_cars.3apl");
  CHECK(testing::run_warrant({"axioms", cars, "--per-schema", "20", "--size", "1"}).status == 0);
}

TEST_CASE("as printed, the schemas with frame formulas fail, and so do A3a and PR2") {
  const testing::Exit exit = testing::run_warrant(
      {"axioms", errands, "--json", "--as-printed", "--per-schema", "5", "--size", "2", "--budget", "600"});
  CHECK(exit.status == 1);
  CHECK(schemas_with(nlohmann::json::parse(exit.out), "refuted") ==
        std::set<std::string>{"A3a", "BA1", "BA3", "BA4", "BA5", "BA6", "BA7", "CP1", "CP2", "CP3", "CP4", "PG1", "PR1",
                              "PR2"});
  const testing::Exit empty =
      testing::run_warrant({"axioms", errands, "--as-printed", "--instance", "P(skip) -> ~P(skip)"});
  CHECK_THAT(empty.out, Contains("is an instance of A3a") && Contains("It is not valid"));
}

TEST_CASE("the conference agent has hundreds of instances, whose certificates the checker accepts") {
  const testing::Scratch scratch;
  const testing::Exit exit = testing::run_warrant(
      {"axioms", conference, "--json", "--per-schema", "30", "--size", "1", "--out", scratch.path()});
  CHECK(exit.status == 0);
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  CHECK(output["goals"].size() >= 200);
  std::set<std::string> idle;
  for (const nlohmann::json& row : output["schemas"]) {
    if (row["instances"] == 0) idle.insert(row["name"].get<std::string>());
  }
  CHECK(idle == std::set<std::string>{"BA4", "BA6", "CP3", "CP4"});
  std::vector<std::string> arguments{conference};
  for (const nlohmann::json& goal : output["goals"]) arguments.push_back(goal["certificate"]);
  CHECK(testing::run_checker(arguments).status == 0);
}

TEST_CASE("every generated instance is recognised, once it has been printed and read again") {
  const SchemaFile& file = built_in(GENERATE(BuiltIn::sound, BuiltIn::printed));
  const auto program = load_as<agents::InterpretedProgram>(Source::from_file(GENERATE(errands, conference)), {});
  Matcher matcher(program->signature());
  Instances instances(*program);
  for (const Schema& schema : file.schemas) {
    if (schema.is_rule()) continue;
    const Forms forms = mapped(schema.forms, [](const Form& form) { return &form; });
    for (const Instance& instance : instances.list(forms, 2, 20, [] {}).instances) {
      const std::string text = to_string(instance.formula);
      INFO(schema.name << ": " << text);
      const std::optional<Match> match = matcher.match(schema, program->read_formula("instance", text).formula);
      CHECK((match ? match->failed.value_or("") : "no match").empty());
    }
  }
}

TEST_CASE("a formula is matched up to the order of its operands, and a failing side condition is named") {
  const auto working = [](const std::string& frame) {
    return "P(true: work) & ~x & " + frame + " -> <work>(" + frame + " & P(skip) & B(cash))";
  };
  CHECK(classified(working("G(milk)")) == "BA1");
  CHECK(classified(working("G(-cash)")) == "BA1");
  CHECK(classified(working("G(cash)")) == "BA1 fails ψ has no goal that post_j achieves (it has G(cash))");
  CHECK(classified(working("G(cash)"), BuiltIn::printed) == "BA1");
  CHECK(classified(working("B(cash)"), BuiltIn::printed) ==
        "BA1 fails ψ has no belief that post_j sets (it has B(cash))");
  CHECK(classified(working("(B(milk) | possibly B(bread))")) == "BA1 fails ψ has no modality");
  CHECK(classified(working("init")) == "BA1 fails ψ has no plan (it has init)");
  CHECK(classified("P(true: work) & ~x -> <work>(G(milk) & P(skip) & B(cash))") == "none");
  CHECK(classified("P(true: work) & ~x -> <work>P(skip)") == "none");
  CHECK(classified("~x & P(true: work) -> ~<shop>true") == "BA2a");
  CHECK(classified("~x & P(true: work) -> [work]false") == "BA2a fails π does not start with u");
  CHECK(classified("x & [shop]B(milk) -> [rest][shop]B(milk) & <rest>[shop]B(milk)") == "BA8");
  CHECK(classified("<r1; shop; work>x <-> <r1><shop; work>x") == "PDL2");
  CHECK(classified("<shop*>(x | B(milk)) <-> <shop><shop*>(B(milk) | x) | B(milk) | x") == "PDL4");
  CHECK(classified("<shop*>x <-> x | <work><shop*>x") == "none");
  CHECK_THAT(classified("~x | ~P(milk: rest) | B(milk) -> [p1]false"), Catch::StartsWith("PR2 fails"));
  CHECK(classified("~x | ~(P(milk: rest) | P(-cash: rest) | P(true: rest)) | B(milk) -> [p1]false") == "PR2");
}

TEST_CASE("--instance gives the substitution and the verdict") {
  const auto ask = [](const std::string& formula) {
    return testing::run_warrant({"axioms", errands, "--instance", formula});
  };
  const testing::Exit good = ask("P(skip) & ¬B(cash) & G(milk) → <[r3]>(~x & P(true: work) & G(milk))");
  CHECK(good.status == 0);
  CHECK_THAT(good.out, Contains("is an instance of PG1") && Contains("r_i = r3") && Contains("ψ = G(milk)"));
  const testing::Exit trap = ask("P(skip) & ~B(cash) & <r3>true -> <[r3]>(~x & P(true: work) & <r3>true)");
  CHECK(trap.status == 1);
  CHECK_THAT(trap.out, Contains("ψ has no modality") && Contains("the paper's side condition allows it"));
  CHECK_THAT(ask("[shop]x | <shop>~x").out, Contains("is an instance of CL"));
  CHECK_THAT(ask("G(milk) -> ~B(milk)").out, Contains("an instance of no schema") && Contains("It is valid"));
  const testing::Exit typo = ask("B(milk) -> ~G(mlik)");
  CHECK(typo.status == 2);
  CHECK_THAT(typo.err, Contains("--instance:1:15: error:") && Contains("`milk`"));
}

}  // namespace warrant::axioms
