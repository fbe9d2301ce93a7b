// Evaluation of the closure in a finite model, in time linear in their product.
#pragma once

#include <optional>

#include "checker/pdl/closure.hpp"
#include "checker/reader.hpp"

namespace warrant::checker::pdl {

// Reads from `model` to the last world.
Kripke read_model(Reader& reader);

// Why the model is no countermodel, or nothing if it is one. Throws LimitError if it is too large to tell.
std::optional<std::string> find_flaw(const Closure& closure, const Kripke& model);

}  // namespace warrant::checker::pdl
