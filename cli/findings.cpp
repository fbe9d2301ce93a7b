#include "cli/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/clashes.hpp"
#include "analysis/institutions/analyse.hpp"
#include "analysis/sections.hpp"
#include "axioms/sections.hpp"
#include "cli/terminal.hpp"

namespace warrant::cli {
namespace {

std::string file_name(const std::string& path) {
  return std::filesystem::path(path).filename();
}

// As in the subcommands that make up their own questions, each table has the timeout for all of them.
ProveOptions shared_limits(CommonOptions common) {
  common.cross_check = false;  // There may be thousands of goals.
  common.share_timeout();
  return common.prove_options();
}

Section schema_table(const axioms::SchemaFile& file, InterpretedModel& subject, std::string title,
                     const CommonOptions& common) {
  return axioms::table_section(axioms::check_schemas(file, subject, {}, shared_limits(common)), subject,
                               std::move(title));
}

// Schemas speak of the propositional language of the 3APL paper.
bool takes_schemas(const Model& model) {
  const auto* program = dynamic_cast<const agents::AgentModel*>(&model);
  return program != nullptr && !program->specification().extension;
}

std::string title_of(const axioms::SchemaFile& file) {
  return fmt::format("The schemas of `{}`", file_name(file.source->path()));
}

}  // namespace

std::vector<Option> Findings::options() {
  return {
      {"--all", &clashes_, "Add every distinct clash of each contract"},
      {"--analyse", &analyse_, "Add what `analyse` finds in each contract and electronic institution"},
      {"--against", &queries_.against, "Add a comparison of the contract with an earlier version", "OLD"},
      {"--axioms", &axioms_, "Add the table of the axioms of PDL-3APL for each 3APL program"},
      {"--as-printed", &as_printed_, "Add that table with the paper's side conditions, which admit false instances"},
      Sweep::option(sweep_text_),
      {"--log", &log_, "Add the monitor's summary of this log against the contract", "FILE"},
      {"--map", &map_, "Read that log by the rules in this file", "FILE"}};
}

std::vector<std::string> Findings::take_schemas(std::vector<std::string> files, const CommonOptions& common) {
  std::erase_if(files, [&](const std::string& file) {
    if (file.ends_with(".axioms")) schemas_.push_back(axioms::read_schemas(common.read(file)));
    return file.ends_with(".axioms");
  });
  return files;
}

void Findings::prepare(const std::vector<SourceCall>& calls, std::span<const std::unique_ptr<InterpretedModel>> models,
                       const CommonOptions& common) {
  const auto count = [&](Family family) {
    return std::ranges::count(models, family, [](const auto& model) { return family_of(model->sources.front()); });
  };
  if (clashes_ && count(Family::contracts) == 0) throw InputError({}, "--all needs a contract among the files");
  if (analyse_ && count(Family::contracts) + count(Family::institutions) == 0)
    throw InputError({}, "--analyse needs a contract or an electronic institution among the files");
  if ((!queries_.against.empty() || !log_.empty()) && count(Family::contracts) != 1)
    throw InputError({}, "--against and --log need exactly one contract among the files");
  has_program_ = std::ranges::any_of(models, [](const auto& model) { return takes_schemas(*model); });
  if ((axioms_ || as_printed_) && !has_program_)
    throw InputError({}, "--axioms and --as-printed need a 3APL program in the paper's propositional language");
  if (!map_.empty() && log_.empty()) throw InputError({}, "--map needs --log");
  if (!sweep_text_.empty()) swept_ = sweep_.emplace(sweep_text_).applied_to(calls, common);
}

std::vector<Section> Findings::about(InterpretedModel& model, const SourceCall& call, std::span<const Result> results,
                                     CommonOptions common) {
  common.cross_check = false;  // There may be thousands of goals.
  const Progress progress("looking into " + printable(call.file));
  std::vector<Section> sections;
  const Family family = family_of(model.sources.front());
  if (family == Family::contracts) {
    auto& contract = static_cast<contracts::InterpretedContract&>(model);
    if (clashes_) {
      const auto is_first = [&](const Result& one) {
        return one.model == &model && one.goal.ref.name == "conflict_free";
      };
      const auto first = std::ranges::find_if(results, is_first);
      if (first == results.end()) throw InputError({}, "--all needs the goal `conflict_free`, which is left out");
      sections.push_back(clash_section(*first, further_clashes(model, *first, common.prove_options())));
    }
    if (analyse_)
      sections.push_back(
          analysis_section(model, "analysis", "Analysis", contracts::analyse(contract, shared_limits(common))));
    if (!queries_.empty()) {
      const std::string title = fmt::format("Against `{}`", file_name(queries_.against));
      sections.push_back(
          analysis_section(model, "revision", title, contracts::answer(contract, queries_, shared_limits(common))));
    }
    if (!log_.empty()) sections.push_back(monitored(model.sources.front(), common));
  } else if (family == Family::institutions && analyse_) {
    auto& institution = static_cast<institutions::InterpretedInstitution&>(model);
    sections.push_back(
        analysis_section(model, "analysis", "Analysis", institutions::analyse(institution, shared_limits(common))));
  } else if (takes_schemas(model)) {
    using axioms::BuiltIn;
    if (axioms_) sections.push_back(schema_table(built_in(BuiltIn::sound), model, "The axioms of PDL-3APL", common));
    if (as_printed_)
      sections.push_back(schema_table(built_in(BuiltIn::printed), model, "The axioms of PDL-3APL, as printed", common));
    for (const axioms::SchemaFile& file : schemas_)
      sections.push_back(schema_table(file, model, title_of(file), common));
  } else if (family == Family::derivations) {
    sections.push_back(axioms::derivation_section(dynamic_cast<derivations::Derivation&>(model), results));
  }
  if (const auto swept = std::ranges::find(swept_, call.file, &SourceCall::file); swept != swept_.end())
    sections.push_back(sweep_->run(*swept, common));
  for (Section& section : sections) section.model = &model;
  return sections;
}

std::vector<Section> Findings::of_plain_schemas(std::vector<std::unique_ptr<InterpretedModel>>& models,
                                                const CommonOptions& common) const {
  if (has_program_) return {};
  return mapped(schemas_, [&](const axioms::SchemaFile& file) {
    InterpretedModel& subject = *models.emplace_back(axioms::no_program(file.source->path() + ".pdl"));
    return schema_table(file, subject, title_of(file), common);
  });
}

Section Findings::monitored(const SourcePtr& source, const CommonOptions& common) const {
  const Phase phase = common.phase("monitoring " + log_);
  std::vector<Diagnostic> told_already;
  const auto contract = contracts::read_with_remarks(source, told_already);
  contracts::Mapping mapping;
  if (!map_.empty()) contracts::read_mapping(Source::from_file(map_), *contract, mapping);
  contracts::Summary summary(*contract);
  std::string warnings;
  const auto warn = [&](const Diagnostic& warning) {
    print_diagnostics({&warning, 1});
    warnings += fmt::format(" Warning: {}.", warning.message);
  };
  const std::size_t steps =
      contracts::audit(*contract, mapping, {log_},
                       {[&](const contracts::Incident& incident) { summary.add(incident); }, warn, [] {},
                        [&](const std::vector<std::string>& key) { summary.add_case(key); }});
  Section section = log_section(summary);
  section.title = fmt::format("The log `{}`", file_name(log_));
  section.summary =
      fmt::format("It has {} in {}. The monitor writes no certificate, and the log is not in this report.{}",
                  report::counted(steps, "step"), report::counted(summary.cases(), "case"), warnings);
  return section;
}

}  // namespace warrant::cli
