#pragma once

#include "encoders/contracts/model.hpp"
#include "interpreters/contracts/replay.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::contracts {

class InterpretedContract : public ContractModel, public InterpretedModel {
 public:
  using ContractModel::ContractModel;

  [[nodiscard]] Replay replayed(const Goal& goal, const Trace& trace) const;
  [[nodiscard]] Story tell(const Goal& goal, const Trace& trace) const override { return replayed(goal, trace).story; }
  // The first path is the one that the interpreter judges.
  [[nodiscard]] std::vector<Story> tell_all(const Goal& goal, std::span<const Trace> paths) const override {
    std::vector<Story> stories;
    stories.push_back(tell(goal, paths.front()));
    return stories;
  }
  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override;
  [[nodiscard]] std::unique_ptr<Simulation> simulate() const override;
  [[nodiscard]] std::optional<std::string> render(std::string_view format) const override;
  [[nodiscard]] std::vector<Drawing> drawings() const override;
  [[nodiscard]] std::optional<GoalRef> without_clash(const Goal& refuted, const Trace& trace) const override;

 private:
  std::shared_ptr<const Contract> other_contract(const std::string& path) override;
};

}  // namespace warrant::contracts
