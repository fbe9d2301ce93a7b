#include "encoders/language.hpp"

#include "encoders/agents/agent_model.hpp"

namespace warrant::agents {

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& settings) -> std::unique_ptr<Model> {
    return std::make_unique<AgentModel>(source, settings);
  };
  return {{".3apl", "3APL agent program", read, true}};
}

}  // namespace warrant::agents
