#include "analysis/contracts/logs/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "analysis/contracts/typos.hpp"

namespace warrant::contracts {
namespace {

constexpr std::size_t max_warnings = 20;

// A comparison with a text that the row misses only by case or by a full stop.
const Condition* near_miss(const Condition& condition, const Row& row) {
  for (const Condition& part : condition.parts) {
    if (const Condition* found = near_miss(part, row)) return found;
  }
  if (condition.kind != Condition::Kind::equal || !condition.left.column || condition.right.column) return nullptr;
  std::string_view cell = row.cells[*condition.left.column];
  if (cell == condition.right.text || condition.right.number) return nullptr;
  if (cell.ends_with('.')) cell.remove_suffix(1);
  return same_column(cell, condition.right.text) ? &condition : nullptr;
}

}  // namespace

bool same_column(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

bool lists_actions(std::string_view column) {
  return std::ranges::any_of(std::array{"action", "actions", "event", "events"},
                             [&](const char* name) { return same_column(column, name); });
}

Entries::Entries(const Contract& rules, const Mapping& map, LogFile& log, LogListener listener, bool lenient)
    : contract(rules), mapping(map), file(log), listener_(std::move(listener)), lenient_(lenient) {}

void Entries::warn(const LogLine& line, std::string_view part, std::string message, std::string hint) const {
  Diagnostic diagnostic = file.diagnostic(line, part, std::move(message), std::move(hint));
  diagnostic.severity = Diagnostic::Severity::warning;
  listener_.warning(diagnostic);
}

std::optional<ActionId> Entries::find(const LogLine& line, const std::string& name, bool warn_if_foreign) {
  if (const std::optional<ActionId> action = contract.find_action(name)) return action;
  if (name == "nothing" || foreign_.contains(name)) return std::nullopt;
  const auto meant = std::ranges::find_if(contract.actions, [&](const std::string& action) {
    return same_column(name, action) || looks_like_slip(name, action);
  });
  const std::string message = fmt::format("the contract has no action `{}`", shortened(name));
  if (meant != contract.actions.end() && !lenient_) {
    file.fail(line, name, message, fmt::format("did you mean `{}`? If not, --lenient lets it pass", *meant));
  }
  if (warn_if_foreign && foreign_.size() < max_warnings) {
    foreign_.insert(name);
    warn(line, name, message,
         foreign_.size() < max_warnings ? "its line still counts as a step" : "further such names pass in silence");
  }
  return std::nullopt;
}

const Step& Entries::named(const LogLine& line, const std::string& text) {
  constexpr std::size_t max_spellings = 4096;
  if (const auto known = spellings_.find(text); known != spellings_.end()) return known->second;
  Step step;
  for (const std::string& name : names_in_step(text)) {
    // Spaces part names too, if each word is an action.
    std::string parted = name;
    std::ranges::replace(parted, ' ', ',');
    const std::vector<std::string> words = names_in_step(parted);
    const auto is_action = [&](const std::string& word) { return contract.find_action(word).has_value(); };
    for (const std::string& word : std::ranges::all_of(words, is_action) ? words : std::vector{name}) {
      if (const std::optional<ActionId> action = find(line, word)) step.push_back(*action);
    }
  }
  std::ranges::sort(step);
  step.erase(std::unique(step.begin(), step.end()), step.end());
  if (spellings_.size() >= max_spellings || text.size() > max_spellings) spellings_.clear();
  return spellings_[text] = std::move(step);
}

void Entries::pass_on(const LogLine& line, const Row& row, const std::vector<Slot>& key, const Step& step) {
  key_.clear();
  for (const Slot slot : key) key_.push_back(row.cells[slot]);
  any_action_ = any_action_ || !step.empty();
  listener_.entry({line.number, key_, mapping.together ? row.cells[*mapping.together] : "", step});
}

void Entries::add(const LogLine& line, const Row& row, const Step& step) {
  ++rows_;
  try {
    if (!holds(mapping.filter, row)) return;
    if (mapping.rules.empty()) return pass_on(line, row, mapping.key, step);
    add_by_rules(line, row, step);
  } catch (const BadCell& bad) {
    file.fail(line, row.cells[bad.slot],
              fmt::format("in the column {}, {}", mapping.columns[bad.slot].name, bad.message), bad.hint);
  }
}

// Rules with keys of their own can make a row a step of several instances.
void Entries::add_by_rules(const LogLine& line, const Row& row, const Step& step) {
  std::vector<std::pair<const std::vector<Slot>*, Step>> steps;
  if (!step.empty()) steps.emplace_back(&mapping.key, step);
  for (const Mapping::Rule& rule : mapping.rules) {
    if (!holds(rule.condition, row)) {
      const Condition* near = near_miss(rule.condition, row);
      if (near == nullptr || foreign_.size() >= max_warnings) continue;
      const std::string_view cell = row.cells[*near->left.column];
      if (foreign_.emplace(cell).second) {
        warn(line, cell, fmt::format("`{}` is not the `{}` of the rules", cell, near->right.text),
             "texts are compared exactly");
      }
      continue;
    }
    const std::vector<Slot>& key = rule.key.empty() ? mapping.key : rule.key;
    auto same = std::ranges::find_if(steps, [&](const auto& other) {
      return std::ranges::equal(*other.first, key, [&](Slot a, Slot b) { return row.cells[a] == row.cells[b]; });
    });
    if (same == steps.end()) same = steps.emplace(same, &key, Step());
    const auto place = std::ranges::lower_bound(same->second, rule.action);
    if (place == same->second.end() || *place != rule.action) same->second.insert(place, rule.action);
  }
  if (steps.empty() && (mapping.keep_unmatched || mapping.actions)) steps.emplace_back(&mapping.key, Step());
  for (const auto& [key, actions] : steps) pass_on(line, row, *key, actions);
}

void Entries::finish() const {
  if (rows_ == 0)
    listener_.warning({{}, fmt::format("{} has no steps", file.name()), {}, Diagnostic::Severity::warning});
  if (any_action_ || rows_ == 0) return;
  if (!foreign_.empty() && !lenient_) {
    throw InputError({}, fmt::format("{} names no action of the contract", file.name()),
                     "say how its columns make actions, with --map or --rule; or pass --lenient");
  }
  if (!mapping.rules.empty()) {
    listener_.warning(
        {{}, fmt::format("no rule matches any row of {}", file.name()), {}, Diagnostic::Severity::warning});
  }
}

}  // namespace warrant::contracts
