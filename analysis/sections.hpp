// Findings as the tables of a report.
#pragma once

#include "analysis/monitor/summary.hpp"
#include "analysis/observation.hpp"
#include "api/section.hpp"

namespace warrant {

// `first` decides a contract's `conflict_free`, and `further` is what `further_clashes` made of it.
Section clash_section(const Result& first, std::vector<Result> further);
Section analysis_section(const Model& model, std::string kind, std::string title, Analysis analysis);
// It has no evidence, since the monitor writes no certificate.
Section log_section(const contracts::Summary& summary);

}  // namespace warrant
