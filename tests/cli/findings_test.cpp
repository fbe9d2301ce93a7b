#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

struct Reported {
  Scratch folder;
  std::string contract = folder.write("new.cl", "one: [a](O(b) ^ F(b))\ntwo: [1][c](O(d) ^ F(d))\ndead: [0]O(e)\n");
  std::string program = folder.write("count.3apl", R"(
    Domains: n = 2, level = 0..n
    Predicates: at(level)
    BeliefBase: at(0)
    BeliefUpdates: {at(X), X < n} up {{-at(X), at(X + 1)}}
    PlanBase: while not at(n) do up
    Properties: goal low: init -> always forall X in level: B(at(X)) -> X < 4)");
  std::filesystem::path out = folder.path() / "out";
  Exit run = run_warrant({"report", contract, program, "--out", out, "--all", "--analyse", "--sweep", "n=3..5",
                          "--against", folder.write("old.cl", "[a]O(b)\n[c]true\n[d]true\n[e]true\n"), "--log",
                          folder.write("<b>_$x.csv", "a\nb\n")});

  [[nodiscard]] static nlohmann::json findings(const std::filesystem::path& bundle) {
    const nlohmann::json manifest = nlohmann::json::parse(read_text(bundle / "manifest.json"));
    nlohmann::json by_kind;
    for (const nlohmann::json& file : manifest.at("files")) {
      for (const nlohmann::json& finding : file.at("findings"))
        by_kind[finding.at("kind").get<std::string>()] = finding;
    }
    return by_kind;
  }
};

}  // namespace

TEST_CASE_METHOD(Reported, "a report carries findings, whose certificates are checked and survive an upgrade") {
  REQUIRE(run.status == 1);
  const nlohmann::json found = findings(out);
  CHECK(found.at("clashes").at("rows").size() == 2);
  CHECK_THAT(found.at("analysis").dump(), Catch::Contains("never comes into force"));
  CHECK_THAT(found.at("revision").dump(), Catch::Contains("stricter"));
  CHECK(found.at("log").at("rows")[0][2].at("text") == "1");
  CHECK(found.at("sweep").at("told") == nlohmann::json::array({"count.sweep.low.4"}));
  CHECK(std::filesystem::exists(out / "figures/count.sweep.pdf"));
  CHECK(std::filesystem::exists(out / "report.pdf"));
  CHECK_THAT(read_text(out / "index.html"), Catch::Contains("&lt;b&gt;_$x.csv") && Catch::Contains("show a fault"));

  const Exit checked = run_checker({"--bundle", out});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.out, Catch::Contains("its own query, named \"no clash 2\"") && Catch::Contains("parameter: n=5"));

  const std::filesystem::path copy = folder.path() / "copy";
  REQUIRE(run_warrant({"upgrade", out, "--out", copy}).status == 0);
  CHECK(findings(copy) == found);
  CHECK_THAT(run_checker({"--bundle", copy}).out, Catch::EndsWith("Verified: 11 certified, 0 without a certificate\n"));
}

TEST_CASE("a report typesets schemas and a derivation, and says what each establishes") {
  const Scratch folder;
  const std::string schemas = folder.write("mine.axioms", R"(
    formula φ
    program ρ
    schema T: [ρ]φ -> φ
    schema Star: [ρ*]φ -> φ
    rule N: from φ derive [ρ]φ)");
  const std::string derivation =
      folder.write("d.hilbert", "let r = [a]p\n1. p by hypothesis\n2. $r by N 1\n3. $r | q by PC 2\n");
  const std::filesystem::path out = folder.path() / "out";
  REQUIRE(run_warrant({"report", schemas, derivation, "--out", out}).status == 1);
  const nlohmann::json found = Reported::findings(out);
  const nlohmann::json& table = found.at("schemas").at("rows");
  CHECK(table[0][1].at("formula") == "[ρ]φ -> φ");
  CHECK_THAT(table[0][2].at("text"), Catch::StartsWith("fails in plain PDL"));
  CHECK(table[1][2].at("text") == "valid for all instances");
  CHECK(table[2][2].at("text") == "valid for all instances");
  const nlohmann::json& lines = found.at("derivation").at("rows");
  CHECK(lines[0][1].at("formula") == "$r = [a]p");
  CHECK(lines[2][1].at("formula") == "$r");
  CHECK(lines[2][2].at("text") == "N 1");
  CHECK_THAT(found.at("derivation").at("summary"),
             Catch::StartsWith("Line 3 holds") && Catch::Contains("hypothesis of line 1"));
  CHECK(std::filesystem::exists(out / "report.pdf"));

  const std::filesystem::path copy = folder.path() / "copy";
  REQUIRE(run_warrant({"upgrade", out, "--out", copy}).status == 0);
  CHECK(Reported::findings(copy) == found);
  CHECK_THAT(run_checker({"--bundle", copy}).out, Catch::EndsWith("5 certified, 0 without a certificate\n"));

  run_warrant({"report", derivation, "--goal", "line3", "--out", out});
  CHECK(Reported::findings(out).at("derivation").at("summary") ==
        "It does not establish line 3, since line 2 is left out.");
}

TEST_CASE("a report checks schemas on its program") {
  const Scratch folder;
  const std::string program = folder.write("a.3apl", "BeliefUpdates: {} go {{p}}\nPG-rules: <- true | go\n");
  const std::string schemas = folder.write("b.axioms", "atom p\naction α\nschema Keep: ~B(p) -> [α]~B(p)\n");
  const std::filesystem::path out = folder.path() / "out";
  REQUIRE(run_warrant({"report", program, schemas, "--out", out}).status == 1);
  CHECK(Reported::findings(out).at("schemas").at("told") == nlohmann::json::array({"a.schemas.Keep.least"}));
  CHECK(run_checker({"--bundle", out}).status == 0);

  const std::string system = folder.write("c.3apl", "agent a { }\nProperties: goal g: init -> halted\n");
  const std::string plain = folder.write("d.axioms", "formula φ\nschema Same: φ -> φ\n");
  CHECK(run_warrant({"report", system, plain, "--out", out}).status == 0);
  CHECK(std::filesystem::exists(out / "sources/d.axioms.pdl"));
}

TEST_CASE("a report refuses findings that fit none of its files") {
  const Scratch folder;
  const std::vector<std::string> option = GENERATE(values<std::vector<std::string>>(
      {{"--all"}, {"--analyse"}, {"--log", "a.csv"}, {"--sweep", "n=1..2"}, {"--axioms"}}));
  std::vector<std::string> call{"report", folder.write("a.pdl", two_goals), "--out", folder.path() / "out"};
  call.insert(call.end(), option.begin(), option.end());
  CHECK(run_warrant(call).status == 2);
  CHECK_FALSE(std::filesystem::exists(folder.path() / "out/index.html"));
}

}  // namespace warrant::testing
