#pragma once

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {

// Throws InputError with every error that it finds.
Vocabulary resolve(const source::File& file, const std::map<std::string, std::string>& parameters);

// Gives each undeclared argument and each binder every value that can reach it, and each agent its adoptable goals.
void infer_domains(Specification& specification);

// Sets the strata. Negation through recursion is an error.
void stratify(Specification& specification, Diagnostics& diagnostics);

}  // namespace warrant::agents
