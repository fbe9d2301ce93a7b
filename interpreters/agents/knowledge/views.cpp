#include "interpreters/agents/knowledge/views.hpp"

#include "interpreters/agents/narration.hpp"

namespace warrant::agents::interpreter {
namespace {

bool observes(const Agent& agent, const Atom& atom) {
  const auto covers = [&](const Observation& atoms) {
    const auto has = [](const Domain& domain, const Expr& value) { return domain.contains(value); };
    return atoms.predicate == atom.predicate && std::ranges::equal(atoms.domains, atom.arguments, has);
  };
  return agent.observed && std::ranges::any_of(*agent.observed, covers);
}

void add_mind(const Specification& specification, const Mind& mind, const std::string& owner,
              std::vector<std::string>& facts) {
  for (const Aim& goal : mind.goals) facts.push_back(fmt::format("{}goal `{}`", owner, to_string(specification, goal)));
  for (const auto& [thread, intention] : mind.plans) {
    const std::string purpose = intention.goal.empty() ? thread : to_string(specification, intention.goal);
    facts.push_back(
        fmt::format("{}plan `{}`{}{}", owner, to_string(intention.plan), purpose.empty() ? "" : " for ", purpose));
  }
}

}  // namespace

std::vector<std::string> view(const Specification& specification, const Configuration& configuration,
                              std::size_t agent) {
  std::vector<std::string> facts;
  for (const Atom& atom : closure(specification, configuration.beliefs)) {
    const bool own = specification.predicates[atom.predicate].agent == agent;
    if (!own && !observes(specification.agents[agent], atom)) continue;
    const bool derived = own && !configuration.beliefs.contains(atom);
    facts.push_back(fmt::format("`{}`{}", to_string(specification, atom), derived ? " (derived)" : ""));
  }
  add_mind(specification, configuration.minds[agent], "its ", facts);
  return facts;
}

std::vector<std::string> whole_view(const Specification& specification, const Configuration& configuration) {
  std::vector<std::string> facts =
      mapped(configuration.beliefs, [&](const Atom& atom) { return '`' + belief_text(specification, atom) + '`'; });
  for (std::size_t agent = 0; agent < configuration.minds.size(); ++agent)
    add_mind(specification, configuration.minds[agent], prefix(specification, agent, "'s "), facts);
  if (specification.turns) facts.push_back(prefix(specification, configuration.turn, "'s turn"));
  return facts;
}

}  // namespace warrant::agents::interpreter
