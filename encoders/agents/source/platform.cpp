// The dialect of the 3APL platform.
#include <boost/algorithm/string/classification.hpp>
#include <utility>

#include "encoders/agents/source/grammar.hpp"

namespace warrant::agents::source {
namespace {

// Only these two escapes carry a quotation of Prolog past the end of a line.
bool may_continue_quotation(std::string_view before) {
  const std::string_view code = before.substr(0, before.find_last_not_of(" \t\n\r\f\v") + 1);
  return code.ends_with('\\') || code.ends_with("\\c");
}

// The text between the two ends would be a comment to Prolog, and not to 3APL.
void refuse_nested_comments(const SourcePtr& source) {
  const std::string_view text = source->text();
  std::vector<std::size_t> open;
  std::size_t latest = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Later in a line, `//` may divide and `%` may be quoted, so neither hides what follows.
    if (open.empty() && (at == 0 || text[at - 1] == '\n')) {
      const std::string_view line = text.substr(at, text.find('\n', at) - at);
      const std::string_view rest = line.substr(std::min(line.size(), line.find_first_not_of(" \t")));
      if ((rest.starts_with("//") || rest.starts_with('%')) && !may_continue_quotation(text.substr(0, at))) {
        at += line.size();
        continue;
      }
    }
    if (text.substr(at).starts_with("/*")) open.push_back(latest = at);
    // In an inner `/*/`, the star both opens and closes a comment.
    if (!text.substr(at).starts_with("*/") || open.empty() || open.front() + 1 == at) continue;
    if (open.back() != latest)
      refuse({source, open.back(), open.back() + 2}, "this comment holds another, and only Prolog's comments nest",
             "remove the inner `/*` and `*/`");
    open.pop_back();
  }
}

class PlatformReader : Scanner {
 public:
  PlatformReader(const SourcePtr& source, Sections& sections, File& file)
      : Scanner(scanner_for(source, true)), sections_(sections), file_(file) {}

  void read() {
    sections_.platform = true;
    refuse_nested_comments(source());
    Diagnostics diagnostics;
    read_items(
        diagnostics, [&] { read_section(); }, [&] { return starts_section(); });
    diagnostics.throw_if_failed();
    hold_to_prolog(sections_, file_);
  }

 private:
  // A belief or an action may have a title's name, as `Load(box)` does, unless that is in capitals.
  bool starts_section() {
    const auto is_next = [&](const auto& section) { return accept(section.first); };
    return starts_line() && looking_at(*this, [&, begin = next()] {
             if (!accept("LOAD") && !accept("RULEBASE") && std::ranges::none_of(entry_readers_, is_next)) return false;
             const bool is_call = text().substr(position(), 1).find_first_of("(.") == 0 || peek(":-");
             return !is_call || std::ranges::none_of(span_from(begin).text(), boost::is_from_range('a', 'z'));
           });
  }

  void read_section() {
    const std::size_t begin = next();
    for (const auto& [title, read_entry] : entry_readers_) {
      if (accept(title)) return read_entries(read_entry, title == "CAPABILITIES");
    }
    if (accept("LOAD"))
      return load_prolog(file_.further_sources.emplace_back(open_beside(read_path(*this))), sections_, file_);
    if (!accept("PROGRAM"))
      expected("a section, such as `CAPABILITIES` or `PG-RULES`",
               "properties and domains go in a second file, named by --goals");
    if (std::exchange(named_, true))
      refuse(span_from(begin), "a second program starts here",
             "keep each in a file of its own, and join them with `agent NAME from \"FILE\"`");
    if (!quoted()) expected("the program's name in quotes");
  }

  // The braces round them are optional, and a capability starts with braces of its own.
  void read_entries(const std::function<void()>& read_entry, bool capabilities) {
    if (!starts_line() || !peek(":-")) accept(":");
    const auto starts_capability = [&] { return skip_brackets() && name() && peek("("); };
    const bool braced = !(capabilities && looking_at(*this, starts_capability)) && accept("{");
    while (braced ? !accept("}") : !at_end() && !starts_section()) {
      if (at_end()) expected("`}`");
      read_entry();
      accept_any({",", "."});
    }
  }

  // An entry that is Prolog is read as Prolog. Only one that is not, as with `NOT` or no full stop, is read as 3APL.
  void read_clause() {
    if (peek("%")) return seek(std::min(text().size(), text().find('\n', next())));
    // To try each fact of a list with no full stops would take quadratic time.
    if (next() >= tried_ || peek(":-") || looking_at(*this, [&] { return skip_call(*this) && peek(":-"); })) {
      tried_ = next();
      if (accept_prolog_clause(source(), tried_, sections_)) return seek(tried_);
    }
    read_belief(*this, sections_);
  }

  Update capability() {
    return {read_conditions(*this), read_call(*this, "the capability's name"), {read_conditions(*this)}};
  }

  Sections& sections_;
  File& file_;
  bool named_ = false;
  std::size_t tried_ = 0;  // as Prolog, up to here
  const std::map<std::string_view, std::function<void()>> entry_readers_{
      {"CAPABILITIES", [this] { sections_.updates.push_back(capability()); }},
      {"BELIEFBASE", [this] { read_clause(); }},
      {"GOALBASE", [this] { sections_.goals.push_back(read_query(*this)); }},
      {"PLANBASE", [this] { sections_.plans.push_back(read_plan(*this)); }},
      {"PG-RULES", [this] { sections_.planning_rules.push_back(read_rule(*this, false)); }},
      {"PR-RULES", [this] { sections_.revision_rules.push_back(read_rule(*this, true)); }}};
};

}  // namespace

bool is_platform_program(const SourcePtr& source) {
  Scanner scanner = scanner_for(source, true);
  if (scanner.peek("PROGRAM") || scanner.peek("LOAD") || scanner.peek("CAPABILITIES")) return true;
  return !scanner.accept_any({"BELIEFBASE", "GOALBASE", "PLANBASE", "PG-RULES", "PR-RULES"}).empty() &&
         scanner.peek("{");
}

void read_platform_program(const SourcePtr& source, Sections& sections, File& file) {
  PlatformReader(source, sections, file).read();
}

}  // namespace warrant::agents::source
