// Plain PDL declares nothing, so a misspelt name is a new one. Assumptions and definitions serve as declarations.
#include <algorithm>
#include <array>
#include <set>

#include "encoders/pdl/model.hpp"
#include "encoders/syntax/spelling.hpp"

namespace warrant::pdl {
namespace {

using Kind = syntax::Expression::Kind;

// More names than this with the same digits were generated, and comparing each two would take long.
constexpr std::size_t max_typed_names = 1'000;

// A letter such as `p` or `a2` stands for anything, and needs no introduction.
bool is_letter(const std::string& name) {
  const auto characters = std::ranges::count_if(name, starts_character);
  return characters - std::ssize(syntax::digits_of(name)) - std::ranges::count(name, '_') <= 1;
}

// What some books mean by a name, and how that is written here.
std::optional<std::string> other_meaning(Kind kind, const std::string& name) {
  static const std::vector<std::tuple<Kind, std::set<std::string>, std::string>> meanings{
      {Kind::atom, {"top", "Top", "tt", "T", "verum"}, "truth is written `true`"},
      {Kind::atom, {"bot", "Bot", "bottom", "ff", "F", "falsum"}, "falsity is written `false`"},
      {Kind::action, {"Skip", "SKIP", "nil", "nop", "noop", "id", "eps", "epsilon", "ε"}, "no step is written `skip`"},
      {Kind::action, {"Fail", "FAIL", "abort", "Abort", "ABORT"}, "the program with no run is written `fail`"},
      {Kind::action, {"U", "any", "_"}, "there is no universal program, so list the actions, as in `(a + b)*`"}};
  for (const auto& [place, names, advice] : meanings) {
    if (place == kind && names.contains(name)) return advice;
  }
  const auto raised = [&](std::string_view power) { return name.ends_with(power); };
  if (kind == Kind::action && std::ranges::any_of(std::array{"²", "³", "ⁿ", "ᵀ"}, raised))
    return "a power is written `a ; a`, and the converse `a^-`";
  return std::nullopt;
}

std::string_view noun(Kind kind) {
  return kind == Kind::atom ? "atom" : "action";
}

}  // namespace

void Problem::check_names(const Uses& assumed, Diagnostics& diagnostics) {
  const auto& defined = definitions_.by_name;
  const std::string_view items = defined.empty() ? "assumption" : "assumption or definition";
  std::map<std::pair<Kind, std::u32string>, std::vector<std::string>> families;  // other digits make a sibling
  for (const auto& [key, spans] : assumed) families[{key.first, syntax::digits_of(key.second)}].push_back(key.second);
  const auto meant_by = [&](Kind kind, const std::string& name) -> std::optional<std::string> {
    const std::vector<std::string>& family = families[{kind, syntax::digits_of(name)}];
    if (family.size() > max_typed_names || name.size() == 1) return std::nullopt;
    const auto near = [&](const std::string& other) { return other != name && syntax::is_near(name, other); };
    const auto found = std::ranges::find_if(family, near);
    return found == family.end() ? std::nullopt : std::optional(*found);
  };
  for (const auto& [key, spans] : assumed) {
    const auto& [kind, name] = key;
    if (spans.size() > 1 || defined.contains(name)) continue;
    if (const auto advice = other_meaning(kind, name)) {
      diagnostics.warning(spans[0], fmt::format("`{}` is an {} like any other", name, noun(kind)), *advice);
    } else if (const auto meant = meant_by(kind, name)) {
      const Span own = defined.contains(*meant) ? defined.at(*meant).span : Span();
      if (own.begin <= spans[0].begin && spans[0].end <= own.end) continue;  // as in `let steps = step*`
      diagnostics.warning(spans[0], fmt::format("no other {} has the {} `{}`", items, noun(kind), name),
                          fmt::format("did you mean `{}`?", *meant));
    }
  }
  for (auto& [title, claim] : claims_) {
    Uses uses;
    collect_names(claim.text, uses);
    for (const auto& [key, spans] : uses) {
      if (assumed.contains(key)) continue;
      const auto& [kind, name] = key;
      const std::optional<std::string> meant = meant_by(kind, name);
      const std::string unknown = fmt::format("no {} has the {} `{}`", items, noun(kind), name);
      if (meant && spans.size() == 1) {
        const std::string harmless =
            kind == Kind::atom ? fmt::format("{0} | ~{0}", name) : fmt::format("[{}]true", name);
        diagnostics.error(spans[0], unknown,
                          fmt::format("did you mean `{}`? If not, add `assume {}`", *meant, harmless));
      } else if (meant) {
        claim.goal.caveats.push_back(fmt::format("{}, which is not `{}`", unknown, *meant));
      } else if (const auto advice = other_meaning(kind, name)) {
        claim.goal.caveats.push_back(fmt::format("`{}` is an {} like any other: {}", name, noun(kind), *advice));
      } else if (spans.size() == 1 && !assumptions_.empty() && !is_letter(name)) {
        claim.goal.caveats.push_back(unknown);
      }
    }
  }
}

}  // namespace warrant::pdl
