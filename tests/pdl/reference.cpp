#include "tests/pdl/reference.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace warrant::testing {
namespace {

using enum Term::Kind;

struct Frame {
  States all;
  std::function<States(Formula)> holds;
  std::function<States(const std::string&, bool backward, const States&)> before_action;

  [[nodiscard]] States before(Program program, States target, bool backward = false) const {
    if (program->kind == converse) return before((*program)[0], target, !backward);
    if (program->kind == action) return before_action(program->name, backward, target);
    if (program->kind == test) return holds((*program)[0]) & target;
    if (program->kind == sequence) {
      std::vector<Program> parts = program->operands;
      if (!backward) std::ranges::reverse(parts);
      for (const Program part : parts) target = before(part, target, backward);
      return target;
    }
    States result;
    if (program->kind == choice) {
      for (const Program operand : program->operands) result |= before(operand, target, backward);
      return result;
    }
    while (result != target) {
      result = target;
      target |= before((*program)[0], target, backward);
    }
    return result;
  }

  [[nodiscard]] States connective(const Term& f) const {
    if (f.kind == negation) return all & ~holds(f[0]);
    if (f.kind == implication) return all & (~holds(f[0]) | holds(f[1]));
    if (f.kind == equivalence) return all & ~(holds(f[0]) ^ holds(f[1]));
    States result = f.kind == conjunction ? all : States();
    for (const Formula operand : f.operands)
      result = f.kind == conjunction ? result & holds(operand) : result | holds(operand);
    return result;
  }
};

Frame frame_of(const Kripke& model) {
  const auto before_action = [&](const std::string& name, bool backward, const States& target) {
    States result;
    for (std::size_t world = 0; world < model.worlds.size(); ++world) {
      for (const auto& [label, to] : model.worlds[world].successors) {
        if (label == name && target[backward ? world : to]) result.set(backward ? to : world);
      }
    }
    return result;
  };
  return {~States() >> (States().size() - model.worlds.size()), [&](Formula f) { return truth_set(model, f); },
          before_action};
}

// A state is an assignment to the atoms and to the diamonds of actions, their converses and stars: the elements.
class Elimination {
 public:
  explicit Elimination(Formulas& formulas) : formulas_(formulas) {}

  std::optional<bool> valid(const std::vector<Formula>& assumptions, Formula goal) {
    States alive = ~States();
    for (const Formula assumption : assumptions) alive &= members(assumption);
    const States goal_states = members(goal);
    // The list grows on the way.
    for (std::size_t i = 0; i < elements_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const Term& f = *elements_[i];
      if (f.kind != diamond) continue;
      members(f[1]);
      if (f[0]->kind == star) alive &= ~(members(&f) ^ (members(f[1]) | members(formulas_.diamond((*f[0])[0], &f))));
    }
    if (elements_.size() > most_elements) return std::nullopt;

    const auto before_action = [&](const std::string& name, bool backward, const States& target) {
      const std::vector<States>& allowed = successors(formulas_.action(name), backward);
      States result;
      for (std::size_t state = 0; state < result.size(); ++state)
        result[state] = alive[state] && (allowed[state] & target).any();
      return result;
    };
    const Frame frame{~States(), [&](Formula f) { return members(f); }, before_action};
    for (States earlier; earlier != alive;) {
      earlier = alive;
      for (const Formula f : elements_) {
        if (f->kind == diamond) alive &= ~members(f) | frame.before((*f)[0], members((*f)[1]) & alive);
      }
    }
    return (alive & ~goal_states).none();
  }

 private:
  static constexpr std::size_t most_elements = 8;

  const std::vector<States>& successors(Program step, bool backward) {
    const Program along = backward ? formulas_.converse(step) : step;
    const Program against = backward ? step : formulas_.converse(step);
    const auto [entry, added] = successors_.try_emplace(along, States().size(), ~States());
    for (const Formula f : elements_) {
      if (!added || f->kind != diamond || ((*f)[0] != along && (*f)[0] != against)) continue;
      const States has = members(f);
      const States body = members((*f)[1]);
      for (std::size_t state = 0; state < has.size(); ++state) {
        if ((*f)[0] == along && !has[state]) entry->second[state] &= ~body;
        if ((*f)[0] == against && body[state]) entry->second[state] &= has;
      }
    }
    return entry->second;
  }

  States members(Formula f) {
    if (!members_.contains(f)) members_[f] = new_members(*f);
    return members_[f];
  }

  // The converse of a program that is no action, one level further in.
  Program turned(const Term& program) {
    if (program.kind == converse) return program[0];
    if (program.kind == test) return &program;
    std::vector<Program> parts(program.operands.rbegin(), program.operands.rend());
    for (Program& part : parts) part = formulas_.converse(part);
    return formulas_.compose(program.kind, parts);
  }

  States new_members(const Term& f) {
    if (f.kind == box) return ~members(formulas_.diamond(f[0], formulas_.negation(f[1])));
    if (f.kind != diamond && f.kind != atom)
      return Frame{~States(), [&](Formula g) { return members(g); }}.connective(f);
    if (f.kind == diamond && f[0]->kind == converse && (*f[0])[0]->kind != action)
      return members(formulas_.diamond(turned(*(*f[0])[0]), f[1]));
    States result;
    if (f.kind == atom || f[0]->kind == action || f[0]->kind == converse || f[0]->kind == star) {
      for (std::size_t state = 0; state < result.size() && elements_.size() < most_elements; ++state) {
        result[state] = (state >> elements_.size()) % 2 == 1;
      }
      elements_.push_back(&f);
      return result;
    }
    const std::vector<Program>& parts = f[0]->operands;
    if (f[0]->kind == test) return members(parts[0]) & members(f[1]);
    if (f[0]->kind == choice) {
      for (const Program part : parts) result |= members(formulas_.diamond(part, f[1]));
      return result;
    }
    Formula rest = f[1];
    for (std::size_t i = parts.size(); i-- > 0;) rest = formulas_.diamond(parts[i], rest);
    return members(rest);
  }

  Formulas& formulas_;
  std::vector<Formula> elements_;
  std::map<Formula, States> members_;
  std::map<Program, std::vector<States>> successors_;
};

}  // namespace

States truth_set(const Kripke& model, Formula formula) {
  const Term& f = *formula;
  const Frame frame = frame_of(model);
  if (f.kind == diamond) return frame.before(f[0], truth_set(model, f[1]));
  if (f.kind == box) return frame.all & ~frame.before(f[0], frame.all & ~truth_set(model, f[1]));
  if (f.kind != atom) return frame.connective(f);
  States result;
  for (std::size_t world = 0; world < model.worlds.size(); ++world)
    result[world] = std::ranges::count(model.worlds[world].atoms, f.name) > 0;
  return result;
}

std::optional<bool> valid_by_elimination(Formulas& formulas, const std::vector<Formula>& assumptions, Formula goal) {
  return Elimination(formulas).valid(assumptions, goal);
}

Formula RandomPdl::formula(int depth) {
  if (depth <= 0) {
    if (below(20) == 0) return below(2) == 0 ? formulas->truth() : formulas->falsity();
    const Formula name = formulas->atom(below(3) == 0 ? "q" : "p");
    return below(2) == 0 ? name : formulas->negation(name);
  }
  const std::size_t kind = below(11);
  const Formula first = formula(depth - 1 - static_cast<int>(below(2)));
  if (kind < 3) return formulas->box(program(depth), first);
  if (kind < 6) return formulas->diamond(program(depth), first);
  if (kind == 6) return formulas->negation(first);
  const Formula second = formula(depth - 1);
  if (kind < 9) return kind == 7 ? formulas->conjunction({first, second}) : formulas->disjunction({first, second});
  return kind == 9 ? formulas->implication(first, second) : formulas->equivalence(first, second);
}

Program RandomPdl::program(int depth) {
  const Program result = plain_program(depth);
  return with_converse_ && below(3) == 0 ? formulas->converse(result) : result;
}

Program RandomPdl::plain_program(int depth) {
  const std::size_t kind = below(depth <= 0 ? 3 : 10);
  if (kind < 2) return formulas->action(below(4) == 0 ? "b" : "a");
  if (kind == 2) return formulas->test(formula(depth - 1));
  if (kind < 6) return formulas->star(program(depth - 1));
  std::vector<Program> parts(below(10) == 0 ? 3 * below(2) : 2);
  std::ranges::generate(parts, [&] { return program(depth - 1); });
  return kind < 8 ? formulas->sequence(parts) : formulas->choice(parts);
}

Kripke RandomPdl::model() {
  Kripke result;
  result.worlds.resize(1 + below(5));
  for (Kripke::World& world : result.worlds) {
    for (const char* name : {"p", "q"}) {
      if (below(2) == 0) world.atoms.emplace_back(name);
    }
    for (const char* name : {"a", "a", "b"}) {
      if (below(3) != 0) world.successors.emplace_back(name, below(result.worlds.size()));
    }
  }
  return result;
}

Goal RandomPdl::goal(int depth) {
  Goal result{.formulas = formulas};
  if (below(3) == 0) result.assumptions.push_back(formula(depth));
  const Formula end = formula(depth - 2);
  if (with_converse_ && below(2) == 0) {
    const Program there = program(depth - 1);
    const Program back = formulas->converse(below(3) == 0 ? there : program(depth - 1));
    const Formula returns = formulas->box(there, formulas->diamond(back, end));
    result.formula = formulas->implication(below(3) == 0 ? formula(depth - 1) : end, returns);
    return result;
  }
  const Program loop = formulas->star(program(depth - 1));
  const Formula conclusion = formulas->box(program(depth), end);
  const Formula premise =
      below(2) == 0 ? formulas->box(loop, end) : formulas->conjunction({end, formulas->box(loop, formula(depth - 1))});
  result.formula = below(4) == 0 ? formula(depth + 1) : formulas->implication(premise, conclusion);
  return result;
}

}  // namespace warrant::testing
