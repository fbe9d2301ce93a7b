// Inputs that are large enough for the search, the leaves and the side checks to be split into parts.
#include <catch2/catch.hpp>
#include <random>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

std::string family_member(const std::string& script, const std::string& family, int size) {
  const Exit exit =
      run_program({"/usr/bin/python3", project_path("bench/families/" + script), family, std::to_string(size)});
  REQUIRE(exit.status == 0);
  return exit.out;
}

}  // namespace

TEST_CASE("any number of threads gives a certificate that the checker accepts, and one thread always the same") {
  const auto [script, family, size, extension, goal] =
      GENERATE(table<std::string, std::string, int, std::string, std::string>(
          {{"agent_families.py", "conferences", 60, ".3apl", "safe_holds"},
           {"agent_families.py", "rooms", 60, ".3apl", "finishes_holds"},
           {"protocol_families.py", "philosophers", 250, ".3apl", "safe_holds"},
           {"contract_families.py", "services", 700, ".cl", "conflict_free"},
           {"contract_families.py", "crew", 200, ".cl", "conflict_free"}}));
  CAPTURE(family);
  const Scratch folder;
  const std::string file = folder.write("a" + extension, family_member(script, family, size));
  std::vector<std::string> certificates;
  for (const std::string jobs : {"1", "1", "2", "5"}) {
    CAPTURE(jobs);
    const std::filesystem::path out = folder.path() / std::to_string(certificates.size());
    CHECK(run_warrant({"prove", file, "--goal", goal, "--jobs", jobs, "--notes", "0", "--out", out}).status == 0);
    CHECK(run_checker({file, out / ("a." + goal + ".cert"), "--verdict", "proved"}).status == 0);
    certificates.push_back(read_text(out / ("a." + goal + ".cert")));
  }
  CHECK((certificates[0] == certificates[1]));
}

TEST_CASE("preconditions that stop most walks short do not hide an invariant that never reads them") {
  std::string text = family_member("agent_families.py", "conferences", 60);
  std::mt19937 random(1);
  for (auto at = text.find("\n  {"); at != std::string::npos; at = text.find("\n  {", at + 1)) {
    const std::string other = std::to_string(random() % 60);
    if (random() % 3 == 0) text.insert(at + 4, (random() % 3 == 0 ? "accepted" : "-attend") + other + ", ");
  }
  const Scratch folder;
  const Exit exit = run_warrant(
      {"prove", folder.write("a.3apl", text), "--goal", "safe_holds", "--json", "--jobs", "1", "--notes", "0"});
  CHECK(goal_named(exit, "safe_holds")["verdict"] == "proved");
  CHECK(goal_named(exit, "safe_holds")["statistics"]["regression: wrong guesses"] < 1000);
}

TEST_CASE("among hundreds of rules, just the one that never fires is noted") {
  std::string text = family_member("agent_families.py", "conferences", 60);
  text.insert(text.find("Properties:"), "  idle: travel41 <- -fly | skip\n");
  const Scratch folder;
  const Exit exit = run_warrant({"prove", folder.write("a.3apl", text), "--goal", "safe_holds", "--json", "--notes",
                                 "60", "--jobs", GENERATE("1", "70")});
  CHECK(exit.err.empty());
  const auto file = nlohmann::json::parse(exit.out)["files"][0];
  CHECK(file["undecided_checks"] == 0);
  REQUIRE(file["notes"].size() == 1);
  CHECK_THAT(file["notes"][0], Catch::StartsWith("the rule idle (line") && Catch::EndsWith("never fires"));
  CHECK(goal_named(exit, "safe_holds")["notes"].empty());
}

}  // namespace warrant::testing
