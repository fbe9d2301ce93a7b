// The atoms and actions of properties.
#include "encoders/agents/source/grammar.hpp"
#include "encoders/syntax/while_programs.hpp"
#include "encoders/temporal/syntax.hpp"

namespace warrant::agents::source {
namespace {

using syntax::Expression;

bool is_temporal_word(const Expression& formula) {
  return is_one_of(formula.name, {"always", "eventually", "possibly", "inevitably"});
}

class AgentDialect : public syntax::Dialect {
 public:
  std::optional<Expression> atom(Scanner& scanner) override {
    if (const auto word = scanner.accept_any({"init", "halted", "blocked", "x"}); !word.empty()) return formula(word);
    if (const auto word = scanner.accept_any({"always", "possibly", "inevitably"}); !word.empty())
      return formula(word, {}, read_prefixed(scanner, *this));
    if (const auto word = scanner.accept_any({"forall", "exists"}); !word.empty()) return quantifier(scanner, word);
    if (const auto word = opening(scanner, {"A", "E"}, "["); !word.empty()) return until(scanner, word);
    if (const auto word = opening(scanner, {"B", "G", "P", "done"}, "("); !word.empty()) return attitude(scanner, word);
    if (const auto word = compares_call(scanner) ? "" : opening(scanner, {"K", "Common"}, "("); !word.empty())
      return knowledge(scanner, word);
    if (scanner.accept("complies")) {
      const Name path = read_path(scanner);
      return formula("complies", {{}, {{.kind = Kind::string, .text = path.text, .span = path.span}}});
    }
    if (const std::optional<Phrase> comparison = accept_comparison(scanner)) return formula("=", {{}, {*comparison}});
    if (scanner.accept("idle")) return formula("idle");
    const std::optional<Name> word = looking_at(scanner, [&] { return scanner.name(); });
    if (!word || word->text == "goal") return std::nullopt;
    const auto near = suggestion(word->text, {"init", "halted", "idle", "always", "possibly", "inevitably", "forall"});
    scanner.expected("a formula", near.empty() ? fmt::format("a belief is written `B({})`", word->text) : near);
  }

  std::optional<Expression> action(Scanner& scanner) override {
    // A program may have an action `fail` of its own, so that word is looked up like any other.
    if (auto program = scanner.peek("fail") ? std::nullopt : syntax::read_while_program(scanner, *this)) return program;
    if (!opening(scanner, {"t"}, "(").empty()) {
      Leaf test{{}, {read_query(scanner)}};
      scanner.expect(")");
      return Expression{Expression::Kind::action, "t", {}, std::move(test)};
    }
    if (!looking_at(scanner, [&] { return scanner.name(); })) return std::nullopt;
    return Expression{Expression::Kind::action, "", {}, read_activity(scanner)};
  }

 private:
  // Reads one of the words and the bracket, or neither.
  static std::string_view opening(Scanner& scanner, std::initializer_list<std::string_view> words,
                                  std::string_view bracket) {
    const std::size_t start = scanner.position();
    if (const auto word = scanner.accept_any(words); !word.empty() && scanner.accept(bracket)) return word;
    scanner.seek(start);
    return {};
  }

  // A term may be named `K` too.
  static bool compares_call(Scanner& scanner) {
    return (scanner.peek("K") || scanner.peek("Common")) && looking_at(scanner, [&] {
             return skip_call(scanner) && !scanner.accept_any({"=", "==", "!=", "\\=", "\\==", "in"}).empty();
           });
  }

  static Expression formula(std::string_view word, Leaf leaf = {}, std::optional<Expression> operand = {}) {
    Expression result{Expression::Kind::atom, std::string(word), {}, std::move(leaf)};
    if (operand) result.operands.push_back(std::move(*operand));
    return result;
  }

  // The phrases are a variable and its domain, for each variable.
  Expression quantifier(Scanner& scanner, std::string_view word) {
    Leaf leaf;
    do {
      const std::vector<Phrase> variables = read_list(scanner, [&] { return read_call(scanner, "a variable"); });
      scanner.expect("in");
      const Phrase domain = read_range(scanner);
      for (const Phrase& variable : variables) leaf.phrases.insert(leaf.phrases.end(), {variable, domain});
    } while (scanner.accept(","));
    scanner.expect(":");
    return formula(word, std::move(leaf), syntax::read_formula(scanner, *this));
  }

  Expression until(Scanner& scanner, std::string_view word) {
    Expression result = formula(word, {}, syntax::read_formula(scanner, *this));
    scanner.expect("until");
    result.operands.push_back(syntax::read_formula(scanner, *this));
    scanner.expect("]");
    return result;
  }

  // The fact is of branching time, in an `ltl` goal too.
  static Expression knowledge(Scanner& scanner, std::string_view word) {
    const Phrase knowers = word == "K" ? read_call(scanner, "an agent") : read_range(scanner);
    if (!scanner.accept(",")) scanner.expected("`,`", "write `K(agent, formula)` or `Common({a, b}, formula)`");
    AgentDialect dialect;
    Expression result = formula(word, {{}, {knowers}}, syntax::read_formula(scanner, dialect));
    scanner.expect(")");
    return result;
  }

  // The phrases of `P` are a plan, or a goal and a plan.
  static Expression attitude(Scanner& scanner, std::string_view word) {
    Leaf leaf;
    if (looking_at(scanner, [&] { return skip_call(scanner) && scanner.peek(","); })) {
      leaf.agent = read_call(scanner, "an agent");
      scanner.expect(",");
    }
    if (word == "done") {
      const auto [agent, phrases] = read_activity(scanner);
      if (leaf.agent && agent) refuse(agent->span, "this names a second agent");
      leaf = {agent ? agent : leaf.agent, phrases};
    } else if (word != "P" || !scanner.peek("skip")) {
      leaf.phrases.push_back(read_query(scanner));
      if (word == "P" && !scanner.accept(":"))
        scanner.expected("`:`", "write `P(goal: plan)`, `P(true: plan)` or `P(skip)`");
    }
    if (word == "P") leaf.phrases.push_back(read_plan(scanner));
    scanner.expect(")");
    return formula(word, std::move(leaf));
  }
};

class LinearDialect : public AgentDialect {
 public:
  std::optional<Expression> operand(Scanner& scanner) override {
    if (std::optional<Expression> found = temporal::read_operand(scanner, *this)) return found;
    if (scanner.peek("forall") || scanner.peek("exists")) return atom(scanner);
    return AgentDialect().operand(scanner);
  }
};

Expression read_linear(Scanner& scanner, std::size_t begin) {
  LinearDialect dialect;
  Expression whole{Expression::Kind::atom, "ltl"};
  syntax::adopt(scanner, whole, temporal::read_formula(scanner, dialect));
  whole.span.begin = begin;
  return whole;
}

}  // namespace

bool is_modality(const Expression& formula) {
  using enum Expression::Kind;
  if (is_linear(formula) || is_knowledge(formula) || temporal::is_operator(formula)) return true;
  if (formula.kind == atom) return is_temporal_word(formula) || formula.name == "A" || formula.name == "E";
  return formula.kind == box || formula.kind == diamond || formula.kind == Expression::diamond_and_box;
}

Expression read_formula(Scanner& scanner, bool linear) {
  AgentDialect dialect;
  const std::size_t begin = scanner.next();
  Expression formula =
      scanner.accept("ltl") || linear ? read_linear(scanner, begin) : syntax::read_formula(scanner, dialect);
  syntax::refuse_unclear_reach(formula, is_temporal_word, is_modality);
  return formula;
}

Expression read_formula(const SourcePtr& source) {
  Scanner scanner = scanner_for(source);
  Expression formula = read_formula(scanner);
  if (!scanner.at_end()) scanner.expected("a connective or the end of the formula");
  return formula;
}

}  // namespace warrant::agents::source
