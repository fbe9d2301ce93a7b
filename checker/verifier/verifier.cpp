#include "checker/verifier/verifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "encoders/language.hpp"

namespace warrant {
namespace {

// A stranger's source or certificate can name any file of the referee's.
InputError discreet(const InputError& error, const SourcePtr& main) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::weakly_canonical(fs::absolute(main->path()).parent_path());
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    const SourcePtr& source = diagnostic.span.source;
    if (!source || source == main) continue;
    if (*fs::weakly_canonical(fs::absolute(source->path())).lexically_relative(folder).begin() != "..") continue;
    return {{},
            fmt::format("{} has an error on line {}", source->path(), diagnostic.span.line()),
            "it lies outside the source's folder, so it is not quoted; `warrant prove` shows the error"};
  }
  return error;
}

}  // namespace

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return printable(text);
}

std::string to_string(const Claim& claim) {
  const Goal& goal = claim.goal.goal();
  // The name of a generated goal is the certificate's choice, and may be made to look like one of the source's.
  const std::string name = claim.declared ? goal.ref.name : "its own query, named " + checker::quote(goal.ref.name);
  std::string text = fmt::format("{} {}\n", to_string(claim.statement.verdict), on_one_line(name));
  const auto add = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) text += fmt::format("  {}: {}\n", label, on_one_line(value));
  };
  for (const auto& [key, value] : claim.statement.parameters) add("parameter", fmt::format("{}={}", key, value));
  add("goals file", claim.statement.goals_file);
  for (const SourcePtr& source : std::span(claim.model->sources).subspan(1)) add("also read", source->path());
  add("generated from", goal.ref.query);
  add("meaning", goal.description);
  add("formula", goal.statement());
  for (const Formula assumption : goal.assumptions) add("assuming", to_string(assumption));
  for (const std::string& entry : goal.fairness()) add("fairness", entry);
  for (const std::string& caveat : goal.caveats) add("caveat", caveat);
  for (const std::string& warning : claim.model->warning_lines()) add("warning", warning);
  return text;
}

checker::Statement statement_in(std::string_view certificate) {
  checker::Reader reader(certificate);
  return checker::read_statement(reader);
}

Model& Verifier::model_for(const Settings& settings) {
  std::unique_ptr<Model>& model = models_[{settings.parameters, settings.goals_file}];
  if (model) return *model;
  if (!settings.goals_file.empty()) {
    const auto path = std::filesystem::path(source_->path()).parent_path() / settings.goals_file;
    if (!std::filesystem::is_regular_file(path)) throw InputError({}, "cannot read the goals file " + path.string());
  }
  try {
    model = load_model(source_, settings);
  } catch (const InputError& error) {
    throw discreet(error, source_);
  }
  return *model;
}

Model& Verifier::model_of(const checker::Statement& statement) {
  try {
    return model_for({statement.parameters, statement.goals_file});
  } catch (const InputError& error) {
    if (statement.parameters.empty()) throw;
    model_for({{}, statement.goals_file});  // If the source is sound by itself, the certificate is at fault.
    throw checker::Rejection("its parameters do not fit the source: " + error.diagnostics().front().message);
  }
}

Claim claim_of(Model& model, const checker::Statement& statement) {
  const GoalRef& ref = statement.goal;
  const bool declared = ref.query.empty() || std::ranges::count(model.goal_names(), ref.name) > 0;
  if (declared && !ref.query.empty() && !model.only_approximates(ref.query)) {
    throw checker::Rejection(fmt::format("it puts a query of its own under the name of the goal `{}`", ref.name));
  }
  try {
    return {statement, &model, SourceGoal(model, ref), declared};
  } catch (const InputError& error) {
    throw checker::Rejection("the source does not have its goal: " +
                             discreet(error, model.sources.front()).diagnostics().front().message);
  }
}

Claim Verifier::verify(std::string certificate) {
  Claim stated = claim(statement_in(certificate));
  std::ignore = stated.goal.verify(std::move(certificate));
  return stated;
}

}  // namespace warrant
