// What a report is asked to find, beyond the verdicts on its files' own goals.
#pragma once

#include "analysis/contracts/analyse.hpp"
#include "cli/sweep.hpp"

namespace warrant::cli {

class Findings {
 public:
  std::vector<Option> options();

  // Throws InputError if an option fits none of the files. It asks nothing yet, so that this comes quickly.
  void prepare(const std::vector<SourceCall>& calls, const CommonOptions& common);
  // `results` has the verdicts on the model's own goals. The sections are valid while this object and the model live.
  std::vector<Section> about(InterpretedModel& model, const SourceCall& call, std::span<const Result> results,
                             CommonOptions common);

 private:
  [[nodiscard]] Section monitored(const SourcePtr& source, const CommonOptions& common) const;

  bool clashes_ = false;
  bool analyse_ = false;
  contracts::Queries queries_;
  std::string sweep_text_;
  std::optional<Sweep> sweep_;
  std::vector<SourceCall> swept_;
  std::string log_;
  std::string map_;
};

}  // namespace warrant::cli
