#pragma once

#include "encoders/pdl/model.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::pdl {

class InterpretedProblem : public Problem, public InterpretedModel {
 public:
  explicit InterpretedProblem(const SourcePtr& source);

  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override;

 private:
  void note_slips_among_goals();
};

}  // namespace warrant::pdl
