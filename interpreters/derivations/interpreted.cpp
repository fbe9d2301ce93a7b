#include "interpreters/derivations/interpreted.hpp"

#include "interpreters/agents/exclusion.hpp"
#include "interpreters/agents/replay.hpp"
#include "interpreters/agents/slips/slips.hpp"
#include "interpreters/pdl/bar_for_choice.hpp"

namespace warrant::derivations {

InterpretedDerivation::InterpretedDerivation(const SourcePtr& source)
    : Derivation(source, pdl::read_unmistakable_formula) {
  if (program() == nullptr) return;
  agents::refuse_slips(program()->vocabulary(), {});
  agents::check_exclusion(program()->specification());
}

Story InterpretedDerivation::tell(const Goal& goal, const Trace& trace) const {
  if (program() == nullptr) return InterpretedModel::tell(goal, trace);
  return agents::replay(program()->vocabulary(), program()->encoding_of(goal), goal, trace);
}

}  // namespace warrant::derivations
