// Side questions that expose a proof of the wrong statement: an antecedent that nothing satisfies, a rule that never
// fires. The language asks them, and each note is proved and checked like any goal.
#pragma once

#include "prover/prove.hpp"

namespace warrant {

struct FileNotes {
  const Model* model = nullptr;
  std::vector<std::string> notes;
  std::size_t undecided = 0;  // the questions that time did not suffice for
};

// The processor time that side questions get by default: a small share of what the model's goals took.
double default_probe_seconds(const Model& model, std::span<const Result> results);

// Adds notes to the model's results, and returns those about the whole file. Nothing of the model may be being proved.
FileNotes ask_probes(Model& model, std::span<Result> results, ProveOptions options, double seconds);

}  // namespace warrant
