#include "prover/pdl/expansion.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warrant::pdl {

using checker::pdl::Variable;

Expansions::Expansions(const Closure& source) : closure(source), table_(source.size()) {
  std::unordered_map<std::string_view, std::uint32_t> actions;
  for (Literal v = 1; v <= closure.size(); ++v) {
    const bool modal = closure[v].kind == Variable::Kind::box;
    const std::uint32_t action = modal ? actions.try_emplace(closure[v].name, actions.size()).first->second : 0;
    expand(v, 2 * action + (closure[v].backward ? 1 : 0));
  }
  find_cycles();
  find_exits();
  order_disjuncts();
  find_needed();
  find_needed_axioms();
  sort_owners();
}

void Expansions::expand(Literal v, std::uint32_t action) {
  using enum Expansion::Kind;
  const Variable& variable = closure[v];
  if (variable.kind == Variable::Kind::atom) return;
  if (variable.kind == Variable::Kind::box) {
    table_[v] = {.kind = box, .body = closure.body(v), .action = action};
    table_[-v] = {.kind = diamond, .body = closure.body(-v), .action = action};
    return;
  }
  const bool guard = variable.kind == Variable::Kind::guard;
  table_[v] = {.kind = guard ? disjunction : conjunction, .parts = variable.operands};
  if (guard) table_[v].parts[0] *= -1;
  table_[-v].kind = guard ? conjunction : disjunction;
  for (const Literal part : table_[v].parts) table_[-v].parts.push_back(-part);
}

// The variables of a star's cycle were made while the star was unfolded, so they lie between it and its `last`.
void Expansions::find_cycles() {
  for (Literal v = 1; v <= closure.size(); ++v) {
    Literal& cycle = table_[-v].cycle;
    if (closure[v].kind == Variable::Kind::star) cycle = v;
    for (const Literal operand : closure[v].operands) {
      const Literal star = operand > 0 && operand < v ? table_[-operand].cycle : 0;
      if (star != 0 && v <= closure[star].last) cycle = star;
    }
  }
}

// A star is simply taken to have a way out, since its part has a later variable, which is not worked out yet.
void Expansions::find_exits() {
  for (Literal v = 1; v <= closure.size(); ++v) {
    Expansion& expansion = table_[-v];
    const auto leaves = [&](Literal part) { return !continues(-v, part) || table_[part].may_leave; };
    if (expansion.cycle == 0 || expansion.kind == Expansion::Kind::diamond) continue;
    expansion.may_leave =
        closure[v].kind == Variable::Kind::star ||
        (expansion.kind == Expansion::Kind::conjunction ? leaves(expansion.parts.back())
                                                        : std::ranges::any_of(expansion.parts, leaves));
  }
}

bool Expansions::continues(Literal literal, Literal part) const {
  return table_[part].cycle == table_[literal].cycle;
}

// Cheap disjuncts come first. The cost of a literal estimates how many new worlds it needs.
void Expansions::order_disjuncts() {
  constexpr double step = 1;
  constexpr double box = 1e-3;        // needs no world, but constrains the successors
  constexpr double true_atom = 1e-6;  // breaks ties in favour of models with few true atoms
  constexpr double infinite = 1e30;
  PerLiteral<double> cost(closure.size());
  const auto estimate = [&](Literal literal) {
    const Expansion& expansion = table_[literal];
    if (expansion.kind == Expansion::Kind::atom) return literal > 0 ? true_atom : 0.0;
    if (expansion.kind == Expansion::Kind::box) return box;
    if (expansion.kind == Expansion::Kind::diamond) return step + cost[expansion.body];
    const bool sum = expansion.kind == Expansion::Kind::conjunction;
    double total = sum ? 0 : infinite;
    for (const Literal part : expansion.parts) {
      if (std::abs(part) < std::abs(literal))
        total = std::min(sum ? total + cost[part] : cost[part], sum ? infinite : total);
    }
    return total;
  };
  for (Literal v = 1; v <= closure.size(); ++v) {
    for (const Literal literal : {v, -v}) cost[literal] = estimate(literal);
  }
  for (Literal literal = -closure.size(); literal <= closure.size(); ++literal) {
    if (table_[literal].kind != Expansion::Kind::disjunction) continue;
    std::ranges::stable_sort(table_[literal].parts, {}, [&](Literal part) { return cost[part]; });
  }
}

void Expansions::find_needed() {
  std::vector<Literal> pending = closure.assumptions();
  pending.push_back(-closure.goal());
  while (!pending.empty()) {
    const Literal literal = pending.back();
    pending.pop_back();
    Expansion& expansion = table_[literal];
    if (std::exchange(expansion.needed, true)) continue;
    pending.insert(pending.end(), expansion.parts.begin(), expansion.parts.end());
    if (expansion.body == 0) continue;
    pending.push_back(expansion.body);
    table_[expansion.body].owners.push_back(literal);
  }
}

// An axiom matters only if a world may have the box that it bans, and be reached by a step against that box.
void Expansions::find_needed_axioms() {
  if (closure.converse_axioms().empty()) return;
  std::set<std::uint32_t> taken;
  for (Literal v = 1; v <= closure.size(); ++v) {
    if (table_[-v].needed && table_[-v].kind == Expansion::Kind::diamond) taken.insert(table_[-v].action);
  }
  for (const Literal whole : closure.converse_axioms()) {
    const Literal back = -closure[whole].operands[1];
    const Axiom axiom{whole, -closure[whole].operands[0], back, closure.body(back)};
    table_[axiom.ban].kind = Expansion::Kind::ban;
    table_[whole].parts = {axiom.box, axiom.body};
    if (!table_[-table_[axiom.ban].parts[0]].needed || !taken.contains(table_[axiom.box].action)) continue;
    for (const Literal literal : {whole, axiom.box, axiom.ban}) table_[literal].needed = true;
    table_[axiom.ban].owners = {axiom.box};
    axioms.push_back(axiom);
  }
}

void Expansions::sort_owners() {
  for (Literal literal = -closure.size(); literal <= closure.size(); ++literal) {
    std::ranges::sort(table_[literal].owners, {},
                      [&](Literal owner) { return std::pair(table_[owner].action, owner); });
  }
}

Literal Expansions::box(std::uint32_t action, Literal body) const {
  const auto owners =
      std::ranges::equal_range(table_[body].owners, action, {}, [&](Literal owner) { return table_[owner].action; });
  return owners.empty() ? 0 : std::max(owners.back(), 0);
}

}  // namespace warrant::pdl
