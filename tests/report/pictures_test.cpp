#include <catch2/catch.hpp>

#include "interpreters/dot.hpp"
#include "interpreters/language.hpp"
#include "tests/support/outputs.hpp"

namespace warrant::testing {

using Catch::Contains;

TEST_CASE("a label is wrapped at spaces, or else after punctuation, and never inside a character") {
  CHECK(wrapped("one two three\nfour", 8) == "one two\nthree\nfour");
  CHECK(wrapped("offer(seller,buyer)", 14) == "offer(seller,\nbuyer)");
  CHECK(wrapped("boardingCard now", 8) == "boardingCard\nnow");
  CHECK(wrapped("ééééééé", 3) == "ééé\néééé");
  CHECK(padded("a b", 1) == " a \n b ");
}

TEST_CASE("a position is named by its rule and step, though the head of a rule has the same plan") {
  const std::vector<Drawing> parts = load(project_path("examples/conference.3apl"), {})->drawings();
  REQUIRE(parts.size() == 1);
  for (const char* label :
       {R"(r1.2\nrequestClearance)", R"(r1.4\nif accepted)", R"(r1.5\ntravel)", R"(p4.2\nflyThere)"})
    CHECK_THAT(parts[0].dot, Contains(label));
}

TEST_CASE("a family of agents has one picture") {
  const std::vector<Drawing> parts = load(project_path("examples/contract_net.3apl"), {})->drawings();
  CHECK(mapped(parts, &Drawing::name) == std::vector<std::string>{"manager", "bidder"});
  CHECK_THAT(parts.back().caption, Contains("bidder(1)") && Contains("4 more"));
  CHECK_THAT(parts.front().dot, Contains(R"x(auction.1\nBroadcast(crowd, call))x"));
}

TEST_CASE("the pictures of the examples fit a column of 240 points with labels of 7") {
  const std::string file = GENERATE("contract_net.3apl", "contracts/airline_draft.cl", "property.fievel", "agora.pl");
  const std::vector<Drawing> parts = load(project_path("examples/" + file), {})->drawings();
  CHECK(parts.size() > 1);
  for (const Drawing& part : parts) {
    INFO(file << ": " << part.name);
    const std::string plain = run_program({"dot", "-Tplain"}, part.dot).out;
    REQUIRE(plain.starts_with("graph 1 "));
    const double points = 72 * std::stod(plain.substr(8));
    CHECK(points * 7 / 10 <= 240);
  }
}

}  // namespace warrant::testing
