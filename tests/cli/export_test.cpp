#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {

using Catch::Contains;

TEST_CASE("Graphviz draws what is exported to it") {
  const Scratch folder;
  const std::string agent = project_path("examples/conference.3apl");
  const auto drawn = [](std::vector<std::string> call) {
    call.insert(call.begin(), {"export", "--to", "dot"});
    const Exit exported = run_warrant(call);
    CHECK(exported.status == 0);
    const Exit picture = run_program({"dot", "-Tplain"}, exported.out);
    CHECK(picture.err.empty());
    return picture.out;
  };
  CHECK_THAT(drawn({agent}), Contains("buyTicket"));
  CHECK_THAT(drawn({agent, "--goal", "terminates"}), Contains("revisePaper"));
  CHECK_THAT(drawn({agent, "--goal", "only_if_accepted"}), Contains("⊢"));
  CHECK_THAT(drawn({folder.write("a.pdl", two_goals)}), Contains("edge w0 w1"));
}

TEST_CASE("an export that cannot be made writes nothing") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", two_goals);
  const std::string target = folder.path() / "out";
  CHECK(run_warrant({"export", "--to", "larva", source, "--out", target}).status == 2);
  CHECK(run_warrant({"export", "--to", "aiger", source, "--goal", "yes", "--out", target}).status == 2);
  CHECK(!std::filesystem::exists(target));
  CHECK(run_warrant({"export", "--to", "dot", source, "--out", source}).status == 2);
  CHECK(read_text(source) == two_goals);
  CHECK_THAT(run_warrant({"export", "--to", "aiger", project_path("examples/conference.3apl")}).err,
             Contains("--goal"));
}

}  // namespace warrant::testing
