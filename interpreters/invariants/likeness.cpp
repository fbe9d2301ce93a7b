#include "interpreters/invariants/likeness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

namespace warrant::invariants {
namespace {

struct Family {
  Wording first;
  std::string letter;                     // that the text does not have; empty if it has them all
  std::vector<std::size_t> places = {};   // of the constant in which the members differ
  std::vector<std::string> members = {};  // empty while there is only the first

  bool admit(const Wording& other) {
    if (other.pieces != first.pieces) return false;
    std::vector<std::size_t> differences;
    for (std::size_t place = 0; place < first.constants.size(); ++place) {
      if (other.constants[place] != first.constants[place]) differences.push_back(place);
    }
    if (differences.empty()) return true;
    const auto is_uniform = [&](const Wording& text) {
      return std::ranges::all_of(
          differences, [&](std::size_t place) { return text.constants[place] == text.constants[differences[0]]; });
    };
    if (letter.empty() || !is_uniform(first) || !is_uniform(other) || (!places.empty() && places != differences))
      return false;
    places = differences;
    if (members.empty()) members.push_back(first.constants[places[0]]);
    if (std::ranges::count(members, other.constants[places[0]]) == 0) members.push_back(other.constants[places[0]]);
    return true;
  }

  [[nodiscard]] Lines lines() const {
    Wording general = first;
    for (const std::size_t place : places) general.constants[place] = letter;
    Lines result;
    boost::split(result, general.text(), [](char byte) { return byte == '\n'; });
    if (members.empty()) return result;
    for (std::string& line : result) line.insert(0, "  ");
    result.insert(result.begin(), fmt::format("for {} in {}:", letter, set_text(members)));
    return result;
  }
};

std::string unused_letter(const std::string& text) {
  for (const char letter : std::string_view("XYZWUV")) {
    if (text.find(letter) == std::string::npos) return {letter};
  }
  return {};
}

// The letters that quantifiers bind are no constants.
bool may_be_bound(const std::string& constant) {
  return constant[0] >= 'I' && constant[0] <= 'N' && constant.find_first_not_of("0123456789", 1) == std::string::npos;
}

}  // namespace

std::vector<Lines> with_like_ones_joined(const std::vector<Lines>& texts) {
  std::vector<Family> families;
  for (const Lines& lines : texts) {
    const std::string text = fmt::format("{}", fmt::join(lines, "\n"));
    const Wording found = with_constants(text, 1);
    Wording wording{{found.pieces[0]}};
    for (std::size_t place = 0; place < found.constants.size(); ++place) {
      if (may_be_bound(found.constants[place])) {
        wording.pieces.back() += found.constants[place] + found.pieces[place + 1];
      } else {
        wording.constants.push_back(found.constants[place]);
        wording.pieces.push_back(found.pieces[place + 1]);
      }
    }
    if (std::ranges::none_of(families, [&](Family& family) { return family.admit(wording); }))
      families.push_back({wording, unused_letter(text)});
  }
  std::vector<Lines> joined;
  joined.reserve(families.size());
  for (const Family& family : families) joined.push_back(family.lines());
  return joined;
}

}  // namespace warrant::invariants
