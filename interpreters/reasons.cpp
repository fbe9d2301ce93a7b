#include "interpreters/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

namespace warrant {
namespace {

constexpr std::size_t most_atoms_quoted = 8;
constexpr std::size_t most_fact_lines = 30;

bool is_goal_leaf(Formula formula) {
  using enum Term::Kind;
  return formula->kind == atom || formula->kind == box || formula->kind == diamond || formula->kind == until;
}

void collect_leaves(const Reason& reason, std::set<Formula>& seen, std::vector<Reason>& leaves) {
  if (is_goal_leaf(reason.formula) && seen.insert(reason.formula).second) leaves.push_back(reason);
  for (const Reason& part : reason.parts) collect_leaves(part, seen, leaves);
}

std::string_view truth_word(bool holds) {
  return holds ? "true" : "false";
}

std::string unbracketed(const std::string& name) {
  return name.substr(1, name.size() - 2);
}

// Whether the atom's name is in brackets, inside which is only a call or more brackets.
bool has_spare_brackets(const std::string& name) {
  int depth = 0;
  return name.starts_with('(') && std::ranges::none_of(name, [&](char letter) {
           depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
           return letter == ' ' && depth < 2;
         });
}

// `possibly ~f`, as a language may write the opposite of `always f`.
bool denies_a_box(Formula formula) {
  return formula->kind == Term::Kind::diamond && (*formula)[1]->kind == Term::Kind::negation;
}

class ReasonTeller {
 public:
  ReasonTeller(const Trace& trace, const Atoms& atoms, Story& story) : trace_(trace), atoms_(atoms), story_(story) {}

  void tell() {
    if (const std::optional<Reason>& branch = trace_.branch) {
      const bool turned = denies_a_box(branch->formula) && trace_.stages.front().reason.holds != branch->holds;
      story_.title = fmt::format("{} is {}", quoted(turned ? box_of(branch->formula) : branch->formula),
                                 truth_word(branch->holds != turned));
    }
    for (const Stage& stage : trace_.stages) stage.awaited_since ? tell_wait(stage) : tell_instance(stage);
  }

 private:
  [[nodiscard]] bool is_added(const Term* term) const {
    if (term->kind == Term::Kind::negation || term->kind == Term::Kind::test) return is_added((*term)[0]);
    return term->kind == Term::Kind::atom && atoms_.is_added(term);
  }

  Formula box_of(Formula diamond) { return scratch_.box((*diamond)[0], (*(*diamond)[1])[0]); }

  void collect_values(const Term* term, std::set<const Term*>& seen, std::vector<std::string>& values) const {
    if (seen.size() > most_fact_lines || !seen.insert(term).second) return;
    for (const Term* operand : term->operands) collect_values(operand, seen, values);
    if (term->kind != Term::Kind::atom) return;
    for (std::string& value : atoms_.values(term)) {
      if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
    }
  }

  // The formula with just the conjuncts that fail and the disjuncts that hold, and without a leading `init ->`.
  Formula instance(const Reason& reason, bool outermost) {
    using enum Term::Kind;
    const Term& term = *reason.formula;
    if (reason.parts.empty() || term.kind == equivalence) return &term;
    if (term.kind == implication) {
      if (reason.parts.size() == 1) return &term;
      const bool from_init = outermost && term[0]->kind == atom && term[0]->name == "init";
      const Formula consequent = instance(reason.parts[1], from_init);
      return from_init ? consequent : scratch_.implication(instance(reason.parts[0], false), consequent);
    }
    std::vector<Formula> parts;
    for (const Reason& part : reason.parts) {
      if (is_added(part.formula) && reason.parts.size() > 1) continue;
      parts.push_back(instance(part, outermost && term.kind != negation));
    }
    // The name of the whole goal would hide its modality from the stages that follow.
    const bool unfolds = term.kind == abbreviation && outermost && parts[0]->modal && !means_halted(parts[0]);
    if (parts == term.operands && !unfolds) return &term;
    return term.kind == abbreviation ? parts[0] : scratch_.compose(term.kind, std::move(parts));
  }

  // Without what the encoder added, and with `...` once `room` atoms are used up.
  const Term* written(const Term* term, std::size_t& room) {
    using enum Term::Kind;
    if (term->operands.empty() || term->kind == abbreviation) {
      room -= room > 0 && term->kind != action ? 1 : 0;
      return term->kind == atom && has_spare_brackets(term->name) ? scratch_.atom(unbracketed(term->name)) : term;
    }
    if (term->kind == negation && denies_a_box((*term)[0])) return written(box_of((*term)[0]), room);
    const bool list = term->kind == conjunction || term->kind == disjunction || term->kind == choice;
    std::vector<const Term*> parts;
    for (const Term* operand : term->operands) {
      if (list && is_added(operand)) continue;
      if (list && room == 0) {
        parts.push_back(scratch_.atom("..."));
        break;
      }
      // What an until's first operand has beside `true`.
      parts.push_back(term->kind == until && parts.empty() && is_added(operand) ? scratch_.truth()
                                                                                : written(operand, room));
    }
    return scratch_.compose(term->kind, std::move(parts));
  }

  std::string quoted(const Term* term) {
    std::size_t room = most_atoms_quoted;
    const std::string text = to_string(written(term, room));
    const bool bracketed = term->kind == Term::Kind::atom && term->name.starts_with('(');
    return '`' + (bracketed ? unbracketed(term->name) : text) + '`';
  }

  [[nodiscard]] std::string moment(std::size_t after) const {
    if (after == trace_.moves.size()) return after == 0 ? "at the start" : "at the end";
    return after == 0 ? "at the start" : fmt::format("after step {}", after);
  }

  // Why a modality that speaks of every path has its value.
  std::string of_every_run(const Reason& leaf) {
    const Term& term = *leaf.formula;
    if (term.kind == Term::Kind::until) return fmt::format("every run from there comes to {}", quoted(term[1]));
    const bool any_run = term[0]->kind == Term::Kind::star && (*term[0])[0]->name == step_label;
    const std::string run = any_run ? "run from there" : fmt::format("run of {} from there", quoted(term[0]));
    if (term[1]->kind != Term::Kind::atom && term[1]->operands.empty()) return "there is no " + run;
    return fmt::format("no {} comes to a state where {} is {}", run, quoted(term[1]), truth_word(!leaf.holds));
  }

  std::vector<std::string> facts(const Stage& stage) {
    std::vector<std::string> lines;
    std::size_t untold = 0;
    for (const Reason& leaf : leaves_of(stage.reason)) {
      const Term& term = *leaf.formula;
      if (is_added(&term) || means_halted(&term)) continue;
      if (term.kind != Term::Kind::atom && leaf.holds == (term.kind == Term::Kind::diamond)) continue;
      if (lines.size() >= most_fact_lines) {
        ++untold;
      } else if (term.kind == Term::Kind::atom) {
        std::ranges::move(atoms_.facts(stage, leaf), std::back_inserter(lines));
      } else {
        std::set<const Term*> seen;
        std::vector<std::string> values;
        if (atoms_.values) collect_values(&term, seen, values);
        lines.push_back(
            fmt::format("{}{}{}", of_every_run(leaf), values.empty() ? "" : ", for ", fmt::join(values, ", ")));
      }
    }
    if (untold > 0) lines.push_back(fmt::format("and {} more", untold));
    if (stage.paths_left_out > 0) lines.push_back(fmt::format("paths that are not shown: {}", stage.paths_left_out));
    return lines;
  }

  void say(const std::string& headline, const std::vector<std::string>& lines) {
    story_.ending.push_back(headline + (lines.empty() ? "" : ":"));
    for (const std::string& line : lines) story_.ending.push_back("  " + line);
  }

  void tell_instance(const Stage& stage) {
    const bool first = &stage == trace_.stages.data();
    Formula shown = instance(stage.reason, first);
    bool holds = stage.reason.holds;
    if (holds && shown->kind == Term::Kind::negation) std::tie(shown, holds) = std::pair((*shown)[0], false);
    const std::vector<Reason> leaves = leaves_of(stage.reason);
    if (std::ranges::all_of(leaves, [&](const Reason& leaf) { return is_added(leaf.formula); })) return;
    const std::string claim = fmt::format("{} is {}", quoted(shown), truth_word(holds));
    const auto step = std::ranges::find(story_.steps, stage.after, &Story::Step::number);
    if (step != story_.steps.end() && stage.after < trace_.moves.size()) step->remark = "here " + claim;
    std::vector<std::string> lines = facts(stage);
    std::erase(lines, claim);
    // Of a modality alone, the next stage says more.
    Formula bare = shown;
    while (bare->kind == Term::Kind::abbreviation || bare->kind == Term::Kind::negation) bare = (*bare)[0];
    if (lines.empty() && bare == stage.followed && !only_leads_somewhere(stage)) return;
    say(stage.after == trace_.moves.size() ? claim : claim + ' ' + moment(stage.after), lines);
  }

  // Whether the modality that is followed from here has only a constant to judge, as `~halted` has.
  [[nodiscard]] static bool only_leads_somewhere(const Stage& stage) {
    const Formula body = (*stage.followed)[1];
    return stage.followed->kind != Term::Kind::until && body->kind != Term::Kind::atom && body->operands.empty();
  }

  void tell_wait(const Stage& stage) {
    const auto is_written = [&](const Reason& leaf) { return !is_added(leaf.formula); };
    const bool cut_short =
        &stage != &trace_.stages.back() && std::ranges::any_of(leaves_of((&stage)[1].reason), is_written);
    const std::string awaited = quoted(stage.reason.formula);
    const std::string failing = quoted(instance(stage.reason, false));
    std::string headline = fmt::format("{} {}", awaited, cut_short ? "has not held" : "never holds");
    if (*stage.awaited_since > 0) headline += fmt::format(" from step {} on", *stage.awaited_since);
    const std::vector<std::string> lines = facts(stage);
    if (!lines.empty() || failing != awaited) headline += "; " + moment(stage.after);
    if (failing != awaited) headline += fmt::format(", {} is false", failing);
    say(headline, lines);
  }

  const Trace& trace_;
  const Atoms& atoms_;
  Story& story_;
  Formulas scratch_;
};

}  // namespace

std::vector<Reason> leaves_of(const Reason& reason) {
  std::set<Formula> seen;
  std::vector<Reason> leaves;
  collect_leaves(reason, seen, leaves);
  return leaves;
}

bool means_halted(Formula formula) {
  const Term& term = *formula;
  return term.kind == Term::Kind::box && term[0]->kind == Term::Kind::action && term[0]->name == step_label &&
         term[1]->kind == Term::Kind::disjunction && term[1]->operands.empty();
}

std::string since(const Story& story, std::size_t after, const std::string& change) {
  for (const Story::Step& step : std::views::reverse(story.steps)) {
    if (step.number > after) continue;
    if (step.number != after--) break;
    if (std::ranges::count(step.changes, change) > 0) return fmt::format(" (since step {})", step.number);
  }
  return {};
}

void tell_reasons(const Trace& trace, const Atoms& atoms, Story& story) {
  ReasonTeller(trace, atoms, story).tell();
}

}  // namespace warrant
