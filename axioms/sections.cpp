#include "axioms/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "axioms/derivation_check.hpp"

namespace warrant::axioms {
namespace {

Section::Cell statement_cell(const Form& form) {
  const std::string conditions = fmt::format("where {}", fmt::join(form.side_conditions, ", "));
  return {.text = form.side_conditions.empty() ? "" : conditions, .formula = form.text};
}

Section::Cell standing_cell(Row& row, Section& section) {
  Section::Cell cell{row.summary};
  for (std::size_t place = 0; place < row.instances.size(); ++place) {
    const std::size_t cited = section.cite(std::move(row.instances[place].result), place == row.least);
    if (place == row.least || (!row.least && row.instances.size() == 1)) cell.evidence = cited;
  }
  if (!row.least) return cell;
  const auto letters = mapped(row.instances[*row.least].substitution,
                              [](const auto& pair) { return fmt::format("`{} = {}`", pair.first, pair.second); });
  if (!letters.empty()) cell.text += fmt::format(", with {}", fmt::join(letters, ", "));
  return cell;
}

std::string table_summary(const Table& table) {
  static const std::map<Standing, std::string_view> labels{
      {Standing::valid, "Valid for all instances"}, {Standing::holds, "Proved for this program"},
      {Standing::unrefuted, "No failure found"},    {Standing::refuted, "Failed"},
      {Standing::inapplicable, "With no instance"}, {Standing::unknown, "Unknown"}};
  std::string summary;
  for (const auto& [standing, label] : labels) {
    if (const auto count = std::ranges::count(table.rows, standing, &Row::standing); count > 0)
      summary += fmt::format("{}: {}. ", label, count);
  }
  return summary +
         "Only a schema that is valid for all instances is shown to be sound. A certificate spells out its instance; "
         "that this is an instance of the schema is not checked.";
}

// "assumed", a verdict, or "left out".
std::string_view standing_of_line(const derivations::Derivation& derivation, const derivations::Line& line,
                                  std::span<const Result> results) {
  if (line.assumed) return "assumed";
  const auto result = std::ranges::find_if(
      results, [&](const Result& one) { return one.model == &derivation && one.goal.ref.name == line.goal_name(); });
  return result == results.end() ? "left out" : to_string(result->verdict);
}

}  // namespace

Section table_section(Table table, const Model& subject, std::string title) {
  Section section{"schemas", &subject, std::move(title), table_summary(table), {"name", "schema", "standing"}};
  for (Row& row : table.rows) {
    section.fault = section.fault || row.standing == Standing::refuted;
    section.undecided = section.undecided || row.standing == Standing::unknown;
    const std::vector<Form>& forms = row.schema->forms;
    section.rows.push_back({{row.schema->name}, statement_cell(forms.front()), standing_cell(row, section)});
    for (const Form& form : std::span(forms).subspan(1)) section.rows.push_back({{"or"}, statement_cell(form), {}});
  }
  return section;
}

Section derivation_section(const derivations::Derivation& derivation, std::span<const Result> results) {
  Section section{"derivation", &derivation, "The derivation", "", {"line", "formula", "by", "standing"}};
  const std::vector<derivations::Line>& lines = derivation.lines();
  const std::vector<Justification> justifications = check_forms(derivation);
  for (const Span& definition : derivation.abbreviations())
    section.rows.push_back({{}, {.formula = '$' + syntax::one_line(definition)}, {"definition"}, {}});
  std::vector<const derivations::Line*> gaps;  // for each line, one that it rests on and that is not proved
  for (const derivations::Line& line : lines) {
    const std::string_view standing = standing_of_line(derivation, line, results);
    section.rows.push_back({{line.number},
                            {.formula = syntax::one_line(line.span)},
                            {justifications[gaps.size()].by},
                            {std::string(standing)}});
    const derivations::Line* gap = line.assumed || standing == to_string(Verdict::proved) ? nullptr : &line;
    for (const std::size_t premise : line.premises) {
      if (!line.assumed && gaps[premise] != nullptr) gap = gaps[premise];
    }
    gaps.push_back(gap);
  }
  const std::string& last = lines.back().number;
  section.summary = gaps.back() == nullptr
                        ? fmt::format("Line {} holds {}.", last, scope_of_conclusion(derivation))
                        : fmt::format("It does not establish line {}, since line {} is {}.", last, gaps.back()->number,
                                      standing_of_line(derivation, *gaps.back(), results));
  return section;
}

}  // namespace warrant::axioms
