// Every language takes files as people save them, and refuses what is past its limits.
#include <catch2/catch.hpp>
#include <regex>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

std::string verdicts_of(const std::string& path) {
  const Exit exit = run_warrant({"prove", path, "--json", "--notes", "0"});
  if (exit.status == 2) return exit.err;
  std::string verdicts;
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  for (const nlohmann::json& goal : output["goals"]) verdicts += goal["verdict"].dump() + goal["line"].dump();
  return verdicts;
}

std::string replaced(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

}  // namespace

TEST_CASE("a file as people save it gets the clean file's verdicts") {
  // With each source, a name in it that can take an accent.
  const auto [source, name] = GENERATE(
      std::pair("examples/conference.3apl", "paper"), std::pair("tests/cases/contracts/airline_final.cl", "fine"),
      std::pair("tests/cases/institutions/agora.pl", "agora"), std::pair("examples/property.fievel", "sell"));
  const std::string text = read_text(project_path(source));
  const std::string extension = std::filesystem::path(source).extension();
  std::string capitals = extension;
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  const std::string clean = verdicts_of(project_path(source));
  REQUIRE_THAT(clean, Catch::StartsWith("\""));
  REQUIRE(text.find(name) != std::string::npos);

  const Scratch folder;
  INFO(source);
  CHECK(verdicts_of(folder.write("WINDOWS" + capitals,
                                 "\xEF\xBB\xBF" + replaced(replaced(text, "\n", "\r\n"), "  ", "\t"))) == clean);
  CHECK(verdicts_of(folder.write("pasted é" + extension, replaced(replaced(text, " ", "\u00A0"), name, "$&e\u0301"))) ==
        clean);
}

TEST_CASE("symbols pasted from a paper mean what their ASCII spellings do") {
  const Scratch folder;
  CHECK(verdicts_of(folder.write("a.PDL", "goal g: ⟨α ∪ b⟩¬p ↔ ¬([α]p ∧ [b]p)\r\ngoal h: ⊤ → ⊥ ∨ p")) ==
        R"("proved"1"refuted"2)");
}

TEST_CASE("a million open brackets get a short, located refusal in every language") {
  const auto [name, start] =
      GENERATE(std::pair("a.pdl", "goal g: "), std::pair("a.3apl", "Properties: goal g: "), std::pair("a.cl", ""),
               std::pair("a.pl", "norm("), std::pair("a.fievel", "goal g: "), std::pair("a.arith", "goal g: "),
               std::pair("a.rcl", ""));
  const char bracket = GENERATE('(', '[', '{');
  const Scratch folder;
  const Exit exit = run_warrant({"prove", folder.write(name, start + std::string(1'000'000, bracket))});
  INFO(name << ' ' << bracket);
  CHECK(exit.status == 2);
  CHECK_THAT(exit.err, Catch::Contains(std::string(name) + ":1:"));
  CHECK(exit.err.size() < 2000);
}

}  // namespace warrant::testing
