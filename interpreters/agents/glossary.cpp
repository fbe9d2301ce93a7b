// An invariant of a program speaks of agents at positions.
#include "interpreters/invariants/glossary.hpp"

#include "interpreters/agents/interpreted.hpp"
#include "interpreters/agents/positions.hpp"

namespace warrant::agents {

invariants::Glossary InterpretedProgram::glossary(const Goal& goal) const {
  using invariants::with_constants;
  invariants::Glossary glossary(*goal.system);
  const Encoding& encoding = encoding_of(goal);
  // In `B(car, fast)`, neither word is a value.
  const auto name_atom = [&](Var var) {
    glossary.variables[var].name = with_constants(goal.system->variables()[var].name, 2);
  };
  for (const auto& [atom, var] : encoding.beliefs.variables) name_atom(var);
  for (const auto& goals : encoding.goals) {
    for (const auto& [aim, var] : goals) name_atom(var);
  }
  for (const Thread& thread : encoding.threads) {
    const Agent& agent = specification().agents[thread.agent];
    const std::string who =
        (agent.name ? thread.owner : "the agent") + (thread.key.empty() ? "" : " for " + thread.key);
    glossary.variables[thread.plan] = {invariants::Gloss::Kind::position, with_constants(who, 1),
                                       mapped(position_names(agent, thread.graph),
                                              [](const std::string& name) { return invariants::Wording{{name}}; }),
                                       agent.name ? agent.name->name : "", position_steps(agent, thread.graph)};
  }
  return glossary;
}

}  // namespace warrant::agents
