#include "interpreters/invariants/glossary.hpp"

#include <cctype>
#include <charconv>
#include <tuple>

#include "logic/mapped.hpp"

namespace warrant::invariants {
namespace {

constexpr std::size_t longest_whole_norm = 60;
constexpr std::size_t longest_inner_part = 24;

int nesting(char byte) {
  return byte == '(' || byte == '[' ? 1 : byte == ')' || byte == ']' ? -1 : 0;
}

bool in_word(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || byte == '-' || code >= 0x80;
}

bool is_compound(std::string_view text) {
  int depth = 0;
  for (const char byte : text) {
    depth += nesting(byte);
    if (depth == 0 && (byte == ' ' || byte == '=')) return true;
  }
  return false;
}

// As in `late: O(pay)`.
bool is_norm(std::string_view name) {
  return name.find(": ") != std::string_view::npos;
}

std::string without_inner_parts(std::string_view norm) {
  if (norm.size() <= longest_whole_norm) return std::string(norm);
  std::string text;
  std::size_t opened = 0;
  int depth = 0;
  for (const char byte : norm) {
    depth += nesting(byte);
    if (depth == 0 && byte == ')' && text.size() - opened > longest_inner_part)
      text.replace(opened, text.size(), "...");
    text += byte;
    if (depth == 1 && nesting(byte) == 1) opened = text.size();
  }
  return text;
}

Wording bracketed(Wording wording, char open, char close) {
  if (!is_compound(wording.text())) return wording;
  wording.pieces.front().insert(0, 1, open);
  wording.pieces.back() += close;
  return wording;
}

}  // namespace

std::string Wording::text() const {
  std::string whole = pieces.front();
  for (std::size_t index = 0; index < constants.size(); ++index)
    whole.append(constants[index]).append(pieces[index + 1]);
  return whole;
}

Wording with_constants(std::string_view text, int depth) {
  Wording wording{{""}};
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && in_word(text[end])) ++end;
    const std::string_view before = text.substr(0, at);
    const bool opens = before.empty() || before.ends_with('(') || before.ends_with('=') || before.ends_with(", ");
    const bool closes = end == text.size() || text[end] == ',' || text[end] == ')';
    if (end > at && depth <= 0 && opens && closes) {
      wording.constants.emplace_back(text.substr(at, end - at));
      wording.pieces.emplace_back();
    } else {
      if (end == at) depth -= nesting(text[end++]);
      wording.pieces.back() += text.substr(at, end - at);
    }
    at = end;
  }
  return wording;
}

Glossary::Glossary(const System& system) {
  std::map<std::string, std::size_t> uses;
  for (const Variable& variable : system.variables()) {
    if (is_norm(variable.name)) ++uses[without_inner_parts(variable.name)];
  }
  for (const Variable& variable : system.variables()) {
    Gloss& gloss = variables.emplace_back();
    if (is_norm(variable.name)) {
      const std::string brief = without_inner_parts(variable.name);
      gloss.name = {{uses[brief] == 1 ? brief : variable.name}};
    } else {
      gloss.name = with_constants(variable.name, 1);
    }
    if (variable.values == std::vector<std::string>{"false", "true"}) {
      gloss.name = bracketed(std::move(gloss.name), '{', '}');
      continue;
    }
    gloss.kind = Gloss::Kind::value;
    gloss.values =
        mapped(variable.values, [](const std::string& value) { return bracketed(with_constants(value, 0), '(', ')'); });
  }
}

std::optional<std::int64_t> as_number(std::string_view constant) {
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(constant.data(), constant.data() + constant.size(), number);
  // A range must spell its members as they are written, so `007` is a word.
  if (error != std::errc() || std::to_string(number) != constant) return std::nullopt;
  return number;
}

bool ConstantOrder::operator()(const std::string& a, const std::string& b) const {
  const std::int64_t first = as_number(a).value_or(INT64_MAX);
  const std::int64_t second = as_number(b).value_or(INT64_MAX);
  return std::tie(first, a) < std::tie(second, b);
}

}  // namespace warrant::invariants
