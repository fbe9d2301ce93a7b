// How certificates begin, and what their files are called.
#pragma once

#include "checker/statement.hpp"
#include "prover/prove.hpp"

namespace warrant {

checker::Statement statement_of(const Model& model, const Goal& goal, Verdict verdict);

// Names each unnamed certificate SOURCE.GOAL.cert, with any parameters between the two. Names that would be the same,
// even on a disk that ignores case, are told apart by a number.
void name_certificates(std::span<Task> tasks);

// The part of a certificate after its statement. Throws checker::Rejection.
std::string_view body_of(std::string_view certificate);

}  // namespace warrant
