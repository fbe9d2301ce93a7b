#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "axioms/derivation_check.hpp"
#include "cli/common.hpp"
#include "encoders/derivations/normal_form.hpp"
#include "report/json.hpp"

namespace warrant::cli::derivation_command {
namespace {

using axioms::CheckedLine;
using axioms::DerivationCheck;
using derivations::Derivation;
using report::Json;

struct Call {
  std::string file;
  CommonOptions common;
};

Json hypotheses_json(const derivations::Line& line, const Derivation& derivation) {
  return mapped(line.hypotheses, [&](std::size_t place) { return derivation.lines()[place].number; });
}

Json check_json(const DerivationCheck& check, const Derivation& derivation) {
  Json output = report::results_json(check.results);
  output["accepted"] = check.verdict == Verdict::proved;
  output["first_bad_line"] = Json();
  output["contradictory_hypotheses"] = check.contradictory;
  for (const CheckedLine& checked : check.lines) {
    Json substitution = Json::object();
    for (const auto& [letter, value] : checked.justification.substitution) substitution[letter] = value;
    output["lines"].push_back({{"line", checked.line->number},
                               {"by", checked.justification.by},
                               {"status", name_of(checked.status)},
                               {"substitution", substitution},
                               {"hypotheses", hypotheses_json(*checked.line, derivation)}});
    if (const auto& fault = checked.justification.fault)
      output["first_bad_line"] = {{"line", checked.line->number}, {"reason", fault->message}, {"hint", fault->hint}};
  }
  return output;
}

std::string line_text(const CheckedLine& checked, const CommonOptions& common) {
  const axioms::Justification& justification = checked.justification;
  std::string text =
      fmt::format("{:9}line {}, by {}\n", name_of(checked.status), checked.line->number, justification.by);
  if (common.explain) {
    for (const auto& [letter, value] : justification.substitution)
      text += fmt::format("{:9}{} = {}\n", "", letter, printable(value));
  }
  if (justification.fault) text += to_string(*justification.fault);
  if (checked.result && (checked.result->verdict != Verdict::proved || common.explain))
    text += report::result_text(*checked.result, common.style());
  return text;
}

std::string conclusion_text(const DerivationCheck& check, const Derivation& derivation) {
  if (check.verdict == Verdict::unknown) return "No line is bad, but not every line could be decided.\n";
  if (check.verdict == Verdict::refuted)
    return fmt::format("The first bad line is line {}.\n", check.lines.back().line->number);
  const std::vector<derivations::Line>& lines = derivation.lines();
  std::string text = "The derivation is correct";
  if (check.results.size() == lines.size()) {
    text += fmt::format(", and each of its {} is certified.", report::counted(lines.size(), "line"));
  } else {
    text += fmt::format(", with {} certified and {} assumed.", report::counted(check.results.size(), "line"),
                        lines.size() - check.results.size());
  }
  text += fmt::format(" It proves\n  {}\n", printable(derivations::brief_text(lines.back().formula)));
  if (lines.back().hypotheses.empty()) return text;
  text += axioms::scope_of_conclusion(derivation) + ":\n";
  for (const std::size_t place : lines.back().hypotheses)
    text += fmt::format("  {}. {}\n", lines[place].number, printable(derivations::brief_text(lines[place].formula)));
  return check.contradictory ? text + "No model has these hypotheses, so anything follows from them.\n" : text;
}

int run(const Call& call) {
  const CommonOptions& common = call.common;
  const SourcePtr source = common.read(call.file);
  if (family_of(source) != Family::derivations)
    throw InputError({}, call.file + " is no derivation", "its extension is .hilbert");
  const auto derivation = common.load_as<derivations::InterpretedDerivation>(source);
  const DerivationCheck check = axioms::check_derivation(
      *derivation, common.prove_options(), [&](std::vector<Task> tasks) { return common.prove(std::move(tasks)); });
  if (common.json) {
    print(report::json_text(check_json(check, *derivation)));
  } else {
    for (const CheckedLine& checked : check.lines) print(line_text(checked, common));
    print('\n' + conclusion_text(check, *derivation));
  }
  if (check.verdict == Verdict::unknown) return exit_unknown;
  return check.verdict == Verdict::proved ? exit_success : exit_refuted;
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{{"FILE", &call->file, "A .hilbert file", "", {}, true}};
  return {"derivation", "Check a Hilbert-style derivation, and name its first bad line",
          joined({own, call->common.search_options(), call->common.output_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::derivation_command
