// A fault never leaves a file that looks whole, nor the exit status 0.
#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {

using Catch::Contains;

TEST_CASE("a full disk under standard output is an error") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", "goal g: p -> p");
  REQUIRE(run_warrant({"prove", source, "--out", folder.path()}).status == 0);
  for (const std::string call : {R"("$1" prove "$2")", R"("$1" prove "$2" --json)", R"("$1" --version)",
                                 R"("$1" prove --help)", R"("$1"-check "$2" "${2%pdl}g.cert")"}) {
    INFO(call);
    const Exit exit = run_script(call + " >/dev/full", {source});
    CHECK(exit.status == 2);
    CHECK_THAT(exit.err, Contains("cannot write to standard output"));
  }
}

TEST_CASE("a closed pipe is an error, even if its signal is ignored") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", "goal g: p -> p");
  const std::string call = R"(exec 3> >(true); wait $!; "$1" prove "$2" >&3)";
  CHECK(run_script(call, {source}).status > 1);
  CHECK(run_script("trap '' PIPE; " + call, {source}).status == 2);
}

TEST_CASE("a write that fails half way leaves the old file, and nothing else") {
  const Scratch folder;
  const std::string old = folder.write("conference.only_if_accepted.cert", "old");
  const Exit exit = run_script(R"(ulimit -f 1; "$1" prove "$2" --goal only_if_accepted --out "$3")",
                               {project_path("examples/conference.3apl"), folder.path()});
  CHECK(exit.status == 2);
  CHECK_THAT(exit.err, Contains("cannot write " + old));
  CHECK(read_text(old) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("exhausted memory is never a success") {
  const Scratch folder;
  std::string goals;
  for (int index = 0; index < 400'000; ++index) goals += "goal g" + std::to_string(index) + ": p -> p\n";
  const Exit exit = run_script(R"(ulimit -v 330000; "$1" prove "$2")", {folder.write("a.pdl", goals)});
  CHECK(exit.status == 3);
  CHECK_THAT(exit.err, Contains("out of memory"));
}

TEST_CASE("a file's name cannot drive the terminal") {
  const Scratch folder;
  const std::string source = folder.write("\x1b]0;x\x07\xff.pdl", "goal g: p -> p");
  const Exit text = run_warrant({"prove", source, "--out", folder.path()});
  CHECK(text.status == 0);
  CHECK_THAT(text.out, !Contains("\x1b"));
  CHECK(goal_named(run_warrant({"prove", source, "--json"}), "g")["verdict"] == "proved");
}

}  // namespace warrant::testing
