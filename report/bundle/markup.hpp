// A user's text as markup for the page or for LaTeX.
#pragma once

#include "report/bundle/notation.hpp"
#include "report/json.hpp"

namespace warrant::report {

struct Markup {
  Medium medium;

  [[nodiscard]] std::size_t limit(std::size_t on_screen, std::size_t on_paper) const {
    return medium == Medium::html ? on_screen : on_paper;
  }
  [[nodiscard]] std::string code(const std::string& text) const;
  // A message, which quotes pieces of the source between backticks.
  [[nodiscard]] std::string prose(const std::string& text) const;
  // On paper, a line of evidence gets the signs of mathematics. The page keeps the source's own.
  [[nodiscard]] std::string signs(const std::string& line, bool logical) const {
    return medium == Medium::html ? line : with_signs(line, logical);
  }
  // The first lines as `prose` and as `code`, each with its `indent`, and then how many more there are.
  [[nodiscard]] Json texts(std::vector<std::string> lines, std::size_t most) const;
};

}  // namespace warrant::report
