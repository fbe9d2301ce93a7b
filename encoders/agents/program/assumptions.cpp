// The entries of `Fairness:`.
#include "encoders/agents/program/stages.hpp"

namespace warrant::agents {
namespace {

// Whether a word for many sets of steps is meant so. A program with no events may have an `environment` of its own.
bool is_built_in(const Vocabulary& vocabulary, const Phrase& word) {
  const bool events = word.text == "environment";
  if (!word.parts.empty() || (!events && word.text != "agents" && word.text != "plans")) return false;
  const bool own = vocabulary.labels.contains(word.text);
  const bool void_word = events && vocabulary.file->events.empty();
  if (void_word && !own) refuse(word.span, "the program has no events", "list them under `Environment:`");
  if (!void_word && own)
    refuse(word.span, "`{}` is both built in and a name in the program", "rename the program's", word.text);
  return !own;
}

// The arguments name variables of the rule. Any other of its variables may have no value, and changes no step.
void mark_variables(Rule& rule, const Names& head, const Phrase& call) {
  for (const Phrase& part : call.parts) {
    const auto spelt = [](const Binder& binder) { return is_anonymous(binder.name) ? "" : spelling(binder.name); };
    const auto binder = std::ranges::find(rule.binds, part.span.text(), spelt);
    if (binder == rule.binds.end() || !(binder->domain || head.contains(binder->name)))
      refuse(part.span, "`{}` is no variable that the rule `{}` has in its head, or in both its guard and its plan",
             "name such variables, or none for the rule as a whole", part.span.text(), rule.name);
    rule.fair_for.insert(binder->name);
  }
}

// In `allow(T)`, a rule is fair for each value of its variable `T`.
Activity fair_activity(Vocabulary& vocabulary, Scope& scope, const std::optional<Phrase>& agent, const Phrase& call) {
  const auto label = vocabulary.labels.find(call.text);
  if (call.parts.empty() || label == vocabulary.labels.end() || label->second != "a rule")
    return scope.activity(agent, call);
  Activity activity = scope.activity(agent, {.kind = call.kind, .text = call.text, .span = call.span});
  for (Agent& owner : vocabulary.specification.agents) {
    if (Binding any; activity.agent && !match(*activity.agent, *owner.name, any)) continue;
    for (PlanningRule& rule : owner.planning_rules) {
      Names head;
      for (const Literal& literal : rule.goal) collect_variables(literal.atom.arguments, head);
      if (rule.name == call.text) mark_variables(rule, head, call);
    }
    for (RevisionRule& rule : owner.revision_rules) {
      if (rule.name == call.text) mark_variables(rule, variables_of(rule.head), call);
    }
  }
  activity.arguments = scope.terms(call);
  return activity;
}

}  // namespace

void add_fairness(Vocabulary& vocabulary, const source::Fairness& written) {
  Scope scope(vocabulary, {});
  const std::optional<Phrase>& agent = written.activity.agent;
  const Phrase& call = written.activity.phrases[0];
  const bool built_in = !agent && is_built_in(vocabulary, call);
  Assumption& assumption =
      vocabulary.specification.fairness.emplace_back(Assumption{.strong = written.strong, .span = written.span});
  assumption.each_plan = built_in && call.text == "plans";
  assumption.only_events = built_in && call.text == "environment";
  if (!assumption.only_events)
    assumption.activity = built_in ? Activity{Expr::variable("A")} : fair_activity(vocabulary, scope, agent, call);
  for (const Phrase& literal : written.outcome) {
    const bool positive = literal.kind != Phrase::Kind::negation;
    const Phrase& atom = positive ? literal : literal.parts[0];
    assumption.outcome.emplace_back(Expr{Expr::Kind::symbol, atom.text, scope.terms(atom)}, positive);
  }
  const auto text_of = [](const auto& literal) { return (literal.second ? "" : "-") + to_string(literal.first); };
  // The indices that a family's name leaves out are variables of the encoder's, and not of the user's.
  Activity shown = assumption.activity;
  if (shown.agent && !agent) shown.agent->arguments.resize(call.parts.size());
  assumption.text = (written.strong ? "strong " : "weak ") + (built_in ? call.text : to_string(shown));
  if (!written.outcome.empty()) assumption.text += " -> {" + joined(assumption.outcome, ", ", text_of) + '}';
}

}  // namespace warrant::agents
