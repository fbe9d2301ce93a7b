#include "axioms/justification.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "axioms/matching.hpp"
#include "interpreters/derivations/interpreted.hpp"
#include "interpreters/language.hpp"

namespace warrant::axioms {
namespace {

using derivations::Derivation;
using derivations::Line;

bool is_formless(const std::string& rule) {
  return rule == "CL" || rule == "PC" || rule == "hypothesis";
}

// In plain PDL, the letters for atoms and actions range over those that the lines have.
agents::paper::Signature plain_signature(const Derivation& derivation) {
  agents::paper::Signature signature{.plans = {{"skip"}}};
  std::set<const Term*> seen;
  for (std::vector<const Term*> pending = mapped(derivation.lines(), &Line::formula); !pending.empty();) {
    const Term* term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    if (term->kind == Term::Kind::atom) signature.atoms.push_back(term->name);
    if (term->kind == Term::Kind::action) signature.actions.push_back({term->name, {}});
    pending.insert(pending.end(), term->operands.begin(), term->operands.end());
  }
  return signature;
}

class FormChecker {
 public:
  explicit FormChecker(const Derivation& derivation)
      : derivation_(derivation),
        plain_(derivation.program() == nullptr),
        signature_(plain_ ? plain_signature(derivation) : agents::paper::signature_of(*derivation.program())) {
    if (derivation.schemas()) own_ = read_schemas(derivation.schemas());
    // The first of a name counts, so the user's come first.
    for (const SchemaFile* file : {&std::as_const(own_), &built_in(BuiltIn::pdl), &built_in(BuiltIn::sound)}) {
      for (const Schema& schema : file->schemas) schemas_.try_emplace(schema.name, &schema);
    }
  }

  void check_citations() const {
    std::vector<std::string> names = mapped(schemas_, [](const auto& entry) { return entry.first; });
    Diagnostics diagnostics;
    for (const auto& [name, span] : derivation_.assumed()) {
      if (schemas_.contains(name)) continue;
      diagnostics.error(span, fmt::format("there is no schema or rule `{}`", name),
                        "`assume` takes their names. One formula is assumed by a line, `1. FORMULA by hypothesis`");
    }
    names.insert(names.end(), {"PC", "hypothesis"});
    for (const Line& line : derivation_.lines()) {
      if (line.rule == "PC") continue;
      const Schema* schema = is_formless(line.rule) || !schemas_.contains(line.rule) ? nullptr : schemas_.at(line.rule);
      const std::size_t arity = schema != nullptr ? schema->forms[0].premises.size() : 0;
      if (schema == nullptr && !is_formless(line.rule)) {
        diagnostics.error(
            line.rule_span, fmt::format("there is no schema or rule `{}`", line.rule),
            suggestion(line.rule, names, "a premise is `by hypothesis`, and `warrant axioms --list` names the rest"));
      } else if (arity != line.premises.size()) {
        diagnostics.error(
            line.rule_span,
            fmt::format("{} cites {} line{}, not {}", line.rule, arity, arity == 1 ? "" : "s", line.premises.size()),
            "PC cites any number");
      } else if (schema != nullptr && plain_ && is_about_program(*schema)) {
        diagnostics.error(line.rule_span,
                          fmt::format("{} is about a program, and the derivation names none", line.rule),
                          "start it with `program \"FILE.3apl\"`");
      }
    }
    diagnostics.throw_if_failed();
  }

  Justification justify(const Line& line) {
    const auto numbers = mapped(line.premises, [&](std::size_t place) { return derivation_.lines()[place].number; });
    Justification result{numbers.empty() ? line.rule : fmt::format("{} {}", line.rule, fmt::join(numbers, ", "))};
    if (is_formless(line.rule)) return result;
    const Schema& schema = *schemas_.at(line.rule);
    result.own = own_.find(line.rule) != nullptr;
    const auto premises = mapped(line.premises, [&](std::size_t place) { return derivation_.lines()[place].formula; });
    if (std::optional<Match> match = matcher_.match(schema, line.formula, premises)) {
      result.substitution = std::move(match->substitution);
      if (!match->failed) return result;
      result.fault = {line.span,
                      fmt::format("line {} has the form of {}, but fails the side condition that {}", line.number,
                                  schema.name, *match->failed),
                      matcher_.allowed_as_printed(schema, line.formula)
                          ? "the paper's side condition allows it, but is unsound"
                          : ""};
    } else if (schema.is_rule()) {
      result.fault = {
          line.span,
          fmt::format("line {} does not follow from {} by {}", line.number, fmt::join(numbers, " and "), schema.name),
          fmt::format("{} is: {}", schema.name, schema.forms[0].text)};
    } else {
      result.fault = {line.span, fmt::format("line {} is no instance of {}", line.number, schema.name),
                      hint_for(schema, line.formula)};
    }
    return result;
  }

 private:
  static bool is_about_program(const Schema& schema) { return std::ranges::all_of(schema.forms, &Form::about_program); }

  std::string hint_for(const Schema& schema, Formula formula) {
    for (const auto& [name, other] : schemas_) {
      if (other->is_rule() || (plain_ && is_about_program(*other))) continue;
      const std::optional<Match> match = matcher_.match(*other, formula);
      if (match && !match->failed) return "it is an instance of " + name;
    }
    if (const auto nearest = is_about_program(schema) ? matcher_.nearest(schema, formula) : std::nullopt)
      return fmt::format("with the plans and actions that it names, {} is {}", schema.name, *nearest);
    return fmt::format("{} is {}", schema.name, schema.forms[0].text);
  }

  const Derivation& derivation_;
  bool plain_;
  agents::paper::Signature signature_;
  Matcher matcher_{signature_, plain_};
  SchemaFile own_;
  std::map<std::string, const Schema*> schemas_;
};

}  // namespace

std::vector<Justification> check_forms(const Derivation& derivation) {
  FormChecker checker(derivation);
  checker.check_citations();
  return mapped(derivation.lines(), [&](const Line& line) {
    try {
      return checker.justify(line);
    } catch (const LimitError& limit) {
      throw InputError(line.span, limit.what());
    }
  });
}

std::unique_ptr<InterpretedModel> load_justified(const SourcePtr& source, const Settings& settings) {
  if (source->path().ends_with(".axioms"))
    refuse({}, "{} holds schemas, and no goals", "check them with `warrant axioms --schemas {0}`", source->path());
  if (family_of(source) != Family::derivations) return load(source, settings);
  auto derivation = load_as<derivations::InterpretedDerivation>(source, settings);
  Diagnostics diagnostics;
  for (const Justification& justification : check_forms(*derivation)) {
    if (const auto& fault = justification.fault) diagnostics.error(fault->span, fault->message, fault->hint);
  }
  diagnostics.throw_if_failed();
  return derivation;
}

}  // namespace warrant::axioms
