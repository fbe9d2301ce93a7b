#include "encoders/prolog/tokens.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <memory>

namespace warrant::prolog {
namespace {

constexpr std::string_view layout = " \t\n\f\v";
constexpr std::size_t max_tokens = 2'000'000;
// Converting a number takes time that is quadratic in its length.
constexpr std::size_t max_digits = 10'000;

bool one_of(char byte, std::string_view set) {
  return set.find(byte) != std::string_view::npos;
}

// Its value, or -1 if it is no digit.
int digit(char byte, int base = 10) {
  int value = -1;
  std::from_chars(&byte, &byte + 1, value, base);
  return value;
}

std::string character(std::int32_t code) {
  return boost::locale::conv::utf_to_utf<char>(std::u32string{static_cast<char32_t>(code)});
}

bool starts_variable(std::int32_t code) {
  return code == '_' || utf8proc_category(code) == UTF8PROC_CATEGORY_LU;
}

// In bytes. A word starts with a letter or `_`, and goes on with those, their marks and digits.
std::size_t word_length(std::string_view text, bool started = false) {
  std::size_t length = 0;
  for (; length < text.size(); started = true) {
    const std::int32_t code = first_code(text.substr(length));
    const std::string_view category = utf8proc_category_string(code);
    const bool inner = category == "Mn" || category == "Mc" || category == "Nd";
    if (code != '_' && category[0] != 'L' && !(started && inner)) break;
    length += character(code).size();
  }
  return length;
}

class Tokeniser {
 public:
  Tokeniser(const SourcePtr& source, const Syntax& syntax, std::size_t& at)
      : source_(source), syntax_(syntax), at_(at) {}

  Token next() {
    begin_ = at_;
    skip_layout();
    if (rest().empty()) return {Token::Kind::end, {.span = {source_, begin_, begin_}}};
    begin_ = at_;
    if (digit(peek()) >= 0) return number();
    if (word_length(rest()) > 0) return word();
    if (one_of(peek(), "'\"`")) return quoted();
    if (!one_of(peek(), "()[]{},|;!")) return symbol();
    return token(one_of(text_[at_++], ";!") ? Token::Kind::name : Token::Kind::punctuation);
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] Span span() const { return {source_, begin_, at_}; }
  [[nodiscard]] std::string lexeme() const { return std::string(span().text()); }
  [[nodiscard]] Token token(Token::Kind kind) const { return token(Tree::Kind::atom, lexeme(), kind); }
  [[nodiscard]] Token token(Tree::Kind term, std::string name, Token::Kind kind = Token::Kind::leaf) const {
    return {kind, {term, std::move(name), {}, span()}};
  }

  void skip(std::string_view set) { at_ = std::min(text_.size(), text_.find_first_not_of(set, at_)); }
  void skip_line() { at_ = std::min(text_.size(), text_.find('\n', at_)); }

  void skip_layout() {
    if (at_ == 0 && text_.starts_with("#!")) skip_line();
    for (skip(layout); peek() == '%' || rest().starts_with("/*"); skip(layout))
      peek() == '%' ? skip_line() : skip_comment();
  }

  // Comments nest, and in an inner `/*/` the star both opens and closes one.
  void skip_comment() {
    const std::size_t from = at_;
    std::size_t depth = 1;
    for (at_ += 2; at_ < text_.size(); ++at_) {
      if (rest().starts_with("/*")) ++depth;
      if (!rest().starts_with("*/") || --depth > 0) continue;
      at_ += 2;
      return;
    }
    refuse({source_, from, from + 2}, "this comment is never closed", "comments nest, so each `/*` needs its own `*/`");
  }

  Token word() {
    at_ += word_length(rest());
    if (syntax_.dialect == Dialect::ground) return token(Token::Kind::leaf);
    if (lexeme() == "_") return token(Tree::Kind::variable, fmt::format("_#{}", ++anonymous_));
    if (starts_variable(first_code(lexeme()))) return token(Tree::Kind::variable, lexeme());
    for (; syntax_.dialect == Dialect::paper && peek() == '.' && digit(peek(1)) >= 0; skip("0123456789")) ++at_;
    return token(Token::Kind::name);
  }

  Token symbol() {
    skip("+-*/\\^<>=~:.?@#&$");
    if (lexeme() == ".") {
      const bool ends_section = peek() == '}' && syntax_.dialect == Dialect::platform;
      if (peek() == '\0' || peek() == '%' || one_of(peek(), layout) || ends_section)
        return token(Token::Kind::full_stop);
      refuse(span(), "a full stop must be followed by a space or the end of the line",
             "a name with a dot in it needs single quotes");
    }
    if (lexeme().find("/*") != std::string::npos)
      refuse(span(), "this comment touches the symbol before it, and so is part of it", "put a space before `/*`");
    if (at_ > begin_) return token(Token::Kind::name);

    static const std::map<std::string, std::string> signs{{"≤", "=<"}, {"≥", ">="},  {"≠", "=\\="},
                                                          {"−", "-"},  {"¬", "\\+"}, {"×", "*"}};
    at_ += character(first_code(rest())).size();
    const auto sign = signs.find(lexeme());
    if (sign != signs.end() && syntax_.dialect == Dialect::paper) return token({}, sign->second, Token::Kind::sign);
    refuse(span(), "the character `{}` can stand only between plain quotes", "write {1}", lexeme(),
           sign == signs.end() ? "`'...'` around the name" : '`' + sign->second + '`');
  }

  Token number() {
    static const std::map<std::string_view, int> prefixes{{"0b", 2}, {"0o", 8}, {"0x", 16}};
    const auto prefix = prefixes.find(rest().substr(0, 2));
    skip("0123456789");
    if (lexeme() == "0" && peek() == '\'') return character_code();
    const int radix = at_ - begin_ <= 2 && peek() == '\'' ? std::stoi(lexeme()) : 0;
    const int base = prefix == prefixes.end() ? radix : prefix->second;
    const bool based = base >= 2 && base <= 36 && digit(peek(1), base) >= 0;
    const bool exponent = one_of(peek(), "eE") && digit(peek(one_of(peek(1), "+-") ? 2 : 1)) >= 0;
    const bool floats = exponent || (peek() == '.' && digit(peek(1)) >= 0);
    at_ = based ? at_ + 1 : begin_;
    if (based && radix > 0 && text_.substr(0, begin_).ends_with('-'))
      refuse(span(), "SWI-Prolog takes this quote, after a minus, to open a quotation", "write the number in decimal");
    Token result = floats ? real() : integer(based ? base : 10);
    if (word_length(rest(), true) == 0) return result;
    at_ += word_length(rest(), true);
    refuse(span(), "`{:.40}` is no integer or float", "a name that starts with a digit needs single quotes", lexeme());
  }

  // Digits may be grouped, as in `1_000` and `1 000`.
  Token integer(int base) {
    const auto starts_group = [&] {
      if (peek() == '_') return digit(peek(1), base) >= 0;
      return base == 10 && peek() == ' ' && rest().substr(1, 4).find_first_not_of("0123456789") == 3;
    };
    boost::multiprecision::cpp_int value;
    for (; digit(peek(), base) >= 0 || starts_group(); ++at_) {
      if (digit(peek(), base) >= 0) value = value * base + digit(peek(), base);
      if (at_ - begin_ > max_digits) refuse(span(), "this number is past the limit of {} digits", "", max_digits);
    }
    return token(Tree::Kind::integer, value.str());
  }

  Token real() {
    double value = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
    at_ = static_cast<std::size_t>(end - text_.data());
    if (error != std::errc()) refuse(span(), "this number is too large or too small for a float");
    std::string name = fmt::format("{}", value);
    if (name.find('.') == std::string::npos) name.insert(std::min(name.size(), name.find('e')), ".0");
    return token(Tree::Kind::real, std::move(name));
  }

  // From the quote of `0'a`.
  Token character_code() {
    ++at_;
    const std::string text = peek() == '\0' || (peek() == '\'' && peek(1) != '\'') ? "" : quoted_character('\'');
    if (text.empty()) refuse(span(), "expected a character after `0'`", "the code of a quote is written `0'''`");
    return token(Tree::Kind::integer, std::to_string(first_code(text)));
  }

  Token quoted() {
    const char quote = text_[at_++];
    std::string content;
    while (peek() != quote || peek(1) == quote) {
      if (peek() == '\n' || peek() == '\0') refuse(span(), "this quotation is not closed on its line");
      content += quoted_character(quote);
    }
    ++at_;
    // A source is in normal form C, but its escapes may spell another form.
    return text_as(quote == '"' ? syntax_.double_quotes : quote == '`' ? "codes" : "atom", composed(content));
  }

  // `form` is a value of the flag double_quotes.
  [[nodiscard]] Token text_as(const std::string& form, const std::string& text) const {
    if (form == "atom" || form == "string") return token(form == "atom" ? Tree::Kind::atom : Tree::Kind::string, text);
    Token list = token(Tree::Kind::list, "");
    for (const char32_t code : boost::locale::conv::utf_to_utf<char32_t>(text)) {
      list.tree.arguments.push_back(
          form == "codes" ? Tree{Tree::Kind::integer, std::to_string(code), {}, span()}
                          : Tree{Tree::Kind::atom, character(static_cast<std::int32_t>(code)), {}, span()});
    }
    return list;
  }

  // A quote is written twice.
  std::string quoted_character(char quote) {
    if (peek() == '\\') return escape();
    std::string text = character(first_code(rest()));
    at_ += peek() == quote ? 2 : text.size();
    return text;
  }

  // Nothing, for an escape that only continues the text on another line.
  std::string escape() {
    constexpr std::string_view letters = "\\'\"`abefnrstv";
    constexpr std::string_view meanings = "\\'\"`\a\b\x1b\f\n\r \t\v";
    const std::size_t from = at_++;
    const char letter = peek();
    if (digit(letter, 8) >= 0) return numeric_escape(from, 8, 0);
    if (!one_of(letter, letters) && !one_of(letter, "xuUc\n"))
      refuse({source_, from, at_}, "this escape is not known", "a backslash is written `\\\\`");
    ++at_;
    if (one_of(letter, letters)) return {meanings[letters.find(letter)]};
    if (letter == 'x') return numeric_escape(from, 16, 0);
    if (letter == 'u' || letter == 'U') return numeric_escape(from, 16, letter == 'u' ? 4 : 8);
    skip(letter == 'c' ? layout : " \t\f\v");
    if (letter == 'c' && one_of(peek(), "'\"`"))
      refuse({source_, from, at_}, "`\\c` cannot stand before a quote", "remove it");
    return {};
  }

  // With a length of 0, all digits count, and a backslash may close them.
  std::string numeric_escape(std::size_t from, int base, std::size_t length) {
    const std::string_view digits = length == 0 ? rest() : rest().substr(0, length);
    std::uint32_t code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr;
    const auto used = static_cast<std::size_t>(end - digits.data());
    at_ += used;
    if (used < length || code == 0 || !boost::locale::utf::is_valid_codepoint(code))
      refuse({source_, from, at_}, "this escape names no character of a text", "a backslash is written `\\\\`");
    if (length == 0 && peek() == '\\') ++at_;
    return character(static_cast<std::int32_t>(code));
  }

  const SourcePtr& source_;
  std::string_view text_ = source_->text();
  const Syntax& syntax_;
  std::size_t& at_;
  std::size_t anonymous_ = 0;
  std::size_t begin_ = 0;  // of the token being read
};

}  // namespace

std::vector<Token> clause_tokens(const SourcePtr& source, const Syntax& syntax, std::size_t& offset) {
  Tokeniser tokeniser(source, syntax, offset);
  std::vector<Token> tokens{tokeniser.next()};
  while (tokens.back().kind != Token::Kind::full_stop && tokens.back().kind != Token::Kind::end) {
    tokens.push_back(tokeniser.next());
    if (tokens.size() > max_tokens)
      refuse(tokens.front().tree.span, "this clause is past the limit of {} tokens", "", max_tokens);
  }
  return tokens;
}

bool is_plain_atom(std::string_view name) {
  return !name.empty() && !starts_variable(first_code(name)) && word_length(name) == name.size();
}

std::int32_t first_code(std::string_view text) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return code;
}

}  // namespace warrant::prolog
