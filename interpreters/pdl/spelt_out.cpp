#include "interpreters/pdl/spelt_out.hpp"

namespace warrant::pdl {
namespace {

class Speller {
 public:
  struct Text {
    std::string text;
    bool has_parts = false;  // an implication or a box
    bool changed = false;
  };

  // No text of this length can nest too deep to be read.
  static constexpr std::size_t longest = syntax::max_nesting - 1;

  explicit Speller(const Definitions& definitions) : definitions_(definitions) {}

  Text spell(const syntax::Expression& formula) {
    Text result;
    Span rest = formula.span;
    copy(formula, rest, result);
    result.text += rest.text();
    if (result.text.size() > longest) result.text.resize(longest + 1);
    return result;
  }

 private:
  // Moves the text up to the last name that is spelt out from `rest` to the result.
  void copy(const syntax::Expression& part, Span& rest, Text& result) {
    using enum Term::Kind;
    result.has_parts = result.has_parts || part.kind == implication || part.kind == box;
    for (const syntax::Expression& operand : part.operands) copy(operand, rest, result);
    if (part.kind != atom || !definitions_.by_name.contains(part.name)) return;
    if (!known_.contains(part.name)) known_[part.name] = spell(definitions_.by_name.at(part.name).readings.at(atom));
    const Text& meaning = known_[part.name];
    if (!meaning.has_parts || result.text.size() > longest) return;
    result.text += fmt::format("{}({})", Span{rest.source, rest.begin, part.span.begin}.text(), meaning.text);
    result.has_parts = result.changed = true;
    rest.begin = part.span.end;
  }

  const Definitions& definitions_;
  std::map<std::string, Text> known_;
};

}  // namespace

std::optional<syntax::Expression> spelt_out(const syntax::Expression& formula, const Definitions& definitions) {
  if (definitions.by_name.empty()) return std::nullopt;
  const Speller::Text spelt = Speller(definitions).spell(formula);
  if (!spelt.changed || spelt.text.size() > Speller::longest) return std::nullopt;
  // A note may cite a line, so the text stands on that of the goal.
  const std::string line = syntax::one_line({Source::from_text("", spelt.text), 0, spelt.text.size()});
  syntax::Scanner scanner(Source::from_text("", std::string(formula.span.line() - 1, '\n') + line));
  return read_formula(scanner);
}

}  // namespace warrant::pdl
