#include "interpreters/agents/linear_reading.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "encoders/agents/properties.hpp"
#include "encoders/temporal/syntax.hpp"
#include "interpreters/temporal/reading.hpp"

namespace warrant::agents {
namespace {

struct Respelt {
  std::string text;
  temporal::Shape shape = temporal::Shape::state;
};

// Nothing for an atom, and for a modality that linear time lacks.
std::optional<temporal::Connective> connective_of(const Expression& formula) {
  using enum temporal::Connective;
  using Kind = Expression::Kind;
  if (temporal::is_operator(formula)) return entangles;
  if (formula.kind == Kind::conjunction) return all;
  if (formula.kind == Kind::disjunction) return any;
  if (formula.kind == Kind::implication) return implies;
  if (formula.kind == Kind::negation || formula.kind == Kind::equivalence) return entangles;
  static const std::map<std::string, temporal::Connective> words{
      {"forall", all}, {"exists", entangles}, {"always", lasts}, {"inevitably", awaits}, {"A", awaits}};
  const auto found = words.find(formula.name);
  return formula.kind == Kind::atom && found != words.end() ? std::optional(found->second) : std::nullopt;
}

Respelt respell(const Expression& formula) {
  const std::optional<temporal::Connective> connective = connective_of(formula);
  if (!connective) return {std::string(formula.span.text())};
  const std::vector<Respelt> parts = mapped(formula.operands, respell);
  const temporal::Shape shape = shape_of(*connective, mapped(parts, &Respelt::shape));
  if (formula.name == "A") return {fmt::format("(({}) until ({}))", parts[0].text, parts[1].text), shape};
  Respelt result{{}, shape};
  std::size_t copied = formula.span.begin;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Span& operand = formula.operands[index].span;
    std::string between(Span{operand.source, copied, operand.begin}.text());
    if (formula.name == "inevitably") boost::replace_all(between, formula.name, "eventually");
    result.text += between + parts[index].text;
    copied = operand.end;
  }
  result.text += Span{formula.span.source, copied, formula.span.end}.text();
  return result;
}

}  // namespace

std::optional<Probe> linear_probe(const std::string& goal, const Expression& formula, Verdict verdict, bool assumes) {
  if (!needs_of(formula).from_init) return std::nullopt;
  const bool leads = formula.kind == Expression::Kind::implication && formula.operands[0].span.text() == "init";
  // After `ltl`, `inevitably` still starts a state formula.
  const bool mixed = source::is_linear(formula);
  const Expression& body = leads || mixed ? formula.operands.back() : formula;
  const Respelt reading = respell(body);
  if (mixed ? reading.text == body.span.text() : !may_differ(reading.shape, verdict, assumes)) return std::nullopt;
  const SourcePtr linear = Source::from_text(goal, "ltl " + reading.text);
  const std::string line = syntax::one_line({linear, 0, linear->text().size()});
  constexpr std::size_t longest = 200;
  const std::string how = line.size() > longest ? "with `ltl`, and `eventually` for `inevitably`" : "as `" + line + '`';
  return temporal::other_verdict({goal + ".linear", line}, how, verdict, assumes && !mixed);
}

}  // namespace warrant::agents
