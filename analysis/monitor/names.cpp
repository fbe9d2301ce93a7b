#include "analysis/monitor/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "interpreters/contracts/slips.hpp"
#include "logic/diagnostic.hpp"

namespace warrant::contracts {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

// Without case, spacing, a terminal's colours and Markdown's emphasis. The hyphen of `A-` or `-1` is a sign, and stays.
std::string undecorated(std::string_view original) {
  const std::string text = lowered(without_point_zero(original));
  std::string letters;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool inner = at > 0 && at + 1 < text.size();
    const bool in_number = inner && has_digit(text.substr(at - 1, 1)) && has_digit(text.substr(at + 1, 1));
    const bool decoration =
        std::string_view(" \t\n_.*'\"`").find(text[at]) != std::string::npos || (inner && text[at] == '-');
    if (text[at] == '\x1B') {
      at = std::min(text.find('m', at), text.size());
    } else if (in_number || !decoration) {
      letters += text[at];
    }
  }
  return letters;
}

// `hrs` for `hours`, `desc` for `description`
bool abbreviates(std::string_view shorter, std::string_view longer) {
  if (shorter.size() < 2 || shorter.size() >= longer.size() || shorter[0] != longer[0] || has_digit(longer))
    return false;
  if (shorter.size() > 2 && longer.starts_with(shorter)) return true;
  std::size_t at = 0;
  for (const char letter : shorter) {
    at = longer.find(letter, at);
    if (at++ == std::string::npos) return false;
  }
  return shorter.find_first_of("aeiou", 1) == std::string::npos;
}

bool inflects(std::string_view stem, std::string_view word) {
  if (stem.size() < 3) return false;
  if (stem.ends_with('y') && word.starts_with(stem.substr(0, stem.size() - 1)) &&
      is_among(word.substr(stem.size() - 1), "ied ies"))
    return true;
  if (!word.starts_with(stem)) return false;
  std::string_view ending = word.substr(stem.size());
  if (ending.size() > 2 && ending.front() == stem.back()) ending.remove_prefix(1);
  return is_among(ending, "s es d ed ing");
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n")));
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

bool only_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

bool is_hexadecimal(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return std::isxdigit(byte) != 0; });
}

bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t end = std::min(list.find(' ', at), list.size());
    if (list.substr(at, end - at) == word) return true;
    at = end + 1;
  }
  return false;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  if (is_ascii(text)) {
    for (char& letter : result) letter = static_cast<char>(std::tolower(letter));
    return result;
  }
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> mapped(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(result.c_str())), std::free);
  return mapped ? reinterpret_cast<const char*>(mapped.get()) : result;
}

bool same_but_case(std::string_view a, std::string_view b) {
  return (a.size() == b.size() || !is_ascii(a) || !is_ascii(b)) && lowered(a) == lowered(b);
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  unsigned char before = 0;
  for (const unsigned char byte : name) {
    const bool in_word = byte >= 0x80 || std::isalnum(byte) != 0;
    if (!in_word || (std::isupper(byte) != 0 && std::islower(before) != 0)) words.emplace_back();
    if (in_word) words.back() += static_cast<char>(byte);
    before = byte;
  }
  std::erase(words, "");
  for (std::string& word : words) word = lowered(word);
  return words;
}

std::string_view without_point_zero(std::string_view text) {
  const std::size_t mark = text.find_first_of(".,");
  if (mark == std::string::npos || !is_among(text.substr(mark + 1), "0 00")) return text;
  return only_digits(text.substr(0, mark).substr(text.starts_with('-') ? 1 : 0)) ? text.substr(0, mark) : text;
}

bool is_null_word(std::string_view text) {
  return text == "None" || (text.size() <= 4 && is_among(lowered(text), "null nan n/a #n/a \\n"));
}

bool is_rounded(std::string_view text) {
  const std::size_t exponent = std::min(text.find("E+"), text.find("e+"));
  if (exponent == std::string::npos || exponent < 3 || text.size() != exponent + 4) return false;
  return only_digits(text.substr(0, 1)) && (text[1] == '.' || text[1] == ',') &&
         only_digits(text.substr(2, exponent - 2)) && only_digits(text.substr(exponent + 2)) &&
         text.substr(exponent + 2) > "10";
}

bool is_misspelling(std::string_view a, std::string_view b) {
  const std::string first = undecorated(a);
  const std::string second = undecorated(b);
  if (first == second) return !first.empty();
  const auto is_signed = [](std::string_view text) { return text.starts_with('-') || text.ends_with('-'); };
  return !is_signed(a) && !is_signed(b) && looks_like_slip(a, b);
}

bool is_near_value(std::string_view a, std::string_view b) {
  if (is_misspelling(a, b)) return true;
  const std::string first = undecorated(a);
  const std::string second = undecorated(b);
  const bool swapped = first.size() == 3 && !has_digit(first) && std::ranges::is_permutation(first, second);
  return inflects(first, second) || inflects(second, first) || (swapped && edit_distance(first, second) == 1);
}

bool is_near_field(std::string_view wanted, std::string_view other) {
  if (is_near_value(wanted, other)) return true;
  const std::string first = undecorated(wanted);
  const std::string second = undecorated(other);
  const std::vector<std::string> words = words_of(wanted);
  const std::vector<std::string> others = words_of(other);
  return abbreviates(first, second) || abbreviates(second, first) || !std::ranges::search(others, words).empty();
}

bool lists_actions(std::string_view column) {
  return is_among(lowered(column), "action actions event events");
}

bool is_tick(std::string_view cell) {
  return is_among(lowered(cell), "✓ ✔ ✅ ☑");
}

std::optional<bool> mark_in(std::string_view cell) {
  const std::string word = lowered(without_point_zero(cell));
  if (word.empty() || is_among(word, "0 - ☐ false f no n off nein falsch non faux falso nee onwaar não nej"))
    return false;
  if (is_among(word, "1 x true t yes y on ja j wahr oui vrai si sí sì verdadero vero waar sim") || is_tick(cell))
    return true;
  return std::nullopt;
}

}  // namespace warrant::contracts
