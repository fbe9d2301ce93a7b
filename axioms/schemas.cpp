#include "axioms/schemas.hpp"

namespace warrant::axioms {

const std::vector<Schema>& schemas() {
  // A modal formula looks at what can happen next, which every step may change.
  const Frame np{"ψ", no_plan, no_modality};
  const Frame nx{"ψ", no_x, no_modality};
  const Frame npx{"ψ", no_plan | no_x, no_modality};
  // An action also drops the goals that it achieves.
  const auto across_action = [](const char* letter, unsigned more) {
    return Frame{letter, no_plan | no_post_belief | more, no_modality | no_post_goal};
  };

  const Proviso distinct{"π' ≠ π or κ' ≠ κ", [](const Parameters& p, const Material& /*material*/) {
                           return p["π'"] != p["π"] || p["κ'"] != p["κ"];
                         }};
  // The empty plan is P(skip) whatever its goal.
  const Proviso not_both_empty{
      "π and π' are not both empty",
      [](const Parameters& p, const Material& /*material*/) { return p["π"] != "skip" || p["π'"] != "skip"; },
      Reading::sound};
  const Proviso other_action{"π does not start with u", [](const Parameters& p, const Material& /*material*/) {
                               return !p.first_steps.contains(p["u"]);
                             }};
  const Proviso other_test{"π does not start with φ?, nor with an if or a while on φ or its negation",
                           [](const Parameters& p, const Material& /*material*/) {
                             return !p.first_steps.contains(p.terms.at("t(φ)")->name);
                           }};
  // A PR-rule fires on its head whichever goal the plan is for.
  const Proviso every_goal{"P(κ: π_j) is the disjunction over every goal κ",
                           [](const Parameters& p, const Material& material) {
                             return p["κ"] == any_goal || material.signature().plan_goals.size() == 1;
                           },
                           Reading::sound};
  const Proviso one_goal{"κ is one goal",
                         [](const Parameters& p, const Material& /*material*/) { return p["κ"] != any_goal; },
                         Reading::printed};

  using M = Material;
  // clang-format off
  static const std::vector<Schema> table{
      {"CL",   ""},
      {"PDL1", "[ρ](φ -> ψ) -> ([ρ]φ -> [ρ]ψ)"},
      {"PDL2", "<ρ1; ρ2>φ <-> <ρ1><ρ2>φ"},
      {"PDL3", "<ρ1 + ρ2>φ <-> <ρ1>φ | <ρ2>φ"},
      {"PDL4", "<ρ*>φ <-> φ | <ρ><ρ*>φ"},
      {"PDL5", "[ρ*](φ -> [ρ]φ) -> (φ -> [ρ*]φ)"},

      {"A1",   "B(p) -> ~G(p)", {&M::atoms}},
      {"A2",   "G(-p) -> B(p)", {&M::atoms}},
      {"A3a",  "P(κ: π) -> ~P(κ': π')", {&M::plans, &M::other_plans}, {}, {distinct, not_both_empty}},
      {"A3b",  "P(skip) | P(any goal: any plan)", {&M::all_plans}},

      {"BA1",  "~x & P(κ: α; π) & fb(prec_i) & ψ & ψ' -> "
               "<α>(fb(post_j) & ~fb(κ) & P(κ: π) & ψ | fb(post_j) & fb(κ) & x & P(skip) & ψ')",
               {&M::outcomes}, {across_action("ψ", 0), across_action("ψ'", no_x)}},
      {"BA2a", "~x & P(κ: π) -> [u]false", {&M::plans, &M::actions}, {}, {other_action}},
      {"BA2b", "~x & P(κ: π) -> [t(φ)]false", {&M::plans, &M::tests}, {}, {other_test}},
      {"BA3",  "~x & P(κ: α; π) & fb(prec_i) & all_j ψ_j & all_j ψ'_j -> "
               "[α](any_j (fb(post_j) & ~fb(κ) & P(κ: π) & ψ_j) | any_j (fb(post_j) & fb(κ) & x & P(skip) & ψ'_j))",
               {&M::clauses}, {across_action("ψ_j", 0), across_action("ψ'_j", no_x)}},
      {"BA4",  "~x & P(κ: φ?; π) & fb(φ) & ψ -> <[t(φ)]>(P(κ: π) & ψ)", {&M::test_steps}, {np}},
      {"BA5",  "~x & P(κ: α; π) & ~fb(any prec_i) & ψ -> <[α]>(x & ψ)", {&M::belief_updates}, {nx}},
      {"BA6",  "~x & P(κ: φ?; π) & ~fb(φ) & ψ -> <[t(φ)]>(x & ψ)", {&M::test_steps}, {nx}},
      {"BA7",  "~x & P(κ: α; π) & ψ -> <[α]>(x & ψ)", {&M::abstract_plans}, {nx}},
      {"BA8",  "x & ψ -> <[u]>ψ", {&M::transitions}},

      {"CP1",  "~x & P(κ: if φ then π1 else π2; π) & fb(φ) & ψ -> <[t(φ)]>(P(κ: π1; π) & ψ)",
               {&M::conditionals}, {np}},
      {"CP2",  "~x & P(κ: if φ then π1 else π2; π) & ~fb(φ) & ψ -> <[t(not φ)]>(P(κ: π2; π) & ψ)",
               {&M::conditionals}, {np}},
      {"CP3",  "~x & P(κ: while φ do π1; π) & fb(φ) & ψ -> <[t(φ)]>(P(κ: π1; while φ do π1; π) & ψ)",
               {&M::loops}, {np}},
      {"CP4",  "~x & P(κ: while φ do π1; π) & ~fb(φ) & ψ -> <[t(not φ)]>(P(κ: π) & ψ)", {&M::loops}, {np}},
      {"CP5",  "~x & (P(κ: π_if) | P(κ: π_wh)) & ~fb(φ) -> [t(φ)]false", {&M::branches}},
      {"CP5m", "~x & (P(κ: π_if) | P(κ: π_wh)) & fb(φ) -> [t(not φ)]false", {&M::branches}, {}, {}, false},

      {"PG1",  "P(skip) & fg(κ_i) & fb(β_i) & ψ -> <[r_i]>(~x & P(κ_i: π_i) & ψ)", {&M::planning_rules}, {npx}},
      {"PG2",  "~P(skip) | ~fg(κ_i) | ~fb(β_i) -> [r_i]false", {&M::planning_rules}},
      {"PR1",  "x & P(κ: π_j) & fb(β_j) & ψ -> <[p_j]>(~x & P(κ: π'_j) & ψ)", {&M::revision_rules}, {npx}},
      {"PR2",  "~x | ~P(κ: π_j) | ~fb(β_j) -> [p_j]false", {&M::revision_heads}, {}, {every_goal, one_goal}}};
  // clang-format on
  return table;
}

const std::vector<Rule>& rules() {
  static const std::vector<Rule> table{{"MP", {"φ", "φ -> ψ"}, "ψ"}, {"N", {"φ"}, "[ρ]φ"}};
  return table;
}

}  // namespace warrant::axioms
