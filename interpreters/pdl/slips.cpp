// In a file with no assumptions, only the goals can show that a name is misspelt.
#include <algorithm>

#include "encoders/syntax/spelling.hpp"
#include "interpreters/pdl/interpreted.hpp"

namespace warrant::pdl {

void InterpretedProblem::note_slips_among_goals() {
  // More names than this with the same digits were generated, and comparing each two would take long.
  constexpr std::size_t max_typed_names = 200;
  if (!assumptions_.empty()) return;
  Uses in_file;
  for (const auto& [title, claim] : claims_) collect_names(claim.text, in_file);
  std::map<std::pair<Term::Kind, std::u32string>, std::vector<std::string>> families;
  for (const auto& [key, spans] : in_file) {
    const auto& [kind, name] = key;
    const std::u32string digits = syntax::digits_of(name);
    // `p` and `P` are no slips for each other, and the encoder compares names with the defined ones.
    if (name.size() > digits.size() + 1 && !definitions_.by_name.contains(name))
      families[{kind, digits}].push_back(name);
  }
  for (const auto& [title, definition] : definitions_.by_name) {
    for (const auto& [kind, text] : definition.readings) collect_names(text, in_file);
  }
  for (auto& [title, claim] : claims_) {
    Uses uses;
    collect_names(claim.text, uses);
    for (const auto& use : uses) {
      const std::string& name = use.first.second;
      if (in_file[use.first].size() > 1 || definitions_.by_name.contains(name)) continue;
      const std::vector<std::string>& family = families[{use.first.first, syntax::digits_of(name)}];
      if (family.size() > max_typed_names) continue;
      const auto near = std::ranges::find_if(
          family, [&](const std::string& other) { return other != name && syntax::is_near(name, other); });
      if (near != family.end())
        claim.goal.caveats.push_back(fmt::format("`{}` occurs only here, and is spelt almost like `{}`", name, *near));
    }
  }
}

}  // namespace warrant::pdl
