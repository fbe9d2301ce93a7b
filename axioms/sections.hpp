// Checked schemas and derivations as the tables of a report.
#pragma once

#include "api/section.hpp"
#include "axioms/table.hpp"
#include "encoders/derivations/derivation.hpp"

namespace warrant::axioms {

// `subject` is what the table was checked on.
Section table_section(Table table, const Model& subject, std::string title);

// Each line with its justification. `results` has the verdicts on the lines that the report holds.
Section derivation_section(const derivations::Derivation& derivation, std::span<const Result> results);

}  // namespace warrant::axioms
