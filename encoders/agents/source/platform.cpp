// The dialect of the 3APL platform.
#include <algorithm>
#include <array>

#include "encoders/agents/source/grammar.hpp"

namespace warrant::agents::source {
namespace {

syntax::Lexicon platform_lexicon(std::string line_comment = "//") {
  return {std::move(line_comment), native_lexicon().reserved, true, native_lexicon().quotes};
}

class PlatformReader {
 public:
  PlatformReader(const SourcePtr& source, File& file) : scanner_(source, platform_lexicon()), file_(file) {}

  Sections read() {
    Diagnostics diagnostics;
    scanner_.read_items(
        diagnostics, [&] { read_section(); }, [&] { return starts_section(); });
    diagnostics.throw_if_failed();
    return std::move(sections_);
  }

 private:
  bool starts_section() {
    constexpr std::array titles{"LOAD", "CAPABILITIES", "BELIEFBASE", "GOALBASE", "PLANBASE", "PG-RULES", "PR-RULES"};
    return scanner_.starts_line() &&
           std::ranges::any_of(titles, [&](const char* title) { return scanner_.peek(title); });
  }

  void read_section() {
    if (scanner_.accept("PROGRAM")) {
      if (!scanner_.quoted()) scanner_.expected("the program's name in quotes");
    } else if (scanner_.accept("LOAD")) {
      load();
    } else if (scanner_.accept("CAPABILITIES")) {
      read_entries([&] { read_capability(); });
    } else if (scanner_.accept("BELIEFBASE")) {
      read_entries([&] { read_belief(scanner_, sections_); });
    } else if (scanner_.accept("GOALBASE")) {
      read_entries([&] { sections_.goals.push_back(read_query(scanner_)); });
    } else if (scanner_.accept("PLANBASE")) {
      read_entries([&] { sections_.plans.push_back(read_plan(scanner_)); });
    } else if (scanner_.accept("PG-RULES")) {
      read_entries([&] { sections_.planning_rules.push_back(read_planning_rule(scanner_)); });
    } else if (scanner_.accept("PR-RULES")) {
      read_entries([&] { sections_.revision_rules.push_back(read_revision_rule(scanner_)); });
    } else {
      scanner_.expected("a section, such as `CAPABILITIES` or `PG-RULES`",
                        "properties and domains go in a second file, named by --goals");
    }
  }

  void read_entries(const std::function<void()>& read_entry) {
    scanner_.accept(":");
    const bool braced = scanner_.peek("{") && looking_at(scanner_, [&] {
                          scanner_.skip_brackets();
                          return scanner_.at_end() || !scanner_.name() || !scanner_.peek("(");
                        });
    if (braced) scanner_.expect("{");
    while (braced ? !scanner_.accept("}") : !scanner_.at_end() && !starts_section()) {
      if (scanner_.at_end()) scanner_.expected("`}`");
      read_entry();
      if (!scanner_.accept(",")) scanner_.accept(".");
    }
  }

  void read_capability() {
    Phrase precondition = read_conditions(scanner_);
    Phrase call = read_call(scanner_, "the capability's name");
    sections_.updates.push_back({std::move(precondition), std::move(call), {read_conditions(scanner_)}});
  }

  void load() {
    const std::optional<Name> path = scanner_.quoted();
    if (!path) scanner_.expected("a file's name in quotes");
    syntax::Scanner prolog(file_.further_sources.emplace_back(open_beside(*path)), platform_lexicon("%"));
    while (!prolog.at_end()) read_belief(prolog, sections_);
  }

  syntax::Scanner scanner_;
  File& file_;
  Sections sections_{.platform = true};
};

}  // namespace

bool is_platform_program(const SourcePtr& source) {
  syntax::Scanner scanner(source, platform_lexicon());
  if (scanner.peek("PROGRAM") || scanner.peek("LOAD") || scanner.peek("CAPABILITIES")) return true;
  for (const char* title : {"BELIEFBASE", "GOALBASE", "PLANBASE", "PG-RULES"}) {
    if (scanner.accept(title)) return scanner.peek("{");
  }
  return false;
}

Sections read_platform_program(const SourcePtr& source, File& file) {
  return PlatformReader(source, file).read();
}

}  // namespace warrant::agents::source
