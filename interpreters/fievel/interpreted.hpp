#pragma once

#include "encoders/fievel/goals.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::fievel {

class InterpretedInstitution : public InstitutionModel, public InterpretedModel {
 public:
  explicit InterpretedInstitution(const SourcePtr& source);

  [[nodiscard]] Story tell(const Goal& goal, const Trace& trace) const override;
  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override;
  [[nodiscard]] std::optional<GoalRef> retry(const Goal& goal, Verdict verdict) const override;
  [[nodiscard]] std::unique_ptr<Simulation> simulate() const override;
  [[nodiscard]] std::optional<std::string> render(std::string_view format) const override;
  [[nodiscard]] std::vector<Drawing> drawings() const override;

 private:
  [[nodiscard]] std::optional<Claim> side_question(const std::string& name) const override;
  [[nodiscard]] std::vector<Probe> claim_vacuity(const std::string& goal) const;
  [[nodiscard]] std::vector<Probe> claim_probes(const std::string& goal, Verdict verdict) const;
  [[nodiscard]] std::vector<Probe> faults(Property property, bool vacuity) const;
};

}  // namespace warrant::fievel
