// A certificate is accepted exactly when it is a proof about the source given: in each language, through the binaries.
#include <catch2/catch.hpp>
#include <map>

#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

struct Specimen {
  std::string file;
  std::string text;
  std::string changed;  // so that some goal has the other verdict
  std::string goal;     // a further one
  std::string comment = "// a remark";
};

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<Specimen> specimens() {
  const auto example = [](const std::string& name) { return read_text(project_path("examples/" + name)); };
  const std::string agent = example("conference.3apl");
  const std::string contract = read_text(project_path("tests/cases/contracts/login.cl"));
  const std::string institution =
      "roles(hall, [guest]).\nstates(hall, [in, paid, out]).\ninitial_state(hall, in).\nfinal_states(hall, [out]).\n"
      "access_states(hall, guest, [in]).\nexit_states(hall, guest, [out]).\n"
      "theta(hall, [in, inform(G:guest, H:guest, pay), paid]).\n"
      "theta(hall, [paid, inform(G:guest, H:guest, bye), out]).\n"
      "theta(hall, [in, inform(G:guest, H:guest, flee), out]).\n"
      "scenes([hall]).\nroot_scene(hall).\noutput_scene(hall).\n"
      "norm(polite, [(hall, inform(_:guest, _:guest, pay))], [(hall, inform(_:guest, _:guest, bye))]).\n"
      "norm(absurd, [(hall, inform(_:guest, _:guest, pay))], [(hall, inform(_:guest, _:guest, flee))]).\n";
  const std::string no_sale = "goal no_sale: AG assigned(owner(subject=alice, good=book))\n";
  return {
      {"a.pdl", two_goals, replaced(two_goals, "assume p -> [a]p", "assume p -> [b]p"), "goal more: <c*>q -> [a]p"},
      {"a.3apl", agent, replaced(agent, "if accepted then travel", "travel"),
       "Properties: goal more: init -> always (done(flyThere) -> [buyTicket]B(ticket) & ~G(late))"},
      {"a.cl", contract, replaced(contract, "[!login*] F(request)\n[1*]", "[1*]"), "goal more: [logout] F(login)"},
      {"a.pl", institution, replaced(institution, "bye), out]", "bye), in]"),
       "norm(more, [(hall, inform(_:guest, _:guest, flee))], [(hall, inform(_:guest, _:guest, pay))]).", "% a remark"},
      {"a.fievel", example("property_repaired.fievel") + no_sale, example("property.fievel"),
       "goal more: EF assigned(owner(subject=alice, good=book))"}};
}

struct Certified {
  std::string verdict;
  std::string path;
};

std::map<std::string, Certified> certify_all(const Scratch& folder, const std::string& file, const std::string& text) {
  const Exit exit = run_warrant({"prove", folder.write(file, text), "--json", "--jobs", "1", "--out", folder.path()});
  INFO(exit.err);
  REQUIRE(exit.status <= 1);
  std::map<std::string, Certified> goals;
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  for (const nlohmann::json& goal : output.at("goals"))
    goals[goal.at("name")] = {goal.at("verdict"), goal.at("certificate")};
  return goals;
}

void require_all(int status, const std::string& source, const std::vector<std::string>& certificates) {
  REQUIRE(!certificates.empty());
  std::vector<std::string> arguments{source};
  arguments.insert(arguments.end(), certificates.begin(), certificates.end());
  const Exit exit = run_checker(arguments);
  INFO(exit.out << exit.err);
  CHECK(exit.status == status);
  CHECK(exit.out.empty() == (status != 0));
}

}  // namespace

TEST_CASE("a certificate is bound to the meaning of its source, and to nothing else") {
  const Specimen specimen = GENERATE(from_range(specimens()));
  INFO(specimen.file);
  const Scratch folder;
  const Scratch elsewhere;
  const auto goals = certify_all(folder, specimen.file, specimen.text);
  const std::string source = folder.path() / specimen.file;
  std::vector<std::string> honest;
  std::vector<std::string> resaved;
  std::vector<std::string> cut;
  std::vector<std::string> swapped;
  const auto add = [&](std::vector<std::string>& list, const std::string& text) {
    list.push_back(elsewhere.write(std::to_string(resaved.size() + cut.size() + swapped.size()) + ".cert", text));
  };
  for (const auto& [name, goal] : goals) {
    const std::string text = read_text(honest.emplace_back(goal.path));
    add(resaved, "\xEF\xBB\xBF# archived\r\n" + replaced(text, "\n", "\r\n"));
    for (const std::size_t length : {text.size() / 3, text.size() / 2, text.rfind("end"), text.rfind("end") + 2}) {
      add(cut, text.substr(0, length));
    }
    for (const auto& [other_name, other] : goals) {
      if (other.verdict != goal.verdict)
        add(swapped, replaced(text, "goal \"" + name + '"', "goal \"" + other_name + '"'));
    }
  }
  {
    INFO("with CRLF and a byte-order mark");
    require_all(0, source, resaved);
  }
  {
    INFO("with comments and blank lines in the source");
    const std::string text = replaced('\n' + specimen.text, "\n", "  " + specimen.comment + "\r\n\r\n\t");
    require_all(0, elsewhere.write(specimen.file, text), honest);
  }
  {
    INFO("with a further goal in the source");
    require_all(0, elsewhere.write(specimen.file, specimen.text + '\n' + specimen.goal + '\n'), honest);
  }
  {
    INFO("cut off");
    require_all(1, source, cut);
  }
  const auto changed = certify_all(elsewhere, specimen.file, specimen.changed);
  std::vector<std::string> outdated;
  for (const auto& [name, goal] : goals) {
    if (changed.contains(name) && changed.at(name).verdict != goal.verdict) outdated.push_back(goal.path);
  }
  {
    INFO("for a changed source");
    require_all(1, elsewhere.path() / specimen.file, outdated);
  }
  INFO("under the name of a goal that has the other verdict");
  require_all(1, source, swapped);
}

TEST_CASE("plain PDL's `step` is printed as the action that it is") {
  const Scratch folder;
  const auto goals = certify_all(folder, "a.pdl", "goal stops: halted -> [step]false\ngoal now: [step*]p -> p\n");
  const Exit exit = run_checker({folder.path() / "a.pdl", goals.at("stops").path, goals.at("now").path});
  CHECK_THAT(exit.out, Catch::Contains("formula: halted -> [step]false") && Catch::Contains("formula: [step*]p -> p"));
}

TEST_CASE("a certificate's text cannot move, hide or reorder what the checker prints") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", two_goals);
  // Escape, carriage return, CSI in UTF-8 and as a byte, right-to-left override and isolate, line separator.
  for (const std::vector<int>& bytes : std::vector<std::vector<int>>{
           {0x1B}, {0x0D}, {0xC2, 0x9B}, {0x9B}, {0xE2, 0x80, 0xAE}, {0xE2, 0x81, 0xA7}, {0xE2, 0x80, 0xA8}}) {
    const std::string name = "é<" + std::string(bytes.begin(), bytes.end()) + ">";
    const std::string text = "warrant-certificate 1 goal \"" + name + R"(" query "p" verdict refuted model world end)";
    const Exit exit = run_checker({source, folder.write("a.cert", text)});
    CHECK(exit.status == 0);
    CHECK_THAT(exit.out, Catch::Contains("é<?>"));
  }
}

}  // namespace warrant::testing
