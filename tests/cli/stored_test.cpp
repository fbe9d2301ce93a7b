// What users stored with a release opens in every later one. A folder of tests/stored/ is never edited.
#include <catch2/catch.hpp>

#include "tests/support/process.hpp"

namespace warrant::testing {

TEST_CASE("a stored certificate is accepted, as it is or once upgraded") {
  std::size_t checked = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_path("tests/stored"))) {
    if (entry.path().extension() != ".cert") continue;
    INFO(entry.path());
    // Each folder holds one source, named `source` with its language's extension.
    std::string source;
    for (const auto& sibling : std::filesystem::directory_iterator(entry.path().parent_path())) {
      if (sibling.path().stem() == "source") source = sibling.path();
    }
    const Scratch scratch;
    const std::string copy = scratch.write("stored.cert", read_text(entry.path()));
    if (run_checker({source, copy}).status != 0) REQUIRE(run_warrant({"upgrade", source, copy}).status == 0);
    CHECK(run_checker({source, copy}).status == 0);
    ++checked;
  }
  CHECK(checked >= 10);
}

}  // namespace warrant::testing
