#include <catch2/catch.hpp>

#include "tests/support/outputs.hpp"

namespace warrant::testing {

TEST_CASE("a summary counts each case once for each clause that it breaks") {
  const Scratch folder;
  const std::string contract = folder.write("a.cl", "quiet: [1*]F(shout)\nreply: [1*][ask]\n  O(tell)_O(pay)\n");
  // Case 1 shouts twice, and is forgotten in between. Case 2 pays its fine, and case 4 owes an answer.
  const std::string log = "id,action\n1,shout\n2,ask\n2,-\n2,pay\n3,ask\n3,tell\n1,shout\n4,ask\n";
  const Exit exit = run_warrant({"monitor", contract, "--key", "id", "--summary", "--json"}, log);
  CHECK(exit.status == 1);
  const nlohmann::json output = nlohmann::json::parse(exit.out);
  CHECK(output.at("cases") == 4);
  CHECK(output.at("clauses") == R"([
    {"label": "quiet", "clause_line": 1, "violations": 2, "violating": 1, "breaching": 0, "owing": 0},
    {"label": "reply", "clause_line": 2, "violations": 0, "violating": 0, "breaching": 1, "owing": 1}])"_json);
  CHECK_THAT(run_warrant({"monitor", contract, "--key", "id", "--summary"}, log).out,
             Catch::Contains("quiet   4      1          25.0%  2"));
}

}  // namespace warrant::testing
