#include "encoders/syntax/scanner.hpp"

#include <utf8proc.h>

#include <array>
#include <cctype>
#include <charconv>

namespace warrant::syntax {
namespace {

const std::unordered_map<std::string_view, std::vector<std::string_view>> other_spellings{
    {"~", {"¬", "∼"}},
    {"!", {"¬"}},
    {"&", {"∧"}},
    {"^", {"∧"}},
    {"|", {"∨"}},
    {"->", {"→", "⟶", "⇒", "⟹", "⊃"}},
    {"<-", {"←", "⟵"}},
    {"<->", {"↔", "⟷", "⇔", "⟺", "≡"}},
    {"<", {"⟨", "〈"}},
    {">", {"⟩", "〉"}},
    {"+", {"∪"}},
    {"*", {"∗", "⋆"}},
    {"-", {"−", "–"}},
    {".", {"·", "⋅"}},
    {"<=", {"≤"}},
    {">=", {"≥"}},
    {"!=", {"≠"}},
    {"...", {"…"}},
    {"true", {"⊤"}},
    {"false", {"⊥"}},
    {"not", {"¬"}},
    {"and", {"∧"}},
    {"or", {"∨"}},
    {"xor", {"⊕"}},
    {"forall", {"∀"}},
    {"exists", {"∃"}},
    {"in", {"∈"}},
    {"always", {"□", "◻"}},
    {"possibly", {"◇", "◊"}}};

// A symbol never matches the start of one of these.
constexpr std::array<std::string_view, 9> long_symbols{"<->", "->", "<-", "<=", ">=", "!=", "==", "...", ".."};

// The length in bytes of the first character if it can be part of a word, and else 0.
std::size_t word_character(std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte < 0x80) return std::isalnum(byte) != 0 || byte == '_' ? 1 : 0;
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  const utf8proc_category_t category = utf8proc_category(code);
  const bool letter_mark_or_number = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
  return length > 0 && letter_mark_or_number ? static_cast<std::size_t>(length) : 0;
}

}  // namespace

std::size_t Scanner::next() {
  if (position_ == skipped_from_) return skipped_to_;
  std::size_t at = position_;
  while (true) {
    at = std::min(text().size(), text().find_first_not_of(" \t\n\f\v", at));
    if (text().substr(at).starts_with(lexicon_.line_comment)) {
      at = text().find('\n', at);
    } else if (text().substr(at).starts_with("/*")) {
      const std::size_t close = text().find("*/", at + 2);
      if (close == std::string::npos) throw InputError({source_, at, at + 2}, "this comment is never closed");
      at = close + 2;
    } else {
      skipped_from_ = position_;
      return skipped_to_ = at;
    }
  }
}

std::size_t Scanner::word_end(std::size_t begin) const {
  while (const std::size_t length = word_character(text().substr(begin))) begin += length;
  return begin;
}

bool Scanner::same_word(std::string_view a, std::string_view b) const {
  if (!lexicon_.ignore_case) return a == b;
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

bool Scanner::is_reserved(std::string_view word) const {
  return std::ranges::any_of(lexicon_.reserved, [&](const std::string& other) { return same_word(word, other); });
}

std::size_t Scanner::match(std::string_view token) {
  const std::string_view rest = text().substr(next());
  if (rest.empty()) return 0;
  // Most tries fail at the first byte. This bit is all that the two cases of a letter differ in.
  if ((rest.front() | 0x20) == (token.front() | 0x20) && same_word(rest.substr(0, token.size()), token)) {
    const auto continues = [&](std::string_view longer) {
      return longer.size() > token.size() && rest.starts_with(longer);
    };
    const bool keyword = std::isalnum(static_cast<unsigned char>(token.back())) != 0;
    const bool cut_short =
        keyword ? word_character(rest.substr(token.size())) > 0 : std::ranges::any_of(long_symbols, continues);
    return cut_short ? 0 : token.size();
  }
  if (static_cast<unsigned char>(rest.front()) < 0x80 || !other_spellings.contains(token)) return 0;
  for (const std::string_view spelling : other_spellings.at(token)) {
    if (rest.starts_with(spelling)) return spelling.size();
  }
  return 0;
}

bool Scanner::accept(std::string_view token) {
  const std::size_t length = match(token);
  if (length > 0) position_ = next() + length;
  return length > 0;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) expected(fmt::format("`{}`", token));
}

std::string_view Scanner::accept_any(std::initializer_list<std::string_view> tokens) {
  const auto* found = std::ranges::find_if(tokens, [&](std::string_view token) { return accept(token); });
  return found == tokens.end() ? "" : *found;
}

std::optional<Name> Scanner::word() {
  const std::size_t begin = next();
  const std::size_t end = word_end(begin);
  if (end == begin) return std::nullopt;
  position_ = end;
  return Name{std::string(text().substr(begin, end - begin)), span_from(begin)};
}

std::optional<Name> Scanner::name() {
  const std::size_t before = position_;
  std::optional<Name> found = word();
  if (found && std::isdigit(static_cast<unsigned char>(found->text[0])) == 0 && !is_reserved(found->text)) return found;
  position_ = before;
  return std::nullopt;
}

Name Scanner::expect_name(std::string_view what) {
  std::optional<Name> found = name();
  if (!found) expected(what);
  return std::move(*found);
}

std::optional<std::int64_t> Scanner::number() {
  const std::size_t begin = next();
  const std::string_view digits = text().substr(begin, word_end(begin) - begin);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  position_ = begin + digits.size();
  std::int64_t value = 0;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
  if (error != std::errc()) refuse(span_from(begin), "this number is too large");
  return value;
}

std::optional<Name> Scanner::quoted(char quote) {
  const std::size_t begin = next();
  if (!text().substr(begin).starts_with(quote)) return std::nullopt;
  std::string content;
  for (std::size_t at = begin + 1; at < text().size() && text()[at] != '\n'; ++at) {
    if (text()[at] == quote && !text().substr(++at).starts_with(quote)) {
      position_ = at;
      return Name{std::move(content), span_from(begin)};
    }
    content += text()[at];
  }
  throw InputError({source_, begin, begin + 1}, "this quotation is not closed on its line");
}

void Scanner::skip_token() {
  const std::size_t begin = next();
  position_ = std::min(text().size(), std::max(begin + 1, word_end(begin)));
  while (position_ < text().size() && !starts_character(text()[position_])) ++position_;
}

// One that is not closed is left to whoever reads it.
bool Scanner::skip_quotation() {
  const std::size_t begin = next();
  if (at_end() || lexicon_.quotes.find(text()[begin]) == std::string::npos) return false;
  const std::size_t end = text().find_first_of(std::string{text()[begin], '\n'}, begin + 1);
  if (end == std::string::npos || text()[end] == '\n') return false;
  position_ = end + 1;
  return true;
}

bool Scanner::skip_brackets() {
  const auto at_one_of = [&](std::string_view brackets) {
    return !at_end() && brackets.find(text()[next()]) != std::string::npos;
  };
  if (!at_one_of("([{")) return false;
  const std::size_t open = next();
  if (!bracket_ends_.contains(open)) {
    const Level level(*this);
    skip_token();
    while (!at_end() && !at_one_of(")]}")) {
      if (!skip_brackets() && !skip_quotation()) skip_token();
    }
    skip_token();
    bracket_ends_[open] = position_;
  }
  position_ = bracket_ends_[open];
  return true;
}

void Scanner::expected(std::string_view what, std::string hint) {
  const std::size_t before = position_;
  if (at_end()) refuse({source_, before, before}, "expected {}, found the end of the text", "{1}", what, hint);
  const std::size_t begin = next();
  const bool new_line = before > 0 && starts_line();
  skip_token();
  Span found = span_from(begin);
  position_ = before;
  const std::string message = fmt::format("expected {}, found `{:.60}`", what, found.text());
  // A keyword on a later line probably starts something else, so the fault is that this line stops short.
  if (new_line && is_reserved(found.text())) found = {source_, before, before};
  throw InputError(std::move(found), message, std::move(hint));
}

void Scanner::too_deep() {
  refuse({source_, next(), next()}, "brackets and operators are nested deeper than the limit of {}", "", max_nesting);
}

void Scanner::read_items(Diagnostics& diagnostics, const std::function<void()>& read_item,
                         const std::function<bool()>& starts_item) {
  bool lost = false;
  std::size_t begin = 0;
  while (true) {
    // An unclosed comment hides the rest of the text, so nothing can follow its error.
    bool skipping = true;
    try {
      if (lost && next() <= begin) skip_token();
      while (lost && !at_end() && !starts_item()) skip_token();
      if (at_end()) return;
      begin = next();
      skipping = lost = false;
      read_item();
    } catch (const InputError& error) {
      // `diagnostics` itself throws once it is full.
      if (error.diagnostics().size() > 1) throw;
      const Diagnostic& found = error.diagnostics().front();
      diagnostics.error(found.span, found.message, found.hint);
      if (skipping || found.span.text() == "/*") return;
      lost = true;
    }
  }
}

Scanner::Level::Level(Scanner& scanner) : scanner_(scanner) {
  if (scanner.depth_ >= max_nesting) scanner.too_deep();
  ++scanner.depth_;
}

std::string one_line(const Span& span) {
  std::string line;
  bool gap = false;
  for (std::string_view rest = span.text(); !rest.empty();) {
    std::size_t blank = rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n' ? 1 : 0;
    if (rest.starts_with("//")) blank = std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) blank = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    // No comment starts inside a quotation.
    const std::size_t close = rest[0] == '"' || rest[0] == '\'' ? rest.find_first_of(std::string{rest[0], '\n'}, 1) : 0;
    const std::size_t kept = close < rest.size() && rest[close] == rest[0] ? close + 1 : 1;
    if (blank == 0) line.append(gap && !line.empty() ? " " : "").append(rest.substr(0, kept));
    gap = blank != 0;
    rest.remove_prefix(gap ? blank : kept);
  }
  return line;
}

}  // namespace warrant::syntax
