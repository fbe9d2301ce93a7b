// Files of schemas: their errors, their meaning, and what plain PDL decides of them.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "axioms/instances.hpp"
#include "axioms/matching.hpp"
#include "axioms/table.hpp"
#include "interpreters/language.hpp"
#include "tests/support/process.hpp"

namespace warrant::axioms {
namespace {

const std::string declared =
    "formula φ, ψ program ρ atom p literal l goal κ plan π action α query β rule r precondition pre outcome post\n";

SchemaFile own_file(const std::string& text) {
  return read_schemas(Source::from_text("own.axioms", declared + text));
}

std::unique_ptr<agents::InterpretedProgram> errands_program() {
  return load_as<agents::InterpretedProgram>(
      Source::from_file(testing::project_path("tests/cases/axioms/errands.3apl")), {});
}

}  // namespace

TEST_CASE("a malformed schema, or a letter of the wrong type, is a located error") {
  const auto [text, error] = GENERATE(table<std::string, std::string>({
      {"schema S: [φ]ψ", "2:12: error: `φ` is a formula, and this place takes a program"},
      {"schema S: ρ -> φ", "2:11: error: `ρ` is a program, and this place takes a formula or an atom"},
      {"schema S: β -> φ", "`B(β)` says that it is believed"},
      {"schema S: P(π: κ)", "2:13: error: `π` is a plan, and this place takes a goal"},
      {"schema S: P(κ: r; π)", "2:16: error: `r` is a rule"},
      {"schema S: P(κ: β; π)", "2:17: error: expected `?`"},
      {"schema S: G(post)", "2:13: error: `post` is an outcome"},
      {"schema S: G(-κ)", "2:13: error: a goal has no negation"},
      {"schema S: [t(α)]x", "2:14: error: `α` is an action, and this place takes a query"},
      {"schema S: χ -> φ", "2:11: error: the letter `χ` is not declared"},
      {"schema S: B(paper)", "2:13: error: the letter `paper` is not declared"},
      {"schema S: (φ -> φ", "2:18: error: expected `)`"},
      {"schema S: φ ψ", "2:13: error: expected a connective"},
      {"schema S φ", "2:10: error: expected `:`"},
      {"schema S: φ where ψ has no x", "2:19: error: the schema has no `ψ`"},
      {"schema S: φ where φ has no plans", "2:28: error: expected `modality`"},
      {"schema S: φ where φ has no belief that κ sets", "2:40: error: `κ` is a goal"},
      {"schema S: [α]x where α = r", "2:26: error: `r` is a rule, and this place takes an action"},
      {"schema S: [α]x where α != α", "2:22: error: both sides are the same letter"},
      {"schema S: [α]x where α of pre", "2:24: error: expected a condition"},
      {"schema S: [ρ]φ where ρ is a test, ρ is atomic", "2:35: error: no program meets the conditions"},
      {"schema S: any(κ: G(κ)) -> G(κ)", "2:29: error: `κ` stands outside"},
      {"schema S: G(κ) -> any(κ: G(κ))", "2:23: error: `κ` already has a value"},
      {"schema S: all(φ: φ)", "2:15: error: `φ` is a formula"},
      {"schema S: all(post_j: ψ_j) -> ψ_j", "2:31: error: `ψ_j` is one formula for each `post_j`"},
      {"schema S: x -> [α^-]x", "cannot have a converse"},
      {"schema S: always φ & x", "it is not clear how far"},
      {"schema S: φ\nschema S: ψ", "3:8: error: line 2 already has `S`"},
      {"schema PC: φ", "2:8: error: `PC` has a meaning of its own"},
      {"schema S: from φ derive ψ", "a rule starts with"},
      {"rule R: φ", "2:9: error: expected `from`"},
      {"rule R: from φ derive ψ also from φ, ψ derive ψ", "the same number of premises"},
      {"formula x", "2:9: error: expected a letter"},
      {"axiom S: φ", "2:1: error: expected `schema`, `rule` or a declaration"},
      {"", "expected a schema"},
  }));
  INFO(text);
  CHECK_THROWS_WITH(own_file(text), Catch::Contains(error) && Catch::StartsWith("own.axioms:"));
}

TEST_CASE("plain PDL decides a schema or a rule for all instances") {
  const auto [text, valid] = GENERATE(table<std::string, bool>({
      {"schema S: <φ?>ψ <-> φ & ψ", true},
      {"schema S: <φ'?>ψ -> φ'", true},
      {"schema S: <φ'?>ψ -> φ", false},
      {"schema S: <ρ>φ -> φ", false},
      {"schema S: <ρ>φ -> φ where ρ is a test", true},
      {"schema S: φ -> <ρ>φ where ρ is a test", false},
      {"schema S: φ -> [ρ]φ where φ has no modality, ρ is atomic", false},
      {"schema S: φ -> [ρ]<ρ^->φ", true},
      {"schema S: φ -> <ρ><ρ^->φ", false},
      {"schema S: [while φ do ρ]~φ", true},
      {"schema S: [α]p -> [α']p where α != α'", false},
      {"schema S: φ | ~φ also φ", false},
      {"schema S: [α](x & B(p)) -> [α]x", true},
      {"rule S: from φ derive [ρ]φ", true},
      {"schema S: φ -> [ρ]φ", false},
      {"rule S: from [ρ]φ derive φ", false},
      {"rule S: from φ & ψ -> [ρ]φ derive φ -> [while ψ do ρ](φ & ~ψ)", true},
  }));
  INFO(text);
  const SchemaFile file = own_file(text);
  const auto subject = no_program("none.pdl");
  const Table checked = check_schemas(file, *subject, {}, {});
  CHECK(checked.rows.at(0).standing == (valid ? Standing::valid : Standing::refuted));
  for (const Result& result : checked.results()) CHECK(result.certified);
}

// Fresh atoms refute each of these, and say nothing about the program.
TEST_CASE("a schema about the program is judged by its instances") {
  const auto [text, standing] = GENERATE(table<std::string, Standing>({
      {"schema S: ψ -> [t(β)]ψ where ψ has no plan, no x, no modality", Standing::unrefuted},
      {"schema S: ψ -> [t(β)]ψ where ψ has no plan, no modality", Standing::refuted},
      {"schema S: <t(β)>ψ <-> B(β) & ψ", Standing::refuted},
      {"schema S: <r>φ -> [r]φ", Standing::unrefuted},
      {"schema S: <α>φ -> [α]φ", Standing::refuted},
      {"schema S: ψ -> [α]ψ where ψ has no plan, no x, no modality, no goal that α achieves, no belief that α sets",
       Standing::unrefuted},
      {"schema S: G(l) -> B(-l)", Standing::holds},
      {"schema S: ~x & P(κ: α; π) & B(pre) -> <α>B(l) where pre of α, post of pre, l of post", Standing::holds},
      {"schema S: ~x & P(κ: π) -> <α>true where π starts with α", Standing::holds},
      {"schema S: ~x & P(κ: π) -> <α>true where π = α; π'", Standing::holds},
      {"schema S: ~x & P(κ: α; π) -> <α>P(κ: α; α; α; π)", Standing::refuted},
      {"schema S: P(κ: β?; β?; π) -> false", Standing::inapplicable},
      {"schema S: P(κ: π) -> inevitably halted", Standing::refuted},
      {"schema S: x -> [ρ]x where ρ is a test", Standing::valid},
      {"schema S: G(l) & φ -> [ρ*](G(l) | φ)", Standing::refuted},
      {"rule S: from φ derive [α]φ & (x -> <α>φ)", Standing::unrefuted},
      {"rule S: from x -> φ derive φ", Standing::refuted},
  }));
  INFO(text);
  const SchemaFile file = own_file(text);
  const auto program = errands_program();
  const Table checked = check_schemas(file, *program, {.per_schema = 30, .size = 2, .budget = 600}, {});
  CHECK(name_of(checked.rows.at(0).standing) == name_of(standing));
}

TEST_CASE("a formula is matched with a schema of one's own") {
  const auto [schema, formula, outcome] = GENERATE(table<std::string, std::string, std::string>({
      {"<φ?>ψ <-> φ & ψ", "<(x & B(milk))?>B(cash) <-> B(cash) & B(milk) & x", ""},
      {"<φ?>ψ <-> φ & ψ", "<x?>B(cash) <-> B(cash) & B(milk) & x", "none"},
      {"~φ -> [ρ]~φ", "B(milk) | x -> [shop; work](x | B(milk))", ""},
      {"~φ -> [ρ]φ", "x -> [shop]x", "none"},
      {"φ & ψ -> <ρ>(φ | ψ)", "x & B(milk) & G(milk) -> <shop>(x & G(milk) | B(milk))", ""},
      {"φ & ψ -> <ρ>(φ | ψ)", "x & B(milk) -> <shop>(x | G(milk))", "none"},
      {"[ρ; ρ']φ -> [ρ'; ρ]φ", "[shop; work; r1]x -> [r1; shop; work]x", ""},
      {"[ρ; ρ']φ -> [ρ'; ρ]φ", "[shop; work; r1]x -> [r1; work; shop]x", "none"},
      {"[ρ + ρ']φ -> [ρ]φ", "[shop + work + r1]x -> [r1 + shop]x", ""},
      {"[ρ]φ where ρ is atomic", "[shop*]x", "ρ is atomic"},
      {"[α]φ where φ has no α", "[shop]<work; shop>x", "φ has no α (it has shop)"},
      {"[α]φ where φ has no belief that α sets", "[work]B(milk or cash)",
       "φ has no belief that α sets (it has B(milk or cash))"},
      {"[α]φ where φ has no belief that α sets", "[work]B(milk or bread)", ""},
  }));
  INFO(schema << " with " << formula);
  const SchemaFile file = own_file("schema S: " + schema);
  const auto program = errands_program();
  const auto match =
      Matcher(program->signature()).match(file.schemas[0], program->read_formula("given", formula).formula);
  CHECK((match ? match->failed.value_or("") : "none") == outcome);
}

TEST_CASE("the certificates of plain schemas are checked, with a program or without") {
  const testing::Scratch scratch;
  const std::string schemas = scratch.write("own.axioms", declared + "rule N: from φ derive [ρ]φ schema T: [ρ]φ -> φ");
  const std::filesystem::path out = scratch.path() / "out";
  REQUIRE(testing::run_warrant({"axioms", "--schemas", schemas, "--out", out}).status == 1);
  CHECK_THAT(testing::run_checker({out / "schemas.pdl", out / "schemas.N.1.cert"}).out,
             Catch::Contains("assuming: p1"));
  CHECK(testing::run_checker({out / "schemas.pdl", out / "schemas.T.1.cert", "--verdict", "refuted"}).status == 0);
  CHECK(testing::run_checker({out / "schemas.pdl", out / "schemas.T.1.cert", "--verdict", "proved"}).status == 1);

  const std::string program = testing::project_path("examples/conference.3apl");
  REQUIRE(testing::run_warrant({"axioms", program, "--schemas", schemas, "--out", out}).status == 1);
  const testing::Exit both = testing::run_checker({program, out / "conference.N.1.cert", out / "conference.T.1.cert"});
  CHECK(both.status == 0);
  CHECK_THAT(both.out, Catch::Contains("a claim of plain PDL") && Catch::Contains("assuming: p1"));
  std::string forged = testing::read_text(out / "conference.N.1.cert");
  forged.erase(forged.find("assume p1 "), 10);
  CHECK(testing::run_checker({program, scratch.write("forged.cert", forged)}).status == 1);
}

TEST_CASE("the example schemas fail where their names say so") {
  const testing::Exit exit =
      testing::run_warrant({"axioms", testing::project_path("examples/conference.3apl"), "--json", "--schemas",
                            testing::project_path("examples/frames.axioms"), "--programs", "10", "--size", "1",
                            "--per-schema", "10", "--budget", "600"});
  CHECK(exit.status == 1);
  const nlohmann::json rows = nlohmann::json::parse(exit.out)["schemas"];
  REQUIRE(rows.size() == 7);
  for (const nlohmann::json& row : rows) {
    INFO(row["name"]);
    CHECK((row["standing"] == "refuted") == row["name"].get<std::string>().starts_with("Wrong"));
  }
}

}  // namespace warrant::axioms
