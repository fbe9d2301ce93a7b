#include "interpreters/interpreted_model.hpp"

#include "interpreters/invariants/glossary.hpp"
#include "logic/mapped.hpp"

namespace warrant {

Story InterpretedModel::tell(const Goal& goal, const Trace& /*trace*/) const {
  throw std::logic_error(goal.ref.name + " is in a language that has no traces");
}

std::vector<Story> InterpretedModel::tell_all(const Goal& goal, std::span<const Trace> paths) const {
  return mapped(paths, [&](const Trace& path) { return tell(goal, path); });
}

invariants::Glossary InterpretedModel::glossary(const Goal& goal) const {
  return invariants::Glossary(*goal.system);
}

std::vector<Probe> InterpretedModel::probes(const Goal& /*goal*/, Verdict /*verdict*/) const {
  return {};
}

std::optional<std::string> InterpretedModel::render(std::string_view /*format*/) const {
  return std::nullopt;
}

std::optional<GoalRef> InterpretedModel::without_clash(const Goal& /*refuted*/, const Trace& /*trace*/) const {
  return std::nullopt;
}

const agents::paper::Signature& InterpretedModel::signature() {
  throw InputError({}, sources.front()->path() + " is not a 3APL program");
}

}  // namespace warrant
