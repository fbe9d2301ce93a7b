// Logs as JSON Lines: each line is the name of an action, a list of names, or an object whose fields are columns.
#include <fmt/core.h>

#include <algorithm>
#include <boost/range/join.hpp>
#include <utility>

#include "analysis/monitor/entries.hpp"
#include "analysis/monitor/json_tree.hpp"
#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

using JsonType = JsonTree::Type;

class JsonReader {
 public:
  explicit JsonReader(Entries& entries)
      : entries_(entries), mapping_(entries.mapping), file_(entries.file), columns_(mapping_.columns.size()) {
    row_.cells.resize(columns_.size());
    row_.places.resize(columns_.size());
  }

  void read(Records& records, bool maybe_document) {
    if (!mapping_.header.empty()) {
      file_.object({{},
                    fmt::format("{} is read as JSON Lines, and `columns` is only for a table", file_.name()),
                    "leave it out, and name fields, or items as in `$1`. For a table, pass --format csv"});
    }
    std::size_t lines = 0;
    for (; records.peek() != nullptr; records.drop(1)) {
      line_ = *records.peek();
      if (trimmed(line_.text).empty() || is_remark(line_.text)) continue;
      const JsonTree value = parse(lines++ == 0);

      read_row(value);
    }
    if (maybe_document && lines == 1 && several_names_) {
      throw InputError({}, fmt::format("{} holds one JSON array, which may be one step or several", file_.name()),
                       "for one step, pass --format jsonl; for several, `jq -c '.[]'` gives each a line");
    }
    if (lines > 0) check_columns();
  }

 private:
  // `a.b` is also the field `b` of the field `a`, and `$1` the first item of a list.
  struct Path {
    std::string name;
    const JsonTree* value;
  };
  struct Column {
    bool seen = false;
    // For names of fields: whether it may stand for this column.
    std::unordered_map<std::string, bool> is_near;
  };
  static constexpr std::size_t max_names = 1000;

  [[nodiscard]] JsonTree parse(bool first) const {
    std::variant<JsonTree, std::string> parsed = parse_json(line_.text);
    const std::string_view text = trimmed(line_.text);
    if (const std::string* error = std::get_if<std::string>(&parsed)) {
      if (first && (text == "[" || text == "{" || text.starts_with("[{") || text.ends_with(',') || text.ends_with('[')))
        file_.fail_as_json_document();
      file_.fail(line_, {{}, "this line is not one JSON value", shortened(*error)});
    }
    auto& value = std::get<JsonTree>(parsed);
    if (first && value.type == JsonType::array && !value.parts.empty() &&
        std::ranges::all_of(value.parts, &JsonTree::has_parts))
      file_.fail_as_json_document();
    return std::move(value);
  }

  void add_paths(const JsonTree& value, const std::string& prefix, std::vector<Path>& paths) {
    const bool in_list = value.type == JsonType::array;
    for (const JsonTree& part : value.parts) {
      if (!in_list) paths.push_back({prefix + part.name, &part});
      if (!part.has_parts()) continue;
      const std::string name = prefix + part.name + (part.type == JsonType::array ? "[]" : ".");
      add_paths(part, name, in_list ? inside_lists_ : paths);
    }
  }

  void check_unique(const std::string& name) const {
    if (std::ranges::count(paths_, name, &Path::name) > 1)
      file_.fail(line_, {name, fmt::format("two fields have the name `{}`", name), "keep one of them"});
    if (const std::size_t dot = name.rfind('.'); dot != std::string::npos) check_unique(name.substr(0, dot));
  }

  // The field with just this name, or else the one with it in another case.
  [[nodiscard]] const JsonTree* field(const std::string& name) const {
    auto found = std::ranges::find(paths_, name, &Path::name);
    if (found == paths_.end()) {
      const auto same = [&](const Path& path) { return same_but_case(path.name, name); };
      found = std::ranges::find_if(paths_, same);
      if (found == paths_.end()) return nullptr;
      if (std::ranges::count_if(paths_, same) > 1)
        file_.fail(line_, {found->name, fmt::format("two fields have the name `{}`, but for case", name),
                           "write it as one of them does"});
    }
    check_unique(found->name);
    return found->value;
  }

  static Cell::Type type_of(const JsonTree& value) {
    if (value.has_parts()) return value.type == JsonType::array ? Cell::Type::list : Cell::Type::object;
    return value.type == JsonType::number ? Cell::Type::json_number : Cell::Type::text;
  }

  // Without the items of a list.
  static Cell cell_of(const JsonTree* value) {
    if (value == nullptr) return {};
    const bool spelt = value->type == JsonType::object || !value->parts.empty();
    return {spelt ? value->spelling() : value->text, type_of(*value)};
  }

  [[nodiscard]] std::size_t place_of(const std::string& name, const JsonTree* value) const {
    const auto path = std::ranges::find(paths_, value, &Path::value);
    if (path != paths_.end()) return static_cast<std::size_t>(path - paths_.begin());
    const auto same = [&](const Mapping::Column& column) { return same_but_case(column.name, name); };
    return paths_.size() +
           static_cast<std::size_t>(std::ranges::find_if(mapping_.columns, same) - mapping_.columns.begin());
  }

  void read_cell(Slot slot) {
    const std::string& name = mapping_.columns[slot].name;
    const JsonTree* value = field(name);
    Column& column = columns_[slot];
    Cell& cell = row_.cells[slot] = cell_of(value);
    if (cell.type == Cell::Type::list) {
      for (const JsonTree& item : value->parts) cell.items.push_back(cell_of(&item));
    }
    row_.places[slot] = place_of(name, value);
    column.seen = column.seen || value != nullptr;
    for (const Path& path : paths_) {
      const auto known = column.is_near.find(path.name);
      const auto is_used = [&](const Mapping::Column& used) { return same_but_case(used.name, path.name); };
      bool near = known != column.is_near.end()
                      ? known->second
                      : is_near_field(name, path.name) && std::ranges::none_of(mapping_.columns, is_used);
      // A line with two values shows that `status_code` is not `status`. Nothing shows that of `hrs` and `hours`.
      if (near && value != nullptr && cell.text != cell_of(path.value).text)
        near = words_of(path.name).size() <= words_of(name).size();
      if (known != column.is_near.end()) {
        known->second = near;
      } else if (column.is_near.size() < max_names) {
        column.is_near.emplace(path.name, near);
      }
      if (near && cell.text.empty() && path.value->type != JsonType::object && !cell_of(path.value).text.empty())
        cell.near = path.name;
    }
  }

  void read_row(const JsonTree& value) {
    paths_.clear();
    inside_lists_.clear();
    if (value.type == JsonType::object) {
      add_paths(value, {}, paths_);
    } else if (!mapping_.columns.empty()) {
      const bool numbered =
          std::ranges::all_of(mapping_.columns, [](const Mapping::Column& one) { return one.position.has_value(); });
      if (value.type != JsonType::array || !numbered)
        file_.fail(line_, {{}, "expected an object, since the map names fields"});
      for (const JsonTree& item : value.parts) paths_.push_back({fmt::format("${}", paths_.size() + 1), &item});
    }
    for (Slot slot = 0; slot < columns_.size(); ++slot) read_cell(slot);
    row_.fields.clear();
    for (const Path& path : paths_) row_.fields.push_back({path.name, path.value->text, type_of(*path.value)});

    Step marked;
    const JsonTree* listing = nullptr;
    if (mapping_.actions) {
      listing = field(mapping_.columns[*mapping_.actions].name);
    } else if (mapping_.rules.empty()) {
      listing = value.type == JsonType::object ? listing_field() : &value;
      if (listing == nullptr) marked = read_marks(value);
    }
    understood_ = understood_ || listing != nullptr;
    several_names_ = listing != nullptr && listing->parts.size() > 1 && mapping_.columns.empty();
    note_unread(value, listing);
    entries_.add(line_, row_, std::move(marked), listing == nullptr ? std::string() : names_in(*listing));
  }

  void note_unread(const JsonTree& value, const JsonTree* listing) {
    row_.unread.clear();
    if (value.type != JsonType::object) return;
    const bool marks = listing == nullptr && mapping_.rules.empty();
    for (const Path& path : boost::join(paths_, inside_lists_)) {
      if (path.value == listing || !entries_.may_name_actions(path.name)) continue;
      if (marks && path.name == path.value->name && entries_.names.of_column(path.name)) continue;
      row_.unread.push_back({path.name, path.value->text});
      for (const JsonTree& item : path.value->parts) row_.unread.push_back({path.name, item.text});
    }
  }

  [[nodiscard]] const JsonTree* listing_field() const {
    for (const char* name : {"action", "actions", "event", "events"}) {
      if (const JsonTree* found = entries_.names.of_column(name) ? nullptr : field(name)) return found;
    }
    return nullptr;
  }

  [[nodiscard]] std::string names_in(const JsonTree& value) const {
    const auto is_name = [](const JsonTree& item) { return item.type == JsonType::string; };
    if (is_name(value) || value.type == JsonType::null || (mapping_.actions && !value.has_parts())) return value.text;
    if (value.type != JsonType::array || !std::ranges::all_of(value.parts, is_name)) {
      file_.fail(line_, {value.name, "expected the name of an action, or a list of names",
                         "give each step a line of its own, outside any larger JSON document, or name the field with "
                         "`actions FIELD`"});
    }
    std::string text;
    for (const JsonTree& item : value.parts) (text += item.text) += ',';
    return text;
  }

  // An object with a field for each action.
  Step read_marks(const JsonTree& object) {
    Step present;
    Step marked;
    for (const JsonTree& part : object.parts) {
      const std::optional<ActionId> action = entries_.names.of_column(part.name);
      if (!action) continue;
      const std::optional<bool> mark = part.has_parts() ? std::nullopt : entries_.names.read_mark(line_, part.text);
      if (!mark) file_.fail(line_, {part.name, fmt::format("expected true or false for `{}`", part.name)});
      if (std::ranges::binary_search(present, *action))
        file_.fail(line_, {part.name, fmt::format("two fields have the name `{}`", part.name), "keep one of them"});
      add_action(present, *action);
      if (*mark) add_action(marked, *action);
    }
    for (const JsonTree& part : object.parts) {
      if (entries_.names.of_column(part.name)) continue;
      if (part.type == JsonType::boolean && part.text == "true") entries_.names.named(line_, part.name);
      if (checked_.size() < max_names && checked_.insert(part.name).second)
        entries_.names.check_column(line_, part.name, present);
    }
    understood_ = understood_ || !present.empty() || object.parts.empty();
    if (present.empty()) {
      check_hidden();
      check_silent(object);
    }
    return marked;
  }

  // Names of actions in an object that has no marks.
  void check_hidden() {
    for (const Path& path : boost::join(paths_, inside_lists_)) {
      const auto names_action = [&](const JsonTree& item) { return !entries_.names.known_in(item.text).empty(); };
      if (!names_action(*path.value) && std::ranges::none_of(path.value->parts, names_action)) continue;
      file_.object(
          line_, {path.value->name, fmt::format("the field {} holds an action, but is not read for actions", path.name),
                  how_to_read({path.name, path.value->text}, "")});
    }
  }

  // An object that has no place for actions.
  void check_silent(const JsonTree& object) {
    if (object.parts.empty() || std::ranges::count(object.parts, JsonType::boolean, &JsonTree::type) > 0) return;
    silent_ = true;
    file_.warn(line_, {{},
                       "this object has no field `actions`, and none named after an action",
                       "it counts as a step without actions"});
  }

  void check_columns() const {
    Diagnostics diagnostics;
    for (Slot slot = 0; slot < columns_.size(); ++slot) {
      if (columns_[slot].seen) continue;
      const Mapping::Column& column = mapping_.columns[slot];
      std::vector<std::string> names;
      for (const auto& entry : columns_[slot].is_near) names.push_back(entry.first);
      std::ranges::sort(names);
      diagnostics.error(column.span, fmt::format("no line of {} has the field `{}`", file_.name(), column.name),
                        suggestion(column.name, names));
    }
    diagnostics.throw_if_failed();
    if (silent_ && !understood_) {
      file_.object({{},
                    fmt::format("no line of {} has a field `actions`, or one named after an action", file_.name()),
                    "say how its fields make actions, with --map or --rule"});
    }
  }

  Entries& entries_;
  const Mapping& mapping_;
  LogFile& file_;
  LogLine line_;
  std::vector<Column> columns_;
  std::vector<Path> paths_;
  std::vector<Path> inside_lists_;  // such as `items[].name`, which are no columns
  Row row_;
  std::set<std::string> checked_;
  bool several_names_ = false;  // the last line lists more than one action
  bool understood_ = false;     // some line has a place for actions
  bool silent_ = false;         // some line has none
};

}  // namespace

void read_json_lines(Entries& entries, Records& records, bool maybe_document) {
  JsonReader(entries).read(records, maybe_document);
}

}  // namespace warrant::contracts
