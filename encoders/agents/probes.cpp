// Side questions that catch a true verdict on the wrong statement. Each is a goal in the syntax of properties.
#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/agent_model.hpp"

namespace warrant::agents {
namespace {

bool is_word(const Expression& expression, std::string_view word) {
  return expression.kind == Expression::Kind::atom && expression.name == word;
}

std::string quoted_briefly(const Expression& formula) {
  const std::string_view text = formula.span.text();
  return text.size() > 60 || text.find('\n') != std::string_view::npos ? fmt::format("on line {}", formula.span.line())
                                                                       : fmt::format("`{}`", text);
}

// Questions about a goal that is proved.
class Scrutiny {
 public:
  explicit Scrutiny(std::string goal) : goal_(std::move(goal)) {}

  std::vector<Probe> probes;

  // The goal implies `before` + claim + `after`.
  void examine(const Expression& claim, const std::string& before, const std::string& after) {
    const auto descend = [&](const std::string& opening) {
      examine(claim.operands.back(), before + opening + '(', after + ')');
    };
    if (before.size() > max_context) return;
    if (claim.kind == Expression::Kind::conjunction) {
      for (const Expression& part : claim.operands) examine(part, before, after);
    } else if (claim.kind == Expression::Kind::implication) {
      const Expression& antecedent = claim.operands[0];
      if (!is_word(antecedent, "init")) {
        ask(fmt::format("{}~({}){}", before, antecedent.span.text(), after), Verdict::proved,
            fmt::format("it holds vacuously: no state that it speaks of satisfies the antecedent {}",
                        quoted_briefly(antecedent)));
      }
      descend(fmt::format("({}) -> ", antecedent.span.text()));
    } else if (is_word(claim, "always")) {
      descend("always ");
    } else if (is_word(claim, "forall")) {
      const std::vector<Phrase>& phrases = std::any_cast<const source::Leaf&>(claim.detail).phrases;
      std::string opening;
      for (std::size_t i = 0; i < phrases.size(); i += 2)
        opening += fmt::format("forall {} in {}: ", phrases[i].text, phrases[i + 1].span.text());
      descend(opening);
    } else if (claim.kind == Expression::Kind::box || claim.kind == Expression::Kind::diamond_and_box) {
      const Expression& program = claim.operands[0];
      const Expression& body = claim.operands[1];
      if (body.kind == Expression::Kind::disjunction && body.operands.empty()) return;
      if (claim.kind == Expression::Kind::box) {
        ask(fmt::format("{}[{}]false{}", before, program.span.text(), after), Verdict::proved,
            fmt::format("it holds vacuously: no state that it speaks of has a path of the program {}",
                        quoted_briefly(program)));
      }
      if (program.kind == Expression::Kind::action && program.span.text() == "run") {
        ask(fmt::format("{}always ({}){}", before, body.span.text(), after), Verdict::refuted,
            "`[run]` sees only the ends of plans; with `always`, which sees every step, this goal is refuted");
      }
      descend(fmt::format("[{}]", program.span.text()));
    }
  }

  void examine_goals(const Expression& formula) {
    if (is_word(formula, "forall") || is_word(formula, "exists")) return;
    if (is_word(formula, "G")) {
      ask(fmt::format("init -> always ~{}", formula.span.text()), Verdict::proved,
          fmt::format("{} is false in every reachable state", quoted_briefly(formula)));
    }
    for (const Expression& operand : formula.operands) examine_goals(operand);
  }

 private:
  static constexpr std::size_t max_context = 10'000;

  void ask(std::string query, Verdict when, std::string note) {
    if (asked_.insert(query).second) probes.push_back({{goal_ + ".note", std::move(query)}, when, std::move(note)});
  }

  std::string goal_;
  Names asked_;
};

}  // namespace

std::vector<Probe> AgentModel::probes(const Goal& goal, Verdict verdict) const {
  const auto found = properties_.find(goal.ref.name);
  if (found == properties_.end() || !goal.span.source) return {};
  const Expression& formula = found->second->formula;
  const bool from_init = starts_from_init(formula);
  if (verdict == Verdict::refuted && !from_init) {
    return {{{goal.ref.name + ".reachable", fmt::format("init -> always ({})", formula.span.text())},
             Verdict::proved,
             "it fails only in states that are unreachable from `init`; to leave those out, start the goal with `init "
             "->`"}};
  }
  if (verdict != Verdict::proved) return {};
  Scrutiny scrutiny(goal.ref.name);
  scrutiny.examine(formula, from_init ? "init -> " : "", "");
  if (from_init) scrutiny.examine_goals(formula);
  return std::move(scrutiny.probes);
}

std::vector<Probe> AgentModel::file_probes() const {
  std::vector<Probe> probes{
      {{"never_stuck", "init -> always (halted -> ~blocked)"},
       Verdict::refuted,
       "the program can halt with a blocked plan; the goal `init -> always (halted -> ~blocked)` shows how"}};
  // A rule of a family is one rule of the source.
  std::map<std::pair<std::size_t, std::string>, std::pair<const Rule*, std::string>> rules;
  for (std::size_t agent = 0; agent < specification().agents.size(); ++agent) {
    const auto add = [&](const Rule& rule) {
      auto& [first, labels] = rules[{rule.span.begin, rule.span.source->path()}];
      first = &rule;
      labels += (labels.empty() ? "" : " + ") + prefix(specification(), agent, ".") + rule.name;
    };
    std::ranges::for_each(specification().agents[agent].planning_rules, add);
    std::ranges::for_each(specification().agents[agent].revision_rules, add);
  }
  for (const auto& [place, entry] : rules) {
    const auto& [rule, labels] = entry;
    if (labels == "run" || labels == step_label) continue;
    probes.push_back({{rule->name + ".fires", fmt::format("init -> always [{}]false", labels)},
                      Verdict::proved,
                      fmt::format("the rule {} (line {}) never fires", rule->name, rule->span.line())});
  }
  return probes;
}

}  // namespace warrant::agents
