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

TEST_CASE("a report refuses findings that fit none of its files") {
  const Scratch folder;
  const std::vector<std::string> option =
      GENERATE(values<std::vector<std::string>>({{"--all"}, {"--analyse"}, {"--log", "a.csv"}, {"--sweep", "n=1..2"}}));
  std::vector<std::string> call{"report", folder.write("a.pdl", two_goals), "--out", folder.path() / "out"};
  call.insert(call.end(), option.begin(), option.end());
  CHECK(run_warrant(call).status == 2);
  CHECK_FALSE(std::filesystem::exists(folder.path() / "out/index.html"));
}

}  // namespace warrant::testing
