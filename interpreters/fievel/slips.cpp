#include "interpreters/fievel/slips.hpp"

#include <algorithm>
#include <set>

#include "encoders/fievel/institution.hpp"
#include "encoders/fievel/syntax.hpp"

namespace warrant::fievel {
namespace {

using written::Expression, written::Reference;

const written::Atom& atom_of(const Expression& formula) {
  static const written::Atom none;
  const auto* atom = std::any_cast<written::Atom>(&formula.detail);
  return atom != nullptr ? *atom : none;
}

bool mentions(const Reference& term, const std::string& variable) {
  return term.head.text == variable ||
         std::ranges::any_of(term.arguments, [&](const Reference& argument) { return mentions(argument, variable); });
}

// Whether the variable is free in the formula.
bool mentions(const Expression& formula, const std::string& variable) {
  const auto binds_it = [&](const written::Typed& binder) { return binder.name.text == variable; };
  const auto has_it = [&](const auto& part) { return mentions(part, variable); };
  if (std::ranges::any_of(atom_of(formula).binders, binds_it)) return false;
  return std::ranges::any_of(atom_of(formula).terms, has_it) || std::ranges::any_of(formula.operands, has_it);
}

// Whether it is a quantifier with no brackets around it.
bool is_open_quantifier(const Expression& formula) {
  return !atom_of(formula).binders.empty() && !formula.span.text().starts_with('(');
}

// Refuses `exists x in S: f -> g` where `g` has no `x`, and any other body with no brackets whose last operand would
// mean something else outside the quantifier.
void refuse_open_body(const Expression& quantifier, bool negated, bool may_be_empty) {
  // A `not` has all the quantifiers that follow it in its reach.
  std::vector<std::string> variables;
  const Expression* inner = &quantifier;
  do {
    for (const written::Typed& binder : atom_of(*inner).binders) variables.push_back(binder.name.text);
    inner = &inner->operands.back();
  } while (negated && is_open_quantifier(*inner));
  const Expression& body = *inner;
  if (body.kind == Expression::Kind::atom || body.operands.size() < 2) return;

  using enum Expression::Kind;
  const Expression& last = body.operands.back();
  const bool distributes =
      quantifier.name == "forall"
          ? body.kind == disjunction || body.kind == implication || (body.kind == conjunction && !may_be_empty)
          : body.kind == conjunction || (body.kind == disjunction && !may_be_empty);
  if (last.span.end != body.span.end || (distributes && !negated)) return;
  if (std::ranges::any_of(variables, [&](const std::string& variable) { return mentions(last, variable); })) return;
  const Span shorter{body.span.source, body.span.begin, body.operands[body.operands.size() - 2].span.end};
  refuse(last.span, "this uses no variable of the quantifier, so it is unclear whether that reaches here",
         "if so, write its body as `({})`; if not, bracket the quantifier up to `{}`", one_line(body.span),
         one_line(shorter));
}

class SlipSearch {
 public:
  explicit SlipSearch(const written::File& file) {
    for (const written::Declaration& status : file.statuses) statuses_.insert(status.name.text);
    for (const written::Declaration& event : file.events) events_.insert(event.name.text);
    for (const written::Population& population : file.populations) {
      for (std::size_t i = 1; i < population.members.size(); ++i) {
        check_comma(population.members[i - 1], population.members[i]);
      }
    }
    for (const auto* rules : {&file.powers, &file.preconditions, &file.effects, &file.conventions, &file.fairness}) {
      for (const written::Rule& rule : *rules) {
        check_variable(rule);
        check_condition(rule.condition);
      }
    }
    for (const written::Rule& effect : file.effects) check_cover(effect);
    for (const written::Obligation& obligation : file.obligations) {
      for (const Expression& condition : obligation.conditions) check_condition(condition);
    }
    for (const written::Goal& goal : file.goals) {
      if (goal.formula) check_condition(*goal.formula);
    }
    for (const written::Goal& assumption : file.assumptions) check_condition(*assumption.formula);
  }

  Diagnostics found;

 private:
  // `1,000` may be meant as one number.
  void check_comma(const Reference& first, const Reference& second) {
    if (!first.number || !second.number || first.span.end + 1 != second.span.begin) return;
    const std::string_view left = first.span.text();
    const std::string_view right = second.span.text();
    const std::string_view before = left.substr(left.find_last_not_of("0123456789") + 1);
    const std::string_view after = right.substr(0, right.find_first_not_of("0123456789"));
    const bool grouped = (after.size() > 1 && after.starts_with('0')) || (before.size() <= 3 && after.size() == 3);
    if (!grouped) return;
    found.error({first.span.source, first.span.end - before.size(), second.span.end},
                fmt::format("`{},{}` may be one number or two", before, after),
                fmt::format("write `{0}{1}` for one, and `{0}, {1}` for two", before, after));
  }

  // With its `;` missing, `lend` above `giveBack <- TRUE;` would be one power with a variable.
  void check_variable(const written::Rule& rule) {
    const auto& [variable, where] = rule.variable;
    if (variable == rule.event.text || !events_.contains(variable)) return;
    found.error(where, fmt::format("the event `{}` stands where a variable would", variable),
                "give each event an entry of its own that ends in `;`, or rename the variable");
  }

  void check_cover(const written::Rule& effect) {
    syntax::Scanner scanner(effect.target.span.source);
    scanner.seek(effect.target.span.end);
    if (!effect.condition.span.source || !scanner.peek("and")) return;
    found.error(scanner.span_from(scanner.next()), "an `if` covers one effect, so it would not cover the next",
                "give the next effect its own `if`, or none, and write `,` before it");
  }

  void check_condition(const Expression& condition) {
    try {
      refuse_open_bodies(condition);
    } catch (const InputError& error) {
      const Diagnostic& slip = error.diagnostics().front();
      found.error(slip.span, slip.message, slip.hint);
    }
  }

  void refuse_open_bodies(const Expression& formula) const {
    if (formula.kind == Expression::Kind::negation && is_open_quantifier(formula.operands[0])) {
      refuse_open_body(formula.operands[0], true, true);
    }
    if (const std::vector<written::Typed>& binders = atom_of(formula).binders; !binders.empty()) {
      const auto over_status = [&](const written::Typed& binder) { return statuses_.contains(binder.sort.text); };
      const bool counts = formula.name.ends_with('=');
      refuse_open_body(formula, formula.name == "<=", counts || std::ranges::any_of(binders, over_status));
    }
    for (const Expression& operand : formula.operands) refuse_open_bodies(operand);
  }

  std::set<std::string> statuses_;
  std::set<std::string> events_{"time"};
};

}  // namespace

void refuse_slips(const SourcePtr& source) {
  SlipSearch(written::parse(source)).found.throw_if_failed();
}

}  // namespace warrant::fievel
