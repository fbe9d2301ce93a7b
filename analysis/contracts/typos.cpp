#include "analysis/contracts/typos.hpp"

#include <algorithm>
#include <cctype>

namespace warrant::contracts {
namespace {

// In lower case, without `_`, spaces or hyphens.
std::string folded(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (letter != '_' && letter != ' ' && letter != '-') letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

std::string digits_of(std::string_view name) {
  std::string digits(name);
  std::erase_if(digits, [](unsigned char letter) { return std::isdigit(letter) == 0; });
  return digits;
}

// `payA`, `pay_b`
bool ends_in_index(std::string_view name) {
  if (name.ends_with('}')) name.remove_suffix(1);
  if (name.size() < 2) return false;
  const char before = name[name.size() - 2];
  return std::isupper(static_cast<unsigned char>(name.back())) != 0 || before == '_' || before == ' ';
}

// The `{sender,receiver}` of an action.
std::string_view parties_of(std::string_view name) {
  return name.starts_with('{') && !name.ends_with('}') ? name.substr(0, name.find('}') + 1) : std::string_view();
}

}  // namespace

bool looks_like_slip(std::string_view name, std::string_view other) {
  if (parties_of(name) != parties_of(other) || digits_of(name) != digits_of(other)) return false;
  name.remove_prefix(parties_of(name).size());
  other.remove_prefix(parties_of(other).size());
  std::string shorter = folded(name);
  std::string longer = folded(other);
  if (shorter == longer) return shorter.size() > 1;
  if (shorter.size() > longer.size()) shorter.swap(longer);
  const std::size_t allowed = shorter.size() >= 10 ? 2 : 1;
  if (longer.size() - digits_of(longer).size() < 4 || longer.size() > shorter.size() + allowed) return false;
  if (ends_in_index(name) && ends_in_index(other)) return false;
  const auto differs = static_cast<std::size_t>(std::ranges::mismatch(shorter, longer).in1 - shorter.begin());
  for (const std::string_view prefix : {"un", "re", "de", "in"}) {
    for (std::size_t at = differs - std::min<std::size_t>(differs, 2); at <= differs; ++at) {
      if (std::string(shorter).insert(at, prefix) == longer) return false;
    }
  }
  return edit_distance(shorter, longer) <= allowed;
}

std::vector<std::pair<ActionId, ActionId>> likely_typos(const Contract& contract) {
  // Only names with the same parties and digits can be slips for each other, which keeps large families cheap.
  std::map<std::string, std::vector<ActionId>> families;
  for (ActionId action = 0; action < contract.actions.size(); ++action) {
    const std::string& name = contract.actions[action];
    families[std::string(parties_of(name)) + digits_of(name)].push_back(action);
  }
  std::vector<std::pair<ActionId, ActionId>> pairs;
  for (const auto& [key, family] : families) {
    for (const ActionId rare : family) {
      const std::size_t count = contract.uses[rare].count;
      const auto meant = std::ranges::find_if(family, [&](ActionId other) {
        const std::size_t others = contract.uses[other].count;
        return count > 0 && (others > count || (others == count && other < rare)) &&
               looks_like_slip(contract.actions[rare], contract.actions[other]) &&
               !contract.excluded({std::min(rare, other), std::max(rare, other)});
      });
      if (meant != family.end()) pairs.emplace_back(rare, *meant);
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace warrant::contracts
