#include "interpreters/countermodel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "logic/diagnostic.hpp"

namespace warrant {
namespace {

class CountermodelTeller {
 public:
  explicit CountermodelTeller(const Kripke& model) : model_(model) {}

  bool holds(Formula formula, std::size_t world) {
    if (const auto known = values_.find({formula, world}); known != values_.end()) return known->second;
    spend(1);
    const bool value = evaluate(*formula, world);
    return values_[{formula, world}] = value;
  }

  void tell(Formula formula, std::size_t world, std::size_t depth) {
    using enum Term::Kind;
    const Term& term = *formula;
    if (lines.size() > max_lines || (term.kind != atom && term.operands.empty() && depth > 0)) return;
    if (term.kind == negation || term.kind == abbreviation) return tell(term[0], world, depth);
    const bool value = holds(formula, world);
    std::string line = fmt::format("{:{}}{} is {} in w{}", "", 2 * depth, quoted(formula), value, world);
    if (lines.size() == max_lines) return lines.push_back(std::string(2 * depth, ' ') + "...");
    if (term.kind == box || term.kind == diamond) return tell_modality(term, world, depth, line);
    lines.push_back(std::move(line));
    for (std::size_t index = 0; index < term.operands.size() && term.kind != equivalence; ++index) {
      const bool decisive = term.kind == disjunction || (term.kind == implication && index == 1);
      if (holds(term[index], world) == decisive) return tell(term[index], world, depth + 1);
    }
    for (const Formula operand : term.operands) tell(operand, world, depth + 1);
  }

  std::vector<std::string> lines;

 private:
  static constexpr std::size_t max_lines = 16;
  static constexpr std::size_t max_work = 200'000;
  static constexpr std::size_t max_quoted_terms = 40;
  static constexpr std::size_t max_listed = 8;

  // For each world that a program reaches, the worlds after the first on one way there.
  using Ways = std::map<std::size_t, std::vector<std::size_t>>;

  void spend(std::size_t work) {
    work_ += work;
    if (work_ > max_work) throw LimitError("the countermodel is too large to explain");
  }

  static bool fits(const Term* term, std::size_t& room) {
    return room-- > 0 && (term->kind == Term::Kind::abbreviation ||
                          std::ranges::all_of(term->operands, [&](const Term* part) { return fits(part, room); }));
  }

  [[nodiscard]] std::string quoted(Formula formula) const {
    std::size_t room = max_quoted_terms;
    if (fits(formula, room)) return '`' + to_string(formula) + '`';
    return lines.empty() ? "the goal" : "a long part of it";
  }

  void tell_modality(const Term& term, std::size_t world, std::size_t depth, const std::string& line) {
    const Ways ways = run(term[0], {{world, {}}}, false);
    const bool wanted = term.kind == Term::Kind::diamond;
    const auto way =
        std::ranges::find_if(ways, [&](const auto& entry) { return holds(term[1], entry.first) == wanted; });
    if (way != ways.end()) {
      const std::vector<std::size_t>& worlds = way->second;
      if (worlds.empty()) {
        lines.push_back(line + ", with no step");
      } else if (worlds.size() > max_listed) {
        lines.push_back(fmt::format("{}, by {} steps to w{}", line, worlds.size(), way->first));
      } else {
        lines.push_back(fmt::format("{}, by the path w{}, w{}", line, world, fmt::join(worlds, ", w")));
      }
      return tell(term[1], way->first, depth + 1);
    }
    std::string ends;
    for (const auto& entry : ways) ends += fmt::format("{}w{}", ends.empty() ? "" : ", ", entry.first);
    if (ways.size() > max_listed) ends = fmt::format("{} worlds", ways.size());
    lines.push_back(line + (ways.empty() ? ", where the program has no run" : ", where the program leads to " + ends));
    if (ways.size() == 1) tell(term[1], ways.begin()->first, depth + 1);
  }

  bool evaluate(const Term& term, std::size_t world) {
    using enum Term::Kind;
    const auto part = [&](Formula operand) { return holds(operand, world); };
    if (term.kind == atom) return std::ranges::count(model_.worlds[world].atoms, term.name) > 0;
    if (term.kind == negation) return !part(term[0]);
    if (term.kind == conjunction || term.kind == abbreviation) return std::ranges::all_of(term.operands, part);
    if (term.kind == disjunction) return std::ranges::any_of(term.operands, part);
    if (term.kind == implication) return !part(term[0]) || part(term[1]);
    if (term.kind == equivalence) return part(term[0]) == part(term[1]);
    if (term.kind != box && term.kind != diamond) throw LimitError("the formula is not one of plain PDL");
    const auto decides = [&](const auto& entry) { return holds(term[1], entry.first) == (term.kind == diamond); };
    return std::ranges::any_of(run(term[0], {{world, {}}}, false), decides) == (term.kind == diamond);
  }

  Ways step(const std::string& action, const Ways& from, bool backwards) {
    Ways reached;
    const auto follow_edges_of = [&](std::size_t source) {
      spend(1 + model_.worlds[source].successors.size());
      for (const auto& [name, target] : model_.worlds[source].successors) {
        const auto way = from.find(backwards ? target : source);
        if (name != action || way == from.end()) continue;
        spend(way->second.size() / max_listed);
        const auto [entry, fresh] = reached.try_emplace(backwards ? source : target, way->second);
        if (fresh) entry->second.push_back(entry->first);
      }
    };
    if (backwards) {
      for (std::size_t world = 0; world < model_.worlds.size(); ++world) follow_edges_of(world);
    } else {
      for (const auto& entry : from) follow_edges_of(entry.first);
    }
    return reached;
  }

  Ways run(Program program, Ways from, bool backwards) {
    using enum Term::Kind;
    const Term& term = *program;
    spend(1 + from.size());
    if (term.kind == action) return step(term.name, from, backwards);
    if (term.kind == abbreviation || term.kind == converse)
      return run(term[0], std::move(from), backwards != (term.kind == converse));
    if (term.kind == test) {
      std::erase_if(from, [&](const auto& entry) { return !holds(term[0], entry.first); });
    } else if (term.kind == sequence) {
      const std::size_t count = term.operands.size();
      for (std::size_t index = 0; index < count; ++index)
        from = run(term[backwards ? count - 1 - index : index], std::move(from), backwards);
    } else if (term.kind == choice) {
      Ways reached;
      for (const Program option : term.operands) reached.merge(run(option, from, backwards));
      return reached;
    } else {
      for (Ways latest = from; !latest.empty(); from.insert(latest.begin(), latest.end())) {
        latest = run(term[0], latest, backwards);
        std::erase_if(latest, [&](const auto& entry) { return from.contains(entry.first); });
      }
    }
    return from;
  }

  const Kripke& model_;
  std::map<std::pair<Formula, std::size_t>, bool> values_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<std::string> why_false(Formula formula, const Kripke& model) {
  CountermodelTeller teller(model);
  try {
    if (teller.holds(formula, 0)) throw std::logic_error("the interpreter does not confirm this countermodel");
    teller.tell(formula, 0, 0);
  } catch (const LimitError&) {
    return {};
  }
  return std::move(teller.lines);
}

}  // namespace warrant
