// The search for a least failing instance.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "axioms/instances.hpp"
#include "axioms/small_programs.hpp"
#include "axioms/table.hpp"
#include "interpreters/language.hpp"
#include "tests/support/process.hpp"

namespace warrant::axioms {
namespace {

// So long that no test depends on the machine's speed.
constexpr double ample = 600;

std::unique_ptr<agents::InterpretedProgram> program_at(const std::string& path) {
  return load_as<agents::InterpretedProgram>(Source::from_file(testing::project_path(path)), {});
}

SchemaFile only(SchemaFile file, const std::string& name) {
  std::erase_if(file.schemas, [&](const Schema& schema) { return schema.name != name; });
  return file;
}

// One sound schema, with its first `from` replaced.
SchemaFile planted(const std::string& name, const std::string& from, const std::string& to) {
  std::string text = built_in(BuiltIn::sound).source->text();
  const std::size_t at = text.find(from, text.find(' ' + name + ':'));
  REQUIRE(at != std::string::npos);
  return only(read_schemas(Source::from_text("planted.axioms", text.replace(at, from.size(), to))), name);
}

Forms forms_of(const Schema& schema) {
  return mapped(schema.forms, [](const Form& form) { return &form; });
}

std::vector<Result> decided(agents::InterpretedProgram& program, const std::vector<Instance>& instances) {
  return prove(program, mapped(instances, [](const Instance& each) {
                 return GoalRef{"a.1", to_string(each.formula)};
               }));
}

}  // namespace

TEST_CASE("each planted fault is found, with a least instance") {
  const auto [name, from, to, size] = GENERATE(table<std::string, std::string, std::string, std::size_t>({
      {"A2", "-> B(p)", "-> ~B(p)", 0},
      {"BA1", ", no goal that post_j achieves", "", 1},
      {"BA2a", "where π does not start with u", "", 0},
      {"BA3", "[α](any(", "[α](all(", 0},
      {"BA4", "no plan, ", "", 1},
      {"BA6", ", no modality", "", 2},
      {"CP1", "P(κ: π1; π)", "P(κ: π2; π)", 0},
      {"CP3", "P(κ: π1; while φ do π1; π)", "P(κ: π1; π)", 0},
      {"PG1", ", no x", "", 1},
      {"PR1", "no plan, ", "", 1},
  }));
  INFO(name);
  const SchemaFile file = planted(name, from, to);
  const auto program = program_at("tests/cases/axioms/errands.3apl");
  const Table checked = check_schemas(file, *program, {.per_schema = 1, .budget = ample}, {});
  const Row& row = checked.rows.at(0);
  REQUIRE(row.least);
  const DecidedInstance& least = row.instances[*row.least];
  CHECK(least.result.verdict == Verdict::refuted);
  CHECK(least.result.certified);
  REQUIRE(least.size == size);
  if (size == 0) return;
  // The prover, which shares nothing with the evaluation, finds no smaller one.
  Instances instances(*program);
  const Instances::Listing smaller = instances.list(forms_of(file.schemas[0]), size - 1, 10'000, [] {});
  REQUIRE((!smaller.sampled && !smaller.instances.empty()));
  for (const Result& result : decided(*program, smaller.instances)) CHECK(result.verdict == Verdict::proved);
}

TEST_CASE("BA4 as printed fails where no frame of size 1 shows it") {
  const SchemaFile file = only(built_in(BuiltIn::printed), "BA4");
  const auto program = program_at("tests/cases/agents/axiom_traps.3apl");
  const Table shallow = check_schemas(file, *program, {.size = 1, .budget = ample}, {});
  CHECK(shallow.rows[0].summary == "no failure found: proved to size 1, tested to size 1 in all 192 states");
  CHECK(check_schemas(file, *program, {.budget = ample}, {}).rows[0].summary == "fails at size 2");
}

TEST_CASE("evaluation in every state agrees with the prover") {
  const SchemaFile file = read_schemas(Source::from_text("any.axioms", R"(formula φ program ρ
      schema S: φ -> [ρ]φ also <ρ*>φ | x also (inevitably φ) | ~x also [step]φ <-> possibly φ also init -> φ)"));
  std::set<Verdict> seen;
  for (const SmallProgram& small : small_programs(4)) {
    INFO(small.text);
    const auto program = load_as<agents::InterpretedProgram>(Source::from_text("small.3apl", small.text), {});
    Instances instances(*program);
    Worlds& worlds = instances.worlds([] {});
    REQUIRE(worlds.exhaustive());
    const std::vector<Instance> listed = instances.list(forms_of(file.schemas[0]), 2, 50, [] {}).instances;
    const std::vector<Result> results = decided(*program, listed);
    for (std::size_t i = 0; i < listed.size(); ++i) {
      INFO(to_string(listed[i].formula));
      CHECK(results[i].verdict ==
            (Valuation(worlds).extension(listed[i].formula).all() ? Verdict::proved : Verdict::refuted));
      seen.insert(results[i].verdict);
    }
  }
  CHECK(seen.size() == 2);
}

TEST_CASE("a frame is shrunk by dropping one part at a time") {
  Formulas store;
  const Formula frame = store.box(store.star(store.action("a")), store.conjunction({store.atom("p"), store.atom("q")}));
  std::set<std::string> texts;
  for (const Term* simpler : simpler_terms(frame, store)) {
    CHECK(size_of(simpler) < size_of(frame));
    texts.insert(to_string(simpler));
  }
  CHECK(texts == std::set<std::string>{"true", "p & q", "[a](p & q)", "[a*]true", "[a*]p", "[a*]q", "[a*](true & q)",
                                       "[a*](p & true)"});
}

TEST_CASE("generated programs break the printed schemas, and none of the sound ones") {
  const SearchOptions search{.programs = 25};
  const SchemaFile printed = only(built_in(BuiltIn::printed), "PR2");
  const auto subject = no_program("none.pdl");
  const Table broken = check_schemas(printed, *subject, search, {});
  REQUIRE(broken.rows[0].breaker);
  CHECK(broken.rows[0].breaker->instance.result.certified);
  // It takes two goals and a PR-rule, and nothing else.
  CHECK_THAT(broken.rows[0].breaker->program, Catch::Contains("r2:") && Catch::Contains("PR-rules") &&
                                                  !Catch::Contains("BeliefUpdates") && !Catch::Contains(";"));
  for (const Row& row : check_schemas(built_in(BuiltIn::sound), *subject, {.size = 1, .programs = 12}, {}).rows) {
    INFO(row.schema->name);
    CHECK(row.standing != Standing::refuted);
  }
}

TEST_CASE("a generated program is written beside its certificate") {
  const testing::Scratch out;
  const testing::Exit exit =
      testing::run_warrant({"axioms", "--as-printed", "--programs", "10", "--goal", "PG1.least", "--out", out.path()});
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out, Catch::Contains("The least generated program that breaks PG1:") && !Catch::Contains("BA1"));
  const std::filesystem::path folder = out.path() / "programs";
  CHECK(testing::run_checker({folder / "PG1.3apl", folder / "PG1.PG1.least.cert", "--verdict", "refuted"}).status == 0);
}

TEST_CASE("a goal is the same in every run, and shards share the goals out") {
  const std::string program = testing::project_path("tests/cases/agents/axiom_traps.3apl");
  const auto goals = [&](const std::vector<std::string>& more) {
    std::vector<std::string> call{"axioms", program, "--as-printed", "--json", "--per-schema", "3", "--size", "2"};
    call.insert(call.end(), more.begin(), more.end());
    const nlohmann::json output = nlohmann::json::parse(testing::run_warrant(call).out);
    std::map<std::string, std::string> formulas;
    for (const nlohmann::json& goal : output["goals"]) formulas[goal["name"]] = goal["formula"];
    return formulas;
  };
  const auto all = goals({});
  CHECK(goals({"--goal", "BA1.2"}) == std::map<std::string, std::string>{{"BA1.2", all.at("BA1.2")}});
  CHECK(goals({"--goal", "BA4.least"}) == std::map<std::string, std::string>{{"BA4.least", all.at("BA4.least")}});
  auto halves = goals({"--shard", "1/2"});
  halves.merge(goals({"--shard", "2/2"}));
  const auto name = [](const auto& entry) { return entry.first; };
  CHECK(mapped(halves, name) == mapped(all, name));
}

TEST_CASE("once the time is up, no schema is said to hold") {
  const auto program = program_at("tests/cases/axioms/errands.3apl");
  const ProveOptions late{.timeout = 1, .start = std::chrono::steady_clock::now() - std::chrono::seconds(2)};
  const Table checked = check_schemas(built_in(BuiltIn::sound), *program, {.programs = 5}, late);
  REQUIRE(checked.rows.size() == built_in(BuiltIn::sound).schemas.size());
  for (const Row& row : checked.rows) {
    INFO(row.schema->name << ": " << row.summary);
    CHECK(row.standing == Standing::unknown);
  }
}

}  // namespace warrant::axioms
