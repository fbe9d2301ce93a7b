#include "interpreters/parameters.hpp"

#include "encoders/agents/source/tree.hpp"
#include "interpreters/language.hpp"

namespace warrant {

std::set<std::string> parameter_names(const std::string& path, const std::string& goals_file) {
  agents::source::File file;
  try {
    const SourcePtr source = Source::from_file(path);
    if (family_of(source) != Family::agents) return {};
    agents::source::read_file(source, file);
    if (!goals_file.empty()) agents::source::read_goals(Source::from_file(goals_file), file);
  } catch (const InputError&) {
    return {};
  }
  std::set<std::string> names;
  for (const auto& entry : file.definitions) names.insert(entry.first);
  names.erase("agents");
  return names;
}

}  // namespace warrant
