// A user's text, written so that it stays text in each language of the bundle.
#pragma once

#include <string>
#include <string_view>

namespace warrant::report {

std::string html_text(const std::string& text);
// For pdflatex with its default fonts. A character that they lack is shown as its code point.
std::string latex_text(const std::string& text);
// The same in a typewriter font, with each space kept.
std::string latex_code(const std::string& text);
// The same inside a formula, in the font of a command such as `textit`. It breaks only where nothing else can.
std::string latex_in_math(const std::string& text, std::string_view font);
// The same for hyperref to make a PDF bookmark of, which has every character and no fonts.
std::string latex_bookmark(const std::string& text);
std::string shell_word(const std::string& text);

// In ems.
struct Widths {
  double word = 0;  // of the widest piece that cannot break
  double line = 0;  // of it all on one line
};
// An estimate from above, for a text that has code between backticks.
Widths latex_widths(const std::string& prose);

std::string without_accents(const std::string& text);
// At most about `limit` bytes of the text, and then an ellipsis.
std::string abridged(std::string text, std::size_t limit);

}  // namespace warrant::report
