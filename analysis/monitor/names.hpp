// When two names of columns, actions or values are the same, and when one may have been meant for the other.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warrant::contracts {

inline constexpr std::string_view decimal_digits = "0123456789";

std::string_view trimmed(std::string_view text);
bool has_digit(std::string_view text);
bool only_digits(std::string_view text);
bool is_hexadecimal(std::string_view text);
// Whether it is one of the words of the list, which single spaces part.
bool is_among(std::string_view word, std::string_view list);

// In lower case, and with the plain form of each letter that has others, such as a full-width one.
std::string lowered(std::string_view text);
bool same_but_case(std::string_view a, std::string_view b);
// The words of `createdAt` or `Created at`, in lower case.
std::vector<std::string> words_of(std::string_view name);
// `7` for `7.0`, which is how some programs write a whole number.
std::string_view without_point_zero(std::string_view text);

// `NULL`, `N/A`
bool is_null_word(std::string_view text);
// `1.54182E+18`, as a spreadsheet saves a long number.
bool is_rounded(std::string_view text);

// They differ only by case, spacing, decoration or a slip of the hand.
bool is_misspelling(std::string_view a, std::string_view b);
// The same, or they are two forms of one word, as `open` and `opened` are.
bool is_near_value(std::string_view a, std::string_view b);
// The same, or one is short for the other, or `other` has further words.
bool is_near_field(std::string_view wanted, std::string_view other);

// Whether a column of this name lists the actions of its row.
bool lists_actions(std::string_view column);
// Whether a cell under an action's name says that it happens. Nothing if the cell is no mark.
std::optional<bool> mark_in(std::string_view cell);
bool is_tick(std::string_view cell);

}  // namespace warrant::contracts
