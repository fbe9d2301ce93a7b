#pragma once

#include "encoders/observer.hpp"

namespace warrant::contracts {

// By the direct interpreter: what is violated or still owed after these deeds, a line for each norm. Their places
// are added to `blamed`.
std::vector<std::string> judge_deeds(const SourcePtr& norms, const std::vector<Deed>& history,
                                     std::vector<Span>& blamed);

}  // namespace warrant::contracts
