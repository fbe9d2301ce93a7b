#include "analysis/contracts/analyse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/institutions/analyse.hpp"
#include "cli/common.hpp"
#include "cli/terminal.hpp"
#include "report/json.hpp"

namespace warrant::cli::analyse_command {
namespace {

struct Call {
  std::string file;
  contracts::Queries queries;
  CommonOptions common;
};

std::string observation_text(const Observation& observation, const report::TextStyle& style) {
  constexpr std::string_view indent = "    ";
  const Span& span = observation.span;
  const std::string place =
      span.source ? fmt::format("{}:{}:{}: ", span.source->path(), span.line(), span.source->column(span.begin)) : "";
  std::string text = printable(fmt::format("{}{}  [{}]\n", place, observation.message, observation.kind));
  if (!observation.evidence) return text;
  const Result& result = *observation.evidence;
  if (style.explain || style.statistics) return text + report::result_text(result, style);
  if (!result.stories.empty()) text += report::story_text(result, indent);
  for (const std::string& caveat : result.goal.caveats)
    text += printable(fmt::format("{}caveat: {}\n", indent, caveat));
  const std::string file = result.certificate_path.empty() ? "" : ": " + result.certificate_path.string();
  return text +
         printable(fmt::format("{}goal {} is {}, {}{}\n", indent, result.goal.ref.name, to_string(result.verdict),
                               result.certified ? "certified" : "not certified", file));
}

std::string analysis_text(const Analysis& analysis, const Model& model, const report::TextStyle& style) {
  std::string text;
  for (const Observation& observation : analysis.observations) text += observation_text(observation, style) + '\n';
  for (const Result& result : analysis.undecided) text += report::result_text(result, style) + '\n';
  const auto faults = static_cast<std::size_t>(std::ranges::count(analysis.observations, true, &Observation::fault));
  text += fmt::format("{} and {}, from {}", report::counted(faults, "finding"),
                      report::counted(analysis.observations.size() - faults, "remark"),
                      report::counted(analysis.goals, "goal"));
  if (!analysis.undecided.empty()) text += fmt::format("; {} undecided", analysis.undecided.size());
  if (!model.warnings.empty()) text += "; " + report::counted(model.warnings.size(), "warning");
  return text + '\n';
}

report::Json analysis_json(const Analysis& analysis, const Model& model, const std::string& file) {
  report::Json findings = report::Json::array();
  report::Json goals = report::Json::array();
  for (const Observation& observation : analysis.observations) {
    const Span& span = observation.span;
    findings.push_back(
        {{"kind", observation.kind},
         {"message", observation.message},
         {"fault", observation.fault},
         {"line", span.source ? report::Json(span.line()) : report::Json()},
         {"column", span.source ? report::Json(span.source->column(span.begin)) : report::Json()},
         {"goal", observation.evidence ? report::Json(observation.evidence->goal.ref.name) : report::Json()}});
    if (observation.evidence) goals.push_back(report::result_json(*observation.evidence));
  }
  for (const Result& result : analysis.undecided) goals.push_back(report::result_json(result));
  return {{"file", file},
          {"findings", findings},
          {"goals", goals},
          {"goals_asked", analysis.goals},
          {"warnings", report::file_json({&model})["warnings"]}};
}

Analysis analyse(const Call& call, contracts::InterpretedContract& contract) {
  const ProveOptions options = call.common.prove_options();
  return call.queries.empty() ? contracts::analyse(contract, options)
                              : contracts::answer(contract, call.queries, options);
}

Analysis analyse(const Call& call, institutions::InterpretedInstitution& institution) {
  return institutions::analyse(institution, call.common.prove_options());
}

template <class Interpreted>
int run_as(const Call& call, const SourcePtr& source) {
  const std::unique_ptr<Interpreted> model = call.common.load_as<Interpreted>(source);
  const std::size_t warned = model->warnings.size();
  std::optional<Progress> progress(std::in_place, "analysing " + printable(call.file));
  const Analysis analysis = analyse(call, *model);
  progress.reset();
  print_diagnostics(std::span(model->warnings).subspan(warned));
  print(call.common.json ? report::json_text(analysis_json(analysis, *model, call.file))
                         : analysis_text(analysis, *model, call.common.style()));
  if (std::ranges::any_of(analysis.observations, &Observation::fault)) return exit_refuted;
  return analysis.undecided.empty() ? exit_success : exit_unknown;
}

int run(Call& call) {
  call.common.share_timeout();
  const SourcePtr source = call.common.read(call.file);
  const Family family = family_of(source);
  if (family == Family::contracts) return run_as<contracts::InterpretedContract>(call, source);
  if (!call.queries.empty()) throw InputError({}, "--obliged, --after and --against are questions about a contract");
  if (family == Family::institutions) return run_as<institutions::InterpretedInstitution>(call, source);
  throw InputError({}, fmt::format("{} is neither a contract nor an electronic institution", call.file));
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{
      {"FILE", &call->file, "A contract or an electronic institution", "", {}, true},
      {"--obliged", &call->queries.obliged, "Show how each clause comes to oblige this action (repeatable)", "ACTION"},
      {"--after", &call->queries.history, "Show how to honour the contract after these steps, as in \"a & b; c\"",
       "STEPS"},
      {"--against", &call->queries.against, "Compare the contract with an earlier version", "OLD"}};
  return {"analyse", "Find dead, superfluous and overlapping parts, or answer questions about a contract",
          joined({own, call->common.source_options(), call->common.search_options(), call->common.output_options()}),
          [call] { return run(*call); }};
}

}  // namespace warrant::cli::analyse_command
