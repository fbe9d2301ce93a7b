// What a report is asked to find, beyond the verdicts on its files' own goals.
#pragma once

#include "analysis/contracts/analyse.hpp"
#include "axioms/schemas.hpp"
#include "cli/sweep.hpp"

namespace warrant::cli {

class Findings {
 public:
  std::vector<Option> options();

  // Reads the `.axioms` files among these, and returns the others.
  std::vector<std::string> take_schemas(std::vector<std::string> files, const CommonOptions& common);
  // Throws InputError if an option fits none of the files. It asks nothing yet, so that this comes quickly.
  void prepare(const std::vector<SourceCall>& calls, std::span<const std::unique_ptr<InterpretedModel>> models,
               const CommonOptions& common);
  // `results` has the verdicts on the model's own goals. The sections are valid while this object and the model live.
  std::vector<Section> about(InterpretedModel& model, const SourceCall& call, std::span<const Result> results,
                             CommonOptions common);
  // With no program to check them on, each file of schemas gets a model of its own, and its table.
  std::vector<Section> of_plain_schemas(std::vector<std::unique_ptr<InterpretedModel>>& models,
                                        const CommonOptions& common) const;

 private:
  [[nodiscard]] Section monitored(const SourcePtr& source, const CommonOptions& common) const;

  bool clashes_ = false;
  bool analyse_ = false;
  bool axioms_ = false;
  bool as_printed_ = false;
  std::vector<axioms::SchemaFile> schemas_;
  bool has_program_ = false;
  contracts::Queries queries_;
  std::string sweep_text_;
  std::optional<Sweep> sweep_;
  std::vector<SourceCall> swept_;
  std::string log_;
  std::string map_;
};

}  // namespace warrant::cli
