#pragma once

#include "encoders/institutions/model.hpp"
#include "interpreters/institutions/writer.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::institutions {

class InterpretedInstitution : public InstitutionModel, public InterpretedModel {
 public:
  // Adds remarks, and the goals that only probes ask.
  explicit InterpretedInstitution(const SourcePtr& source);

  [[nodiscard]] const Institution& institution() const { return *institution_; }
  [[nodiscard]] const Graph& graph() const { return *graph_; }

  [[nodiscard]] Story tell(const Goal& goal, const Trace& trace) const override;
  // The first path is the one that the interpreter judges.
  [[nodiscard]] std::vector<Story> tell_all(const Goal& goal, std::span<const Trace> paths) const override {
    std::vector<Story> stories;
    stories.push_back(tell(goal, paths.front()));
    return stories;
  }
  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override;
  [[nodiscard]] std::vector<Probe> file_probes() const override;
  [[nodiscard]] std::unique_ptr<Simulation> simulate() const override;
  [[nodiscard]] std::optional<std::string> render(std::string_view format) const override;
  [[nodiscard]] std::vector<Drawing> drawings() const override;

 private:
  [[nodiscard]] std::shared_ptr<const Arithmetic> arithmetic(const Claim& claim) const override;
};

}  // namespace warrant::institutions
