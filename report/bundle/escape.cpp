#include "report/bundle/escape.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <kainjow/mustache.hpp>
#include <map>
#include <vector>

#include "logic/diagnostic.hpp"

namespace warrant::report {
namespace {

// Each letter comes before its accents. A byte that is not UTF-8 becomes `?`.
std::vector<char32_t> decomposed(std::string_view text) {
  std::vector<char32_t> codes;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    text.remove_prefix(length < 0 ? 1 : static_cast<std::size_t>(length));
    std::array<utf8proc_int32_t, 8> parts{'?'};
    const auto count =
        length < 0 ? 1 : utf8proc_decompose_char(code, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
    codes.insert(codes.end(), parts.begin(), parts.begin() + count);
  }
  return codes;
}

// clang-format off
const std::map<char32_t, std::string_view> latex_accents{
    {0x300, "`"}, {0x301, "'"}, {0x302, "^"}, {0x303, "~"}, {0x304, "="}, {0x306, "u"}, {0x307, "."}, {0x308, "\""},
    {0x30A, "r"}, {0x30B, "H"}, {0x30C, "v"}, {0x323, "d"}, {0x327, "c"}, {0x328, "c"}, {0x326, "c"}, {0x331, "b"}};

const std::map<char32_t, std::string_view> latex_letters{
    {'#', "\\#"}, {'%', "\\%"}, {'&', "\\&"}, {'_', "\\_"}, {'{', "\\{"}, {'}', "\\}"}, {'\\', "\\textbackslash"},
    {'~', "\\textasciitilde"}, {'^', "\\textasciicircum"}, {'<', "\\ensuremath{<}"}, {'>', "\\ensuremath{>}"},
    {'|', "\\textbar"}, {'"', "\\texttt{\\char34}"}, {'$', "\\ensuremath{\\mathdollar}"},
    {U'ß', "\\ss"}, {U'æ', "\\ae"}, {U'Æ', "\\AE"}, {U'œ', "\\oe"}, {U'Œ', "\\OE"}, {U'ø', "\\o"}, {U'Ø', "\\O"},
    {U'ł', "\\l"}, {U'Ł', "\\L"}, {U'ı', "\\i"}, {U'…', "\\ldots"}, {U'–', "--"}, {U'—', "---"}, {U'‘', "`"},
    {U'’', "'"}, {U'“', "``"}, {U'”', "''"}, {U'−', "\\ensuremath{-}"}};

const std::map<char32_t, std::string_view> latex_symbols{
    {U'¬', "lnot"}, {U'∧', "land"}, {U'∨', "lor"}, {U'→', "to"}, {U'←', "gets"}, {U'↔', "leftrightarrow"},
    {U'⇒', "Rightarrow"}, {U'⇔', "Leftrightarrow"}, {U'⟨', "langle"}, {U'⟩', "rangle"}, {U'⊤', "top"}, {U'⊥', "bot"},
    {U'⊕', "oplus"}, {U'∪', "cup"}, {U'∩', "cap"}, {U'∀', "forall"}, {U'∃', "exists"}, {U'∈', "in"}, {U'≤', "leq"},
    {U'≥', "geq"}, {U'⊢', "vdash"}, {U'⊨', "models"}, {U'∗', "ast"}, {U'·', "cdot"}, {U'×', "times"},
    {U'∅', "emptyset"}, {U'∞', "infty"}, {U'≡', "equiv"}, {U'◇', "diamond"}, {U'α', "alpha"}, {U'β', "beta"},
    {U'γ', "gamma"}, {U'δ', "delta"}, {U'ε', "varepsilon"}, {U'ζ', "zeta"}, {U'η', "eta"}, {U'θ', "theta"},
    {U'ι', "iota"}, {U'κ', "kappa"}, {U'λ', "lambda"}, {U'μ', "mu"}, {U'ν', "nu"}, {U'ξ', "xi"}, {U'π', "pi"},
    {U'ρ', "rho"}, {U'σ', "sigma"}, {U'τ', "tau"}, {U'υ', "upsilon"}, {U'φ', "varphi"}, {U'ϕ', "phi"}, {U'χ', "chi"},
    {U'ψ', "psi"}, {U'ω', "omega"}, {U'Γ', "Gamma"}, {U'Δ', "Delta"}, {U'Θ', "Theta"}, {U'Λ', "Lambda"}, {U'Ξ', "Xi"},
    {U'Π', "Pi"}, {U'Σ', "Sigma"}, {U'Φ', "Phi"}, {U'Ψ', "Psi"}, {U'Ω', "Omega"}};
// clang-format on

std::string latex_character(char32_t code, bool typewriter) {
  if (code < ' ' || code == ' ' || code == 0x7F) return typewriter ? "\\ " : " ";
  const auto ascii = static_cast<char>(code);
  const auto letter = latex_letters.find(code);
  if (code < 0x80 && letter != latex_letters.end() && typewriter) return fmt::format("{{\\char{}}}", +ascii);
  if (letter != latex_letters.end()) return fmt::format("{{{}}}", letter->second);
  // Braces keep these from forming a ligature, or an optional argument of the command before.
  if (code < 0x80)
    return std::string_view("-`'[]*!?").find(ascii) == std::string_view::npos ? std::string(1, ascii)
                                                                              : fmt::format("{{{}}}", ascii);
  if (const auto symbol = latex_symbols.find(code); symbol != latex_symbols.end()) {
    return fmt::format("\\ensuremath{{\\{}}}", symbol->second);
  }
  return fmt::format("{{[U+{:04X}]}}", static_cast<std::uint32_t>(code));
}

// In ems, and no less than in Computer Modern, which is the widest of the usual fonts.
double width_of(char32_t code, bool typewriter) {
  const auto among = [&](std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; };
  if (latex_accents.contains(code)) return 0;
  if (code >= 0x80) return latex_letters.contains(code) || latex_symbols.contains(code) ? 1.1 : 4.8;
  if (typewriter) return 0.53;
  if (among(U" ijlf.,:;!'|[]-")) return 0.34;
  if (among(U"rst()")) return 0.4;
  if (among(U"MW")) return 1.03;
  return (code >= 'A' && code <= 'Z') || among(U"mw%&#@+=<>") ? 0.84 : 0.56;
}

// A long name may break between its parts, or else anywhere, rather than run off the page.
class Joints {
 public:
  bool between(char32_t code, char32_t next, bool typewriter) {
    constexpr double longest_word = 10;
    constexpr double shortest_part = 2;
    word_ = code == ' ' ? 0 : word_ + width_of(code, typewriter);
    const bool hump = code >= 'a' && code <= 'z' && next >= 'A' && next <= 'Z';
    const bool joint = hump || code == '_' || code == '/' || code == ',' || code == '(';
    if (next == ' ' || word_ < (joint ? shortest_part : longest_word)) return false;
    word_ = 0;
    return true;
  }

 private:
  double word_ = 0;
};

// A line may break at a `joint`, which also follows each space if spaces do not break by themselves.
std::string latex_characters(const std::string& text, bool typewriter, std::string_view joint = "\\penalty500{}",
                             bool spaces_break = true) {
  constexpr std::size_t longest_text = 3000;
  constexpr char32_t stroke = 0x338;
  const std::vector<char32_t> codes = decomposed(abridged(text, longest_text));
  std::string latex;
  Joints joints;
  for (std::size_t at = 0; at < codes.size();) {
    const char32_t code = codes[at++];
    std::string character = latex_character(code, typewriter);
    for (; at < codes.size() && latex_accents.contains(codes[at]) && code < 0x80 &&
           std::isalpha(static_cast<int>(code)) != 0;
         ++at) {
      character = fmt::format("{{\\{}{{{}}}}}", latex_accents.at(codes[at]), character);
    }
    if (at < codes.size() && codes[at] == stroke) {
      character = fmt::format(R"(\ensuremath{{\not\mathrel{{\mbox{{{}}}}}}})", code == '=' ? "$=$" : character);
      ++at;
    }
    latex += character;
    if (at < codes.size() && (joints.between(code, codes[at], typewriter) || (code == ' ' && !spaces_break)))
      latex += joint;
  }
  return latex;
}

}  // namespace

std::string html_text(const std::string& text) {
  return kainjow::mustache::html_escape(printable(text));
}

std::string latex_text(const std::string& text) {
  return latex_characters(text, false);
}

std::string latex_code(const std::string& text) {
  return latex_characters(text, true);
}

std::string latex_in_math(const std::string& text, std::string_view font) {
  const std::string open = fmt::format("\\textnormal{{\\{}{{", font);
  return open + latex_characters(text, false, R"(\nocorr}\nocorr}\penalty3000)" + open, false) + "}}";
}

std::string latex_bookmark(const std::string& text) {
  constexpr std::size_t longest_text = 200;
  std::string latex;
  for (const char byte : abridged(printable(text), longest_text)) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '$') {
      latex += "\\$";
    } else {
      latex += code >= 0x80 || byte == '"' || byte == '<' || byte == '>' ? std::string(1, byte)
                                                                         : latex_character(code, false);
    }
  }
  return latex;
}

Widths latex_widths(const std::string& prose) {
  const std::vector<char32_t> codes = decomposed(prose);
  Widths widths;
  Joints joints;
  bool typewriter = false;
  double word = 0;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    if (codes[at] == '`') {
      typewriter = !typewriter;
      joints = {};
      continue;
    }
    const double width = width_of(codes[at], typewriter);
    widths.line += width;
    word = codes[at] == ' ' ? 0 : word + width;
    widths.word = std::max(widths.word, word);
    if (at + 1 < codes.size() && codes[at + 1] != '`' && joints.between(codes[at], codes[at + 1], typewriter)) word = 0;
  }
  return widths;
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return word + "'";
}

std::string without_accents(const std::string& text) {
  std::string plain;
  for (const char32_t code : decomposed(text)) {
    if (!latex_accents.contains(code)) plain += code < 0x80 ? static_cast<char>(code) : '_';
  }
  return plain;
}

std::string abridged(std::string text, std::size_t limit) {
  if (text.size() <= limit) return text;
  while (limit > 0 && !starts_character(text[limit])) --limit;
  text.resize(limit);
  return text + "…";
}

}  // namespace warrant::report
