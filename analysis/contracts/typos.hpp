#pragma once

#include "encoders/contracts/contract.hpp"

namespace warrant::contracts {

// Whether one name could be a slip for the other, as opposed to its sibling (`a1`, `a2`) or its opposite (`unlock`).
bool looks_like_slip(std::string_view name, std::string_view other);

// Pairs of a rarely used action and the one that was probably meant.
std::vector<std::pair<ActionId, ActionId>> likely_typos(const Contract& contract);

}  // namespace warrant::contracts
