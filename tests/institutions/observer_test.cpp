// Agents against an institution's norms.
#include <catch2/catch.hpp>

#include "tests/institutions/support.hpp"
#include "tests/support/process.hpp"

namespace warrant::institutions::samples {

TEST_CASE("an agent complies with norms, or is shown not to") {
  const auto [plan, status] = GENERATE(table<std::string, int>({{"buy(3); pay(3)", 0},
                                                                {"buy(3); pay(4)", 1},
                                                                {"buy(1)", 0},
                                                                {"buy(3); buy(4); pay(4)", 1},
                                                                {"buy(3); s_inform_pay(3)", 0},
                                                                {"buy(3); pay(3); cancel", 1},
                                                                {"buy(1); cancel", 0},
                                                                {"while true do buy(3)", 1}}));
  const testing::Scratch scratch;
  scratch.write("i.pl", one_scene("norm(n, [(s, inform(B:r, S:r, buy(P))), P > 2],\n"
                                  "        [(s, inform(B:r, S:r, pay(P))), forbidden(s, inform(B:r, S:r, cancel))])."));
  const std::string agent =
      "BeliefUpdates: {} buy(P) {{}}  {} pay(P) {{}}  {} s_inform_pay(P) {{}}  {} cancel {{}}\n"
      "PlanBase: " +
      plan + "\nProperties: goal g: complies \"i.pl\"\n";
  const testing::Exit exit = testing::run_warrant({"prove", scratch.write("a.3apl", agent)});
  INFO(plan << '\n' << exit.out << exit.err);
  CHECK(exit.status == status);
}

}  // namespace warrant::institutions::samples
