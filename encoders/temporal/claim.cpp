// Many formulas say the same if each operator speaks of all runs by itself, and those need no tableau. They are a part
// of the fragment in Maidl, "The common fragment of CTL and LTL", FOCS 2000.
#include "encoders/temporal/claim.hpp"

#include <algorithm>

#include "logic/mapped.hpp"

namespace warrant::temporal {
namespace {

// What says of a state that the node holds on all its runs, given the same for earlier nodes. Null if nothing does.
Formula on_all_runs(const Claim& claim, const NormalForm& form, const std::vector<Formula>& earlier) {
  using enum NormalForm::Node::Kind;
  Formulas& f = *claim.formulas;
  const NormalForm::Node& node = form.nodes[earlier.size()];
  const auto is_temporal = [&](std::size_t part) { return form.nodes[part].kind != state; };
  std::vector<Formula> parts = mapped(node.parts, [&](std::size_t part) { return earlier[part]; });
  if (node.kind == state || std::ranges::count(parts, nullptr) > 0) return node.state;
  if (node.kind == all) return f.conjunction(parts);
  if (node.kind == any) return std::ranges::count_if(node.parts, is_temporal) == 1 ? f.disjunction(parts) : nullptr;
  if (is_temporal(node.parts[node.kind == release ? 0 : 1])) return nullptr;
  if (node.kind == release) {
    const Program unreleased = f.sequence({f.test(f.negation(parts[0])), f.step()});
    return parts[0] == f.falsity() ? f.always(parts[1]) : f.box(f.star(unreleased), parts[1]);
  }
  const Formula rests = f.atom("rests", claim.rests);
  if (node.kind == next) {
    const Formula stays = f.disjunction({f.atom("halts", claim.halts), rests});
    return f.conjunction({f.box(f.step(), parts[1]), f.implication(stays, parts[1])});
  }
  return f.all_until(claim.rests == bottom ? parts[0] : f.conjunction({parts[0], f.negation(rests)}), parts[1]);
}

}  // namespace

void reduce(const Claim& claim, bool witnessed, Goal& goal) {
  Formulas& formulas = *claim.formulas;
  NormalForm form(formulas);
  const std::size_t root = form.add(claim.formula, true);
  std::vector<Formula> branching;
  while (branching.size() <= root) branching.push_back(on_all_runs(claim, form, branching));
  goal.assumptions = claim.assumptions;
  if (claim.assumptions.empty() && branching[root] != nullptr) {
    goal.formula = formulas.implication(formulas.atom("init", claim.initial), branching[root]);
  } else {
    const bool is_safety = std::ranges::count(form.nodes, NormalForm::Node::Kind::until, &NormalForm::Node::kind) == 0;
    take_product(claim, witnessed && !claim.assumptions.empty(), is_safety ? branching[root] : nullptr, goal);
  }
  goal.formula = formulas.abbreviation(claim.text, goal.formula);
}

}  // namespace warrant::temporal
