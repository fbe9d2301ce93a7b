#pragma once

#include "encoders/agents/agent_model.hpp"
#include "interpreters/agents/paper.hpp"
#include "interpreters/agents/question.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::agents {

class InterpretedProgram : public AgentModel, public InterpretedModel {
 public:
  InterpretedProgram(const SourcePtr& source, const Settings& given);

  [[nodiscard]] Story tell(const Goal& goal, const Trace& trace) const override;
  [[nodiscard]] std::vector<Story> tell_all(const Goal& goal, std::span<const Trace> paths) const override;
  [[nodiscard]] invariants::Glossary glossary(const Goal& goal) const override;
  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override;
  [[nodiscard]] std::vector<Probe> file_probes() const override;
  [[nodiscard]] std::unique_ptr<Simulation> simulate() const override;
  [[nodiscard]] std::optional<std::string> render(std::string_view format) const override;
  [[nodiscard]] std::vector<Drawing> drawings() const override;
  [[nodiscard]] std::optional<GoalRef> retry(const Goal& goal, Verdict verdict) const override;
  const paper::Signature& signature() override;
  // The goal that a formula in the syntax of properties holds. Errors point into a source of that name.
  Goal read_formula(const std::string& name, const std::string& text) { return goal({name, "@proof 0 " + text}); }

 private:
  std::optional<paper::Signature> signature_;
};

}  // namespace warrant::agents
