// Runs in words, from the direct interpreter.
#pragma once

#include "encoders/institutions/agreement.hpp"
#include "encoders/institutions/query.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::institutions {

// Replays the trace, whose steps have these names, as the witness or the counterexample of the query, and throws
// std::logic_error if they are neither. The interpreter tries only some integers, so its view of the norms is binding
// only if `exact`.
Story tell_run(const Institution& institution, const Query& query, const Trace& trace,
               const std::vector<std::string>& steps, bool exact);

// A line for each of the actions that no edge performs, with the nearest label.
std::vector<std::string> unlabelled(const Institution& institution, const std::vector<Action>& actions);

std::unique_ptr<Simulation> simulate_runs(std::shared_ptr<const Institution> institution);

// A word on which an institution and a contract differ, by the interpreters of both.
Story tell_word(const Institution& institution, const Agreement& agreement, const Trace& trace,
                Agreement::Direction direction);

}  // namespace warrant::institutions
