#include "report/bundle/phrase.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <vector>

#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

using SignTable = std::map<std::string_view, Sign>;

// The longest sign of the table that the text starts with.
const SignTable::value_type* leading_sign(const SignTable& table, std::string_view text) {
  const auto found =
      std::find_if(table.rbegin(), table.rend(), [&](const auto& entry) { return text.starts_with(entry.first); });
  return found == table.rend() ? nullptr : &*found;
}

// The signs of mathematics lie from U+2000 to U+2FFF, but for `¬`.
std::size_t unicode_sign_length(std::string_view text) {
  if (text.starts_with('\xE2')) return std::min<std::size_t>(3, text.size());
  return text.starts_with("¬") ? 2 : 0;
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  for (; length < text.size() && unicode_sign_length(text.substr(length)) == 0; ++length) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if (std::isalnum(byte) == 0 && byte != '_' && byte < 0x80) break;
  }
  return length;
}

class PhraseSetter {
 public:
  PhraseSetter(std::string_view text, Idiom idiom, Medium medium) : rest_(text), idiom_(idiom), medium_(medium) {}

  std::string run() {
    while (!rest_.empty()) {
      const std::size_t blanks = std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n"));
      spaced_ = blanks > 0;
      rest_.remove_prefix(blanks);
      if (!rest_.empty() && !set_bracket() && !set_sign() && !set_abbreviation()) set_word();
    }
    return markup_;
  }

 private:
  enum class Inside { formula, arguments, box, diamond };
  enum class Last { sign, keyword, operand };

  [[nodiscard]] Inside inside() const { return open_.empty() ? Inside::formula : open_.back(); }
  [[nodiscard]] bool in_program() const { return inside() == Inside::box || inside() == Inside::diamond; }

  bool put(Sign sign, std::size_t length, Last last = Last::sign) {
    markup_ += sign.in(medium_);
    rest_.remove_prefix(length);
    last_ = last;
    return true;
  }

  void part_from_last() {
    if (spaced_ && last_ != Last::sign) markup_ += signs::space.in(medium_);
  }

  bool open(Sign sign, Inside inner) {
    part_from_last();
    open_.push_back(inner);
    return put(sign, 1);
  }

  bool close(Sign sign, Last last) {
    if (!open_.empty()) open_.pop_back();
    return put(sign, 1, last);
  }

  bool set_bracket() {
    if (rest_.starts_with("[]") || rest_.starts_with("<>") || rest_.starts_with("<->")) return false;
    const bool call = last_ == Last::operand && !spaced_ && idiom_ == Idiom::logic;
    switch (rest_.front()) {
      case '(':
        return open(signs::open, call ? Inside::arguments : inside());
      case ')':
        return close(signs::close, Last::operand);
      case '{':
        return open({"{", "\\{"}, Inside::arguments);
      case '}':
        return close({"}", "\\}"}, Last::operand);
      case '[':
        return open(signs::open_box, last_ == Last::keyword && !spaced_ ? Inside::formula : Inside::box);
      case ']':
        return close(signs::close_box, inside() == Inside::box ? Last::sign : Last::operand);
      case '<':
        return last_ != Last::operand && !rest_.starts_with("<=") && open(signs::open_diamond, Inside::diamond);
      case '>':
        return inside() == Inside::diamond && close(signs::close_diamond, Last::sign);
      default:
        return false;
    }
  }

  bool set_sign() {
    static const SignTable of_contracts{
        {"^", signs::conjunction}, {"&", {" &amp; ", "\\mathbin{\\&}"}}, {".", {"·", "\\cdot "}}, {"+", {" + ", "+"}}};
    static const SignTable postfix{
        {"*", signs::star}, {"?", signs::test}, {"^-", signs::converse}, {"^-1", signs::converse}};
    static const SignTable infix{{"<->", signs::equivalence},
                                 {"->", signs::implication},
                                 {"&", signs::conjunction},
                                 {"|", signs::disjunction},
                                 {";", signs::sequence},
                                 {",", {", ", ",\\penalty1000 "}},
                                 {":", {": ", "\\colon\\allowbreak "}},
                                 {"..", {"..", "{.}{.}"}},
                                 {"=", {" = ", "="}},
                                 {"!=", {" ≠ ", "\\neq "}},
                                 {"<=", {" ≤ ", "\\leq "}},
                                 {">=", {" ≥ ", "\\geq "}},
                                 {"<", {" &lt; ", "<"}},
                                 {">", {" &gt; ", ">"}},
                                 {"+", {" + ", "+"}},
                                 {"*", {" × ", "\\times "}}};
    static const SignTable prefix{
        {"~", signs::negation},
        {"!", signs::negation},
        {"-", {"−", "{-}"}},
        {"[]", {"□", R"({\vcenter{\hbox{\fboxsep0pt\fbox{\phantom{\rule{1ex}{1ex}}}}}}\mskip1mu )"}},
        {"<>", {"◇", "\\diamond "}}};
    if (const auto* sign = idiom_ == Idiom::contract ? leading_sign(of_contracts, rest_) : nullptr)
      return put(sign->second, sign->first.size());
    // A quantifier's colon is the best place to end a line, but not that of `P(goal: plan)`.
    if (inside() == Inside::arguments && rest_.starts_with(':')) return put({": ", "\\colon\\penalty1000 "}, 1);
    if (in_program() && rest_.starts_with('+')) return put(signs::choice, 1);
    if (const auto* sign = in_program() || rest_.starts_with('?') ? leading_sign(postfix, rest_) : nullptr)
      return put(sign->second, sign->first.size(), Last::operand);
    if (const auto* sign = rest_.starts_with("<>") ? nullptr : leading_sign(infix, rest_))
      return put(sign->second, sign->first.size());
    if (rest_.starts_with('-') && last_ == Last::operand)
      return put(spaced_ ? Sign{" − ", "-"} : Sign{"-", "\\textnormal{-}"}, 1);
    const auto* sign = leading_sign(prefix, rest_);
    if (sign == nullptr) return false;
    part_from_last();
    return put(sign->second, sign->first.size());
  }

  // `$NAME`, of a derivation.
  bool set_abbreviation() {
    const std::size_t letters = rest_.starts_with('$') ? word_length(rest_.substr(1)) : 0;
    if (letters == 0) return false;
    part_from_last();
    set_in(fonts::upright, std::string(rest_.substr(1, letters)), Last::operand);
    rest_.remove_prefix(1 + letters);
    return true;
  }

  // Or any character that is no sign here.
  void set_word() {
    static const SignTable connectives{
        {"and", signs::conjunction}, {"or", signs::disjunction}, {"in", {" ∈ ", "\\in "}}};
    static const SignTable prefixes{
        {"forall", {"∀", "\\forall "}}, {"exists", {"∃", "\\exists "}}, {"not", signs::negation}};
    static const std::set<std::string_view> keywords{
        "always", "possibly", "inevitably", "eventually", "next", "until", "release", "ltl", "complies", "if", "then",
        "else",   "while",    "do",         "xor",        "AF",   "AG",    "AX",      "EF",  "EG",       "EX", "U"};
    const std::size_t quoted = rest_.starts_with('"') ? std::min(rest_.find('"', 1), rest_.size() - 1) + 1 : 0;
    const std::size_t letters = word_length(rest_);
    const std::string word(rest_.substr(0, std::max({quoted, letters, unicode_sign_length(rest_), std::size_t{1}})));
    rest_.remove_prefix(word.size());
    if (connectives.contains(word) && last_ == Last::operand) {
      put(connectives.at(word), 0);
      return;
    }
    part_from_last();
    const bool logical = inside() != Inside::arguments;
    if (prefixes.contains(word)) {
      put(prefixes.at(word), 0);
    } else if (logical && (word == "true" || word == "false")) {
      put(word == "true" ? signs::truth : signs::falsity, 0, Last::operand);
    } else if (logical && (keywords.contains(word) || ((word == "A" || word == "E") && rest_.starts_with('[')))) {
      set_in(fonts::keyword, word, Last::keyword);
    } else if (letters == 0 || std::isdigit(static_cast<unsigned char>(word.front())) != 0) {
      const bool closes = letters + quoted > 0 || word == "⟩" || word == "⁻";
      set_in(fonts::upright, word, closes ? Last::operand : Last::keyword);
    } else {
      const Sign font = in_program() && idiom_ == Idiom::logic ? fonts::action : fonts::name;
      set_in(logical && word == "halted" ? fonts::keyword : font, word, Last::operand);
    }
  }

  void set_in(Sign font, const std::string& word, Last last) {
    markup_ += in_font(font, word, medium_);
    last_ = last;
  }

  std::string_view rest_;
  Idiom idiom_;
  Medium medium_;
  std::string markup_;
  std::vector<Inside> open_;
  Last last_ = Last::sign;
  bool spaced_ = false;  // the source has a space before this token
};

}  // namespace

std::string in_font(Sign font, const std::string& words, Medium medium) {
  return medium == Medium::html ? fmt::format("<{0}>{1}</{0}>", font.html, html_text(words))
                                : latex_in_math(words, font.latex);
}

std::string typeset_text(std::string_view text, Idiom idiom, Medium medium) {
  return PhraseSetter(text, idiom, medium).run();
}

std::string with_signs(std::string_view line, bool logical) {
  using Spellings = std::vector<std::pair<std::string_view, std::string_view>>;
  static const Spellings relations{
      {" -> ", " → "}, {" <-> ", " ↔ "}, {" != ", " ≠ "}, {" <= ", " ≤ "}, {" >= ", " ≥ "}};
  static const Spellings connectives{{" & ", " ∧ "}, {" | ", " ∨ "}, {"~", "¬"}};
  std::string text;
  std::vector<bool> in_formula{logical};  // for each open bracket
  const auto respell = [&](const Spellings& spellings) {
    const auto sign = std::ranges::find_if(spellings, [&](const auto& one) { return line.starts_with(one.first); });
    if (sign == spellings.end()) return false;
    text += sign->second;
    line.remove_prefix(sign->first.size());
    return true;
  };
  while (!line.empty()) {
    if (respell(relations) || (in_formula.back() && respell(connectives))) continue;
    const char byte = line.front();
    const bool after_word = !text.empty() && std::isalnum(static_cast<unsigned char>(text.back())) != 0;
    if (byte == '(' || byte == '[') in_formula.push_back(in_formula.back() && byte == '(' && !after_word);
    if ((byte == ')' || byte == ']') && in_formula.size() > 1) in_formula.pop_back();
    const bool quotes = byte == '`' || byte == '"' || (byte == '\'' && !after_word);
    const std::size_t length = quotes ? std::min(line.find(byte, 1), line.size() - 1) + 1 : 1;
    text +=
        byte == '-' && (text.empty() || text.back() == ' ') && !line.starts_with("--") ? "−" : line.substr(0, length);
    line.remove_prefix(length);
  }
  return text;
}

}  // namespace warrant::report
