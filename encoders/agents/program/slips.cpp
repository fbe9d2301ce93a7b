// Names need no declaration, so a misspelt one is a new name, which can never match.
#include <boost/algorithm/string/case_conv.hpp>

#include "encoders/agents/program/scope.hpp"
#include "encoders/syntax/spelling.hpp"

namespace warrant::agents {
namespace {

// Each is compared with every name of the program.
constexpr std::size_t max_suspects = 100;

std::string near_name(const std::string& name, const auto& table) {
  for (const auto& [other, entry] : table) {
    if (other != name && name.size() > 1 && syntax::is_near(name, other)) return other;
  }
  return {};
}

void check_action(const Action& action, const Specification& specification) {
  const auto is_defined = [](const Action& other) { return !other.clauses.empty() || other.revised; };
  if (is_defined(action)) return;
  std::vector<std::string> known;
  std::string hint;
  for (const Action& other : specification.actions) {
    if (action.declared && other.name == action.name && is_defined(other) && hint.empty())
      hint = "only some agents have it, so declare it inside those";
    if (other.agent != action.agent || !is_defined(other)) continue;
    known.push_back(other.name);
    if (other.name == action.name)
      hint = fmt::format("on line {} it has {} arguments", other.span.line(), other.domains.size());
  }
  refuse(action.span, "`{0}` is no belief update, and starts no PR-rule's head", "{1}", action.name,
         hint.empty() ? suggestion(action.name, known) : hint);
}

// A predicate that nothing makes true is false for ever, which is seldom what its author took it for.
void check_predicate(const Predicate& predicate, const Vocabulary& vocabulary, Findings& doubts) {
  const auto& [name, agent, domains, declared, span, send] = static_cast<const Symbol&>(predicate);
  if (predicate.given) return;
  if (is_mailbox(name, domains.size()))
    return doubts.warn(
        span, fmt::format("no `Send` gives `{}` with {} arguments", name, domains.size()),
        "`Send(to, a, b)` gives its sender `sent(to, a, b)`, and another agent of the file `received(from, a, b)`");
  if (declared || predicate.dynamic) return;
  if (predicate.called)
    refuse(span, "nothing defines `{}`, and it is no built-in that Warrant has",
           "give it facts or rules; if it is a belief that is never held, write `:- dynamic {}.`", predicate.title());
  if (predicate.wanted) return;
  if (!domains.empty())
    refuse(span, "`{0}` is no built-in that Warrant has, and no fact, rule or outcome gives it as a belief",
           "{1}; if it is a belief that is never held, list it under `Predicates:`", name,
           suggestion(name, names_in(vocabulary.mentions), "for one of Prolog's, write `X in 1..5` or a comparison"));
  if (agent || vocabulary.labels.contains(name))
    doubts.warn(
        span, fmt::format("no fact, rule or outcome makes this `{}` true", name),
        "it is not built in, and an agent's beliefs are its own; if it is meant so, list it under `Predicates:`");
}

void check_spelling(const Vocabulary& vocabulary, Findings& doubts) {
  const auto suggest = [&](const Span& span, const std::string& remark, const std::string& meant) {
    if (!meant.empty()) doubts.warn(span, remark, fmt::format("did you mean `{}`?", meant));
  };
  for (std::size_t suspects = 0; const auto& [name, mention] : vocabulary.mentions) {
    if (mention.repeated || name == "sent" || name == "received") continue;
    if (name == "any_of") doubts.warn(mention.first, "this `any_of` is a name like any other", "write `any_of {p, q}`");
    if (vocabulary.definitions.contains(name)) {
      if (mention.asked)
        doubts.warn(mention.first,
                    fmt::format("`{}` is not the domain here, but a name that occurs nowhere else", name),
                    fmt::format("for a member, write a variable `X` and ask for `X in {}`", name));
      continue;
    }
    std::string meant = near_name(name, vocabulary.definitions);
    if (meant.empty() && mention.asked && ++suspects <= max_suspects) meant = near_name(name, vocabulary.mentions);
    suggest(mention.first, fmt::format("`{}` occurs nowhere else in the program", name), meant);
  }
  for (std::size_t suspects = 0; const auto& [name, mention] : vocabulary.variables) {
    if (mention.repeated || name.starts_with('_') || ++suspects > max_suspects) continue;
    const std::string constant = boost::to_lower_copy(name);
    suggest(mention.first, fmt::format("`{}` is a variable that occurs only once here, so it takes any value", name),
            vocabulary.constants.contains(constant) ? constant : near_name(name, vocabulary.variables));
  }
}

}  // namespace

std::vector<Diagnostic> likely_slips(const Vocabulary& vocabulary) {
  const Specification& specification = vocabulary.specification;
  Findings errors;
  Findings doubts;
  errors.each(specification.actions, [&](const Action& action) { check_action(action, specification); });
  check_spelling(vocabulary, doubts);
  errors.each(std::views::values(vocabulary.predicates),
              [&](std::size_t index) { check_predicate(specification.predicates[index], vocabulary, doubts); });
  errors.throw_if_failed();
  return doubts.warnings();
}

}  // namespace warrant::agents
