#include "analysis/monitor/actions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/monitor/names.hpp"
#include "interpreters/contracts/slips.hpp"
#include "interpreters/contracts/steps.hpp"

namespace warrant::contracts {
namespace {

// `pay` for `{buyer,seller}pay`
std::string_view without_parties(std::string_view name) {
  return name.substr(parties_of(name).size());
}

// Whether the action stands in the name as a word of its own, as in `08:00 pay`, `order.pay` or `pay(5)`.
bool has_word(std::string_view name, std::string_view action) {
  const auto is_gap = [&](std::size_t at) {
    return at >= name.size() || std::string_view(" \t+/()[]\"':=.<>").find(name[at]) != std::string::npos;
  };
  for (std::size_t at = name.find(action); at != std::string::npos; at = name.find(action, at + 1)) {
    if ((at == 0 || is_gap(at - 1)) && is_gap(at + action.size())) return true;
  }
  return false;
}

}  // namespace

void add_action(Step& step, ActionId action) {
  const auto place = std::ranges::lower_bound(step, action);
  if (place == step.end() || *place != action) step.insert(place, action);
}

ActionNames::ActionNames(const Contract& contract, LogFile& file) : contract_(contract), file_(file) {
  for (ActionId action = 0; action < contract.actions.size(); ++action) {
    const auto [entry, added] = in_lower_case_.emplace(lowered(contract.actions[action]), action);
    if (!added) entry->second.reset();
  }
}

std::vector<std::string> ActionNames::names_in(std::string_view text) const {
  const auto is_action = [&](const std::string& word) { return contract_.find_action(word).has_value(); };
  std::vector<std::string> names;
  for (std::string& name : names_in_step(text)) {
    // Spaces part names too, if each word is an action.
    std::vector<std::string> words{name};
    if (!is_action(name)) {
      bool in_braces = false;
      for (char& letter : name) {
        if (letter == '{' || letter == '}') in_braces = letter == '{';
        if (!in_braces && (letter == ' ' || letter == '\n' || letter == '\t' || letter == '|')) letter = ',';
      }
      if (std::vector<std::string> parts = names_in_step(name); std::ranges::all_of(parts, is_action))
        words = std::move(parts);
    }
    names.insert(names.end(), words.begin(), words.end());
  }
  return names;
}

const std::string* ActionNames::meant_by(const std::string& name) const {
  const std::vector<std::string>& actions = contract_.actions;
  auto meant = std::ranges::find_if(actions, [&](const std::string& action) { return is_near_value(name, action); });
  if (meant != actions.end()) return &*meant;
  meant = std::ranges::find_if(actions, [&](const std::string& action) {
    return name == without_parties(action) || without_parties(name) == action ||
           has_word(lowered(name), lowered(action));
  });
  return meant == actions.end() ? nullptr : &*meant;
}

void ActionNames::note_foreign(const LogLine& line, const std::string& name) {
  constexpr std::size_t max_warnings = 20;
  if (name == "nothing" || foreign_.contains(name)) return;
  const std::string message = fmt::format("the contract has no action `{}`", shortened(name));
  if (const std::string* meant = meant_by(name))
    file_.object(line, {name, message, fmt::format("did you mean `{}`?", *meant)});
  if (foreign_.size() >= max_warnings) return;
  foreign_.insert(name);
  file_.warn(line, {name, message,
                    foreign_.size() < max_warnings ? "its line still counts as a step"
                                                   : "further such names pass in silence"});
}

const Step& ActionNames::named(const LogLine& line, const std::string& text) {
  constexpr std::size_t max_spellings = 4096;
  if (const auto known = spellings_.find(text); known != spellings_.end()) return known->second;
  Step step;
  for (const std::string& name : names_in(text)) {
    if (const std::optional<ActionId> action = contract_.find_action(name)) {
      add_action(step, *action);
    } else {
      note_foreign(line, name);
    }
  }
  if (spellings_.size() >= max_spellings || text.size() > max_spellings) spellings_.clear();
  return spellings_[text] = std::move(step);
}

Step ActionNames::known_in(std::string_view text) const {
  Step step;
  for (const std::string& name : names_in(text)) {
    if (const std::optional<ActionId> action = contract_.find_action(name)) add_action(step, *action);
  }
  return step;
}

std::optional<ActionId> ActionNames::of_column(std::string_view name) const {
  if (const std::optional<ActionId> action = contract_.find_action(name)) return action;
  const auto found = in_lower_case_.find(lowered(name));
  return found == in_lower_case_.end() ? std::nullopt : found->second;
}

std::optional<ActionId> ActionNames::of_nested_column(std::string_view name) const {
  const std::optional<ActionId> action = of_column(name);
  const std::size_t dot = name.find('.');
  return action || dot == std::string::npos ? action : of_nested_column(name.substr(dot + 1));
}

std::optional<bool> ActionNames::read_mark(const LogLine& line, const std::string& cell) {
  crosses_ = crosses_ || same_but_case(cell, "x");
  ticks_ = ticks_ || (cell.size() > 2 && is_tick(cell));
  if (crosses_ && ticks_) file_.fail(line, {cell, "beside ticks, an `x` may mean yes or no", "write 1 and 0"});
  return mark_in(cell);
}

void ActionNames::check_column(const LogLine& line, const std::string& name, const Step& present) {
  for (ActionId action = 0; action < contract_.actions.size(); ++action) {
    const std::string& meant = contract_.actions[action];
    if (std::ranges::binary_search(present, action) || (!is_near_value(name, meant) && name != without_parties(meant)))
      continue;
    file_.object(line, {name, fmt::format("the contract has no action `{}`", shortened(name)),
                        fmt::format("did you mean `{}`?", meant)});
  }
}

}  // namespace warrant::contracts
