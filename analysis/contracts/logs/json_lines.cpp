// Logs as JSON Lines: each line is the name of an action, a list of names, or an object whose fields are columns.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/contracts/logs/entries.hpp"

namespace warrant::contracts {
namespace {

class JsonReader {
 public:
  explicit JsonReader(Entries& entries)
      : entries_(entries), mapping_(entries.mapping), texts_(mapping_.columns.size()), seen_(mapping_.columns.size()) {}

  void read(LogLine line) {
    Row row{std::vector<std::string_view>(texts_.size()), mapping_.decimal_mark == 0 ? '.' : mapping_.decimal_mark};
    bool any = false;
    do {
      if (trimmed(line.text).empty()) continue;
      any = true;
      const Json value = parse(line);
      for (Slot slot = 0; slot < texts_.size(); ++slot) {
        const Json* found = field(value, mapping_.columns[slot]);
        seen_[slot] = seen_[slot] || found != nullptr;
        row.cells[slot] = texts_[slot] = cell_text(found);
      }
      entries_.add(line, row, entries_.named(line, own_actions(line, value)));
    } while (entries_.file.next(line));
    Diagnostics diagnostics;
    for (Slot slot = 0; any && slot < texts_.size(); ++slot) {
      const Mapping::Column& column = mapping_.columns[slot];
      if (!seen_[slot])
        diagnostics.error(column.span,
                          fmt::format("no line of {} has the field `{}`", entries_.file.name(), column.name));
    }
    diagnostics.throw_if_failed();
  }

 private:
  using Json = nlohmann::json;

  [[nodiscard]] Json parse(const LogLine& line) const {
    try {
      return Json::parse(line.text);
    } catch (const Json::exception& error) {
      const std::string_view what = error.what();
      const std::size_t detail = what.find(" - ");
      entries_.file.fail(line, {}, "this line is not one JSON value",
                         shortened(std::string(what.substr(detail == std::string::npos ? 0 : detail + 3))));
    }
  }

  // `a.b` is also the field `b` of the field `a`.
  static const Json* field(const Json& value, const Mapping::Column& column) {
    if (column.position)
      return value.is_array() && *column.position < value.size() ? &value[*column.position] : nullptr;
    const Json* parent = &value;
    for (std::string_view path = column.name; parent->is_object();) {
      if (const auto whole = parent->find(std::string(path)); whole != parent->end()) return &*whole;
      const std::size_t dot = path.find('.');
      const auto part = parent->find(std::string(path.substr(0, dot)));
      if (part == parent->end()) break;
      parent = &*part;
      path.remove_prefix(dot + 1);
    }
    return nullptr;
  }

  static std::string cell_text(const Json* value) {
    if (value == nullptr || value->is_null() || value->is_object()) return {};
    if (value->is_string()) return composed(value->get<std::string>());
    if (!value->is_array()) return value->dump();
    std::string text;
    for (const Json& item : *value) text += (text.empty() ? "" : ",") + (item.is_array() ? "" : cell_text(&item));
    return text;
  }

  // Escapes can hide what the line's own normalisation would have caught.
  static std::string composed(std::string text) {
    std::erase(text, '\0');
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })
               ? text
               : Source::from_text({}, text)->text();
  }

  // The spelling of the actions that the line names without any rule.
  std::string own_actions(const LogLine& line, const Json& value) {
    if (mapping_.actions) return texts_[*mapping_.actions];
    if (!mapping_.rules.empty()) return {};
    if (!value.is_object()) return names(line, value);
    const auto& fields = value.get_ref<const Json::object_t&>();
    for (const auto& [name, item] : fields) {
      if (lists_actions(name) && !entries_.contract.find_action(name)) return names(line, item);
    }
    std::string text;
    bool understood = value.empty();
    for (const auto& [name, item] : fields) {
      const std::string key = composed(name);
      const bool is_action = entries_.contract.find_action(key).has_value();
      if (item.is_boolean() ? item.get<bool>() : is_action && is_set(line, key, item)) text += key + '&';
      // Each other field is checked once for being a slip.
      if (!is_action && checked_.size() < 1000 && checked_.insert(key).second) entries_.find(line, key, false);
      understood = understood || item.is_boolean() || is_action;
    }
    if (!understood && !std::exchange(warned_, true)) {
      entries_.warn(line, {}, "this object has no field `actions`, and none named after an action",
                    "it counts as a step without actions");
    }
    return text;
  }

  [[nodiscard]] bool is_set(const LogLine& line, const std::string& key, const Json& item) const {
    if (!item.is_null() && item != 0 && item != 1)
      entries_.file.fail(line, key, fmt::format("expected true or false for `{}`", key));
    return item == 1;
  }

  [[nodiscard]] std::string names(const LogLine& line, const Json& value) const {
    const bool listed =
        value.is_array() && std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_string(); });
    if (!listed && !value.is_string() && !value.is_null()) {
      entries_.file.fail(line, {}, "expected the name of an action, or a list of names",
                         "each step has a line of its own");
    }
    return cell_text(&value);
  }

  Entries& entries_;
  const Mapping& mapping_;
  std::vector<std::string> texts_;
  std::vector<bool> seen_;
  std::set<std::string> checked_;
  bool warned_ = false;
};

}  // namespace

void read_json_lines(Entries& entries, LogLine first) {
  JsonReader(entries).read(std::move(first));
}

}  // namespace warrant::contracts
