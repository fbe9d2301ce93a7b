#include "report/bundle/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/bundle/escape.hpp"

namespace warrant::report {

std::string Markup::code(const std::string& text) const {
  return medium == Medium::html ? html_text(abridged(text, 10'000)) : latex_code(text);
}

std::string Markup::prose(const std::string& text) const {
  const bool html = medium == Medium::html;
  const auto plain = html ? html_text : latex_text;
  const std::string line = abridged(text, 3000);
  std::string markup;
  std::size_t from = 0;
  for (std::size_t open = line.find('`'); open != std::string::npos; open = line.find('`', from)) {
    const std::size_t close = line.find('`', open + 1);
    if (close == std::string::npos) break;
    markup += plain(line.substr(from, open - from)) + (html ? "<code>" : "\\texttt{");
    markup += code(line.substr(open + 1, close - open - 1)) + (html ? "</code>" : "}");
    from = close + 1;
  }
  return markup + plain(line.substr(from));
}

Json Markup::texts(std::vector<std::string> lines, std::size_t most) const {
  if (lines.size() > most) {
    lines[most] = fmt::format("… and {} more", lines.size() - most);
    lines.resize(most + 1);
  }
  Json list = Json::array();
  for (const std::string& line : lines) {
    constexpr std::size_t deepest = 12;
    const std::size_t indent = std::min({line.find_first_not_of(' '), line.size(), deepest});
    list.push_back({{"prose", prose(line)}, {"code", code(line)}, {"indent", indent}});
  }
  return list;
}

}  // namespace warrant::report
