#pragma once

#include "encoders/pdl/definitions.hpp"

namespace warrant::pdl {

// The formula, read again with the text of each defined formula that has an implication or a box in place of its name,
// so that these can be tried for vacuity too. Nothing if there is no such name, or if the text would be long.
std::optional<syntax::Expression> spelt_out(const syntax::Expression& formula, const Definitions& definitions);

}  // namespace warrant::pdl
