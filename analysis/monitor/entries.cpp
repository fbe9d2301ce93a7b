#include "analysis/monitor/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/monitor/names.hpp"

namespace warrant::contracts {

std::string how_to_read(const Field& field, std::string_view marked) {
  if (field.name.find("[].") != std::string::npos) return "no map can name a field inside a list: move it out";
  const std::string column = spelt_column(field.name);
  if (marked.empty()) return fmt::format("say which column lists them, as in `actions {}`", column);
  const std::string mark = field.text == "true" ? "true" : fmt::format("\"{}\"", field.text);
  return fmt::format("read it with the rule `{}: {} == {}`", marked, column, mark);
}

Entries::Entries(const Contract& rules, const Mapping& map, LogFile& log, std::function<bool(const Entry&)> listener)
    : contract(rules),
      mapping(map),
      file(log),
      names(rules, log),
      listener_(std::move(listener)),
      conditions_(map, log),
      keys_(map, log),
      chronology_(map, log) {
  const auto has_key = [](const Mapping::Rule& rule) { return !rule.key.empty(); };
  if (map.key.empty() && std::ranges::any_of(map.rules, has_key)) {
    const auto keyless = std::ranges::find_if_not(map.rules, has_key);
    if (map.actions || keyless != map.rules.end()) {
      throw InputError(map.actions ? map.columns[*map.actions].span : keyless->span,
                       "some rules have `for`, and the map does not say of which instance this makes steps",
                       "name the columns of that instance with `key`");
    }
  }
  for (const Mapping::Rule& rule : map.rules) {
    add_action(ruled_, rule.action);
    if (rule.key.empty() || rule.key.size() == (map.key.empty() ? map.rules.front().key : map.key).size()) continue;
    file.object({rule.span, "this rule's key has another number of columns than the others, so they share no instance",
                 "give `key` and each `for` the same number of columns"});
  }
}

bool Entries::may_name_actions(std::string_view column) const {
  if (mapping.actions || ruled_.size() == contract.actions.size()) return false;
  const std::optional<ActionId> action = names.of_nested_column(column);
  if (!action) return lists_actions(column.substr(column.rfind('.') + 1));
  return std::ranges::none_of(mapping.columns,
                              [&](const Mapping::Column& used) { return same_but_case(used.name, column); });
}

void Entries::check_unread(const LogLine& line, const Row& row, const Step& step) {
  for (const Field& field : row.unread) {
    const std::optional<ActionId> own = names.of_nested_column(field.name);
    if (own && !mark_in(field.text).value_or(false)) continue;
    for (const ActionId action : own ? Step{*own} : names.known_in(field.text)) {
      if (std::ranges::binary_search(ruled_, action) || std::ranges::binary_search(step, action)) continue;
      const std::string& name = contract.actions[action];
      file.object(line,
                  {std::string(field.text),
                   fmt::format("the column {} holds the action `{}`, but is not read for actions", field.name, name),
                   how_to_read(field, own ? name : "")});
    }
  }
}

void Entries::pass_on(const LogLine& line, const Row& row, const Key& key, const Step& step) {
  if (row.may_be_header) {
    file.object(line, {{},
                       "this line looks like a header, but would be a step, since the map expects none",
                       "if it is one, give a column by its name there, and leave out `columns`"});
  }
  any_step_ = true;
  any_action_ = any_action_ || !step.empty();
  if (!row.fields.empty()) chronology_.add(line, row, identity(key));
  if (mapping.together) keys_.check_filled(line, row, *mapping.together);
  const std::string_view moment = mapping.together ? row.cells[*mapping.together].text : std::string_view();
  const auto continues = [&](std::string_view earlier) { return keys_.same_moment(line, row, earlier); };
  if (listener_({line.number, key, moment, continues, step})) chronology_.note_that_order_matters();
}

const std::vector<Slot>& Entries::key_of_unmatched(const LogLine& line, const Row& row) const {
  if (!mapping.key.empty() || mapping.rules.empty()) return mapping.key;
  const std::vector<Slot>& first = mapping.rules.front().key;
  const auto agrees = [&](const Mapping::Rule& rule) {
    return std::ranges::equal(rule.key, first, [&](Slot a, Slot b) { return mapping.same_column(a, b, row); });
  };
  if (!std::ranges::all_of(mapping.rules, agrees)) {
    file.fail(line, {{},
                     "this row meets no rule, and the map does not say of which instance it is a step",
                     "name the columns of that instance with `key`, or leave such rows out with `only`"});
  }
  return first;
}

void Entries::add(const LogLine& line, const Row& row, Step marked, const std::string& listed) {
  ++rows_;
  conditions_.turn_to(line, row);
  if (!conditions_.holds(mapping.filter)) return;
  ++kept_;
  for (const std::optional<Slot>& slot : {mapping.actions, mapping.clock}) {
    if (std::optional<Complaint> complaint =
            slot ? missing_field(mapping.columns[*slot], row.cells[*slot]) : std::nullopt)
      file.object(line, std::move(*complaint));
  }
  for (const ActionId action : names.named(line, listed)) add_action(marked, action);
  check_unread(line, row, marked);

  // Rules with keys of their own can make a row a step of several instances.
  std::vector<std::pair<Key, Step>> steps;
  const auto step_for = [&](const std::vector<Slot>& slots) -> Step& {
    Key key = slots.empty() ? Key() : keys_.key(line, row, slots);
    const auto same = std::ranges::find(steps, key, &std::pair<Key, Step>::first);
    return same != steps.end() ? same->second : steps.emplace_back(std::move(key), Step()).second;
  };
  if (!marked.empty()) step_for(mapping.key) = std::move(marked);
  for (const Mapping::Rule& rule : mapping.rules) {
    if (conditions_.holds(rule.condition)) add_action(step_for(rule.key.empty() ? mapping.key : rule.key), rule.action);
  }
  if (steps.empty() && (mapping.rules.empty() || mapping.keep_unmatched || mapping.actions))
    step_for(key_of_unmatched(line, row));
  std::ranges::sort(steps);
  for (const auto& [key, step] : steps) pass_on(line, row, key, step);
}

void Entries::warn_of_absent(const Step& present, std::string_view why) const {
  std::vector<std::string> absent;
  for (ActionId action = 0; action < contract.actions.size(); ++action) {
    if (contract.uses[action].count > 0 && !std::ranges::binary_search(present, action))
      absent.push_back('`' + contract.actions[action] + '`');
  }
  if (absent.empty()) return;
  file.warn({{},
             fmt::format("{} {}, so {}", why, shortened(fmt::format("{}", fmt::join(absent, ", "))),
                         absent.size() == 1 ? "it never happens" : "they never happen")});
}

void Entries::finish() {
  if (rows_ == 0) return file.object({{}, fmt::format("{} has no steps", file.name())});
  chronology_.finish();
  conditions_.finish();
  if (kept_ == 0)
    throw InputError({}, fmt::format("`only` leaves out every row of {}, so none is a step", file.name()));
  if (!any_step_) {
    throw InputError({}, fmt::format("no rule matches any row of {}, so none is a step", file.name()),
                     "if that is as it should be, add the rule `keep unmatched`");
  }
  if (!mapping.rules.empty() && !mapping.actions) warn_of_absent(ruled_, "no rule makes");
  if (any_action_) return;
  if (names.met_foreign()) {
    file.object({{},
                 fmt::format("{} names no action of the contract", file.name()),
                 "say how its columns make actions, with --map or --rule"});
  } else if (!mapping.rules.empty()) {
    file.warn({{}, fmt::format("no rule matches any row of {}", file.name())});
  }
}

}  // namespace warrant::contracts
