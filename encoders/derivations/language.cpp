#include "encoders/language.hpp"

#include <fmt/format.h>

#include "encoders/derivations/consequence.hpp"
#include "encoders/derivations/derivation.hpp"
#include "encoders/derivations/normal_form.hpp"
#include "encoders/syntax/items.hpp"

namespace warrant::derivations {
namespace {

using syntax::Scanner;

constexpr std::string_view a_line = "a line, such as `1. FORMULA by RULE`";
constexpr std::size_t max_formula_bytes = 100'000;
constexpr std::size_t max_hypotheses = 1'000;

// Each of these two looks ahead, on a copy of the scanner.
bool starts_item(Scanner scanner) {
  return scanner.accept("let") ? scanner.name() && scanner.peek("=") : scanner.number() && scanner.peek(".");
}

bool starts_justification(Scanner scanner) {
  return scanner.accept("by") && scanner.name();
}

SourcePtr open_named(Scanner& scanner, std::string_view extension, std::string_view kind) {
  const std::optional<syntax::Name> name = scanner.quoted();
  if (!name) scanner.expected("the file's name, in double quotes");
  const std::filesystem::path path = std::filesystem::path(scanner.source()->path()).parent_path() / name->text;
  if (std::error_code absent; path.extension() != extension || !std::filesystem::is_regular_file(path, absent))
    refuse(name->span, "there is no {} {}", "name a {2} file, from the derivation's folder", kind, path.string(),
           extension);
  return Source::from_file(path);
}

}  // namespace

Derivation::Derivation(const SourcePtr& source, pdl::Reader read_plain) : read_plain_(read_plain) {
  Scanner scanner(source);
  read_heading(scanner);
  Diagnostics diagnostics;
  const auto read_item = [&] { scanner.accept("let") ? read_definition(scanner) : read_line(scanner); };
  scanner.read_items(diagnostics, read_item, [&] { return starts_item(scanner); });
  diagnostics.throw_if_failed();
  if (lines_.empty()) scanner.expected(a_line);
}

// `program "FILE"`, `schemas "FILE"` and `assume NAME, ...`, in any order.
void Derivation::read_heading(Scanner& scanner) {
  while (true) {
    if (!program_ && scanner.accept("program")) {
      open_program(open_named(scanner, ".3apl", "3APL program"));
    } else if (!schemas_ && scanner.accept("schemas")) {
      schemas_ = sources.emplace_back(open_named(scanner, ".axioms", "file of schemas"));
    } else if (scanner.accept("assume")) {
      const std::optional<syntax::Name> first = scanner.name();
      if (first) assumed_.emplace(first->text, first->span);
      while (first && scanner.accept(",")) {
        const auto [name, span] = scanner.expect_name("the name of a schema");
        assumed_.emplace(name, span);
      }
      if (!first || !(scanner.starts_line() || starts_item(scanner)))
        scanner.expected("only names of schemas after `assume`",
                         "to assume a formula, write `1. FORMULA by hypothesis`");
    } else {
      return;
    }
  }
}

void Derivation::open_program(const SourcePtr& source) {
  program_ = read_as<agents::AgentModel>(source, {});
  program_->require_paper_language();
  ambient_ = program_->goal({"(the system)", "true"});
  sources.insert(sources.end(), program_->sources.begin(), program_->sources.end());
  warnings = program_->warnings;
}

// `let NAME = FORMULA`
void Derivation::read_definition(Scanner& scanner) {
  const syntax::Name name = scanner.expect_name("a name");
  scanner.expect("=");
  if (definitions_.contains(name.text)) refuse(name.span, "this name is already defined");
  try {
    const Expansion expansion = expand(scanner);
    read_formula(expansion);
    definitions_[name.text] = '(' + expansion.text + ')';
    abbreviations_.push_back(scanner.span_from(name.span.begin));
  } catch (const InputError&) {
    definitions_[name.text] = "true";  // so that its uses do not report the error again
    throw;
  }
}

void Derivation::read_line(Scanner& scanner) {
  std::size_t begin = scanner.next();
  const std::optional<std::int64_t> number = scanner.number();
  if (!number) scanner.expected(a_line);
  // The line is listed first, so that an error in it makes none of the citations of it.
  Line& line = lines_.emplace_back(Line{std::to_string(*number)});
  if (!places_.emplace(line.goal_name(), lines_.size() - 1).second)
    refuse(scanner.span_from(begin), "an earlier line has this number");
  scanner.expect(".");
  const Expansion expansion = expand(scanner);
  if (!scanner.accept("by"))
    refuse(scanner.span_from(scanner.position()), "this line has no justification", "end it with `by RULE`");
  const syntax::Name rule = scanner.expect_name("a rule");
  line = {line.number, expansion.span, read_formula(expansion), rule.text, rule.span};
  for (; !starts_item(scanner); scanner.accept(",")) {
    begin = scanner.next();
    const std::optional<std::int64_t> cited = scanner.number();
    if (!cited) break;
    const auto place = places_.find(Line{std::to_string(*cited)}.goal_name());
    if (place == places_.end() || cited == number)
      refuse(scanner.span_from(begin), "no line above line {} has the number {}", "", *number, *cited);
    if (lines_[place->second].expected == Verdict::refuted)
      refuse(scanner.span_from(begin), "this line is expected to be refuted, so nothing may rest on it");
    line.premises.push_back(place->second);
    line.hypotheses.insert(lines_[place->second].hypotheses.begin(), lines_[place->second].hypotheses.end());
  }
  line.expected = syntax::read_expectation(scanner);
  line.text = expansion.text;
  line.assumed = line.rule == "hypothesis" || assumed_.contains(line.rule);
  if (line.assumed) line.hypotheses.insert(lines_.size() - 1);
  if (line.hypotheses.size() > max_hypotheses) refuse(line.span, "a line may rest on 1,000 hypotheses at most");
  if (line.assumed && line.expected == Verdict::refuted) refuse(rule.span, "an assumed line has no goal to refute");
}

// Up to `by RULE`, or to the next item if that is missing.
Derivation::Expansion Derivation::expand(Scanner& scanner) const {
  Expansion result;
  const std::size_t begin = scanner.next();
  for (std::size_t copied = begin; !scanner.at_end() && !starts_item(scanner) && !starts_justification(scanner);) {
    const std::size_t token = scanner.next();
    const bool abbreviated = scanner.accept("$");
    if (!abbreviated) scanner.skip_token();
    for (; copied < (abbreviated ? token : scanner.position()); ++copied) {
      result.text += scanner.text()[copied];
      result.origins.push_back(copied);
    }
    if (!abbreviated) continue;
    const auto [name, span] = scanner.expect_name("the name of an abbreviation");
    if (!definitions_.contains(name)) {
      const auto known = mapped(definitions_, [](const auto& entry) { return entry.first; });
      refuse(span, "no `let` above defines `{}`", "{1}", name, suggestion(name, known));
    }
    result.text += definitions_.at(name);
    if (result.text.size() > max_formula_bytes) refuse(span, "spelt out, this formula is over 100,000 bytes long");
    result.origins.resize(result.text.size(), token);
    copied = scanner.position();
  }
  if (result.text.empty()) scanner.expected("a formula");
  result.span = scanner.span_from(begin);
  return result;
}

// An error points into the text as the user wrote it.
Formula Derivation::read_formula(const Expansion& expansion) try {
  const SourcePtr source = Source::from_text(expansion.span.source->path(), expansion.text);
  if (program_) {
    const Goal goal = program_->goal({source->path(), "@proof 0 " + expansion.text});
    if (goal.system != ambient_.system)
      refuse({source, 0, expansion.text.size()}, "a derivation cannot speak of `done` or `complies`");
    return goal.formula;
  }
  Scanner scanner(source, {.reserved = {"by", "true", "false"}});
  const syntax::Expression expression = read_plain_(scanner);
  if (!scanner.at_end()) scanner.expected("a connective or `by`");
  return pdl::to_term(expression, plain_);
} catch (const InputError& error) {
  const auto origin = [&](std::size_t at) {
    return at < expansion.origins.size() ? expansion.origins[at] : expansion.span.end;
  };
  const Diagnostic& found = error.diagnostics().front();
  throw InputError({expansion.span.source, origin(found.span.begin), origin(found.span.end)}, found.message,
                   found.hint);
}

std::vector<std::string> Derivation::goal_names() const {
  std::vector<std::string> names;
  for (const Line& line : lines_) {
    if (!line.assumed) names.push_back(line.goal_name());
  }
  return names;
}

// The rule only chooses the weakest logic in which to put the step. In each, the line holds in every state of a model
// if the lines that it cites do.
Goal Derivation::step(const GoalRef& ref, const Line& line) {
  const auto cited = [&](auto Line::*member) {
    return mapped(line.premises, [&](std::size_t place) { return lines_[place].*member; });
  };
  const std::string follows =
      fmt::format("follows from line{} {}", line.premises.size() > 1 ? "s" : "", fmt::join(cited(&Line::number), ", "));
  const bool propositional = line.rule == "CL" || line.rule == "PC" || line.rule == "MP";
  if (propositional || line.rule == "N" || line.rule.starts_with("PDL") || !program_) {
    Goal result =
        consequence(ref, cited(&Line::formula), line.formula, propositional ? Logic::propositional : Logic::plain_pdl);
    result.description.insert(0,
                              fmt::format("line {} {} in {}", line.number, line.premises.empty() ? "is valid" : follows,
                                          propositional ? "propositional logic" : "plain PDL"));
    return result;
  }
  Goal result{ref, {}, ambient_.system, ambient_.formulas, line.formula};
  result.description =
      fmt::format("line {} {} in the program's model", line.number, line.hypotheses.empty() ? "is valid" : follows);
  if (line.hypotheses.empty()) return result;
  const std::string text = fmt::format("([step*](({}))) -> ({})", fmt::join(cited(&Line::text), ") & ("), line.text);
  result.formula = read_formula({line.span, text});
  return result;
}

Goal Derivation::goal(const GoalRef& ref) {
  if (!places_.contains(ref.name) || !ref.query.empty())
    refuse({}, "there is no goal `{}`", "the goal of line 7 is `line7`", ref.name);
  const Line& line = lines_[places_.at(ref.name)];
  if (line.assumed) refuse(line.span, "line {} is a hypothesis, so it has no goal", "", line.number);
  Goal result = step(ref, line);
  result.span = line.span;
  result.expected = line.expected;
  for (const std::size_t place : line.hypotheses) {
    result.caveats.push_back(fmt::format("line {} rests on line {}, which is assumed and not proved: {}", line.number,
                                         lines_[place].number, brief_text(lines_[place].formula)));
  }
  return result;
}

std::vector<Language> languages() {
  return {{".hilbert", "Hilbert-style derivations", read_as<Derivation, Model>}};
}

}  // namespace warrant::derivations
