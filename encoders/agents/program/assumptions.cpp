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
    assumption.activity = built_in ? Activity{Expr::variable("A")} : scope.activity(agent, call);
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
