// Arithmetic: variables, definitions, assumptions, and goals that are to hold for all values under the assumptions.
#include "encoders/language.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "encoders/arithmetic/scope.hpp"

namespace warrant::arithmetic {
namespace {

constexpr std::array<std::string_view, 3> sort_keywords{"int", "real", "bool"};

bool starts_any_item(syntax::Scanner& scanner) {
  return std::ranges::any_of(std::array{"goal", "assume", "let", "int", "real", "bool"},
                             [&](std::string_view word) { return scanner.peek(word); });
}

Phrase read_whole_phrase(syntax::Scanner& scanner) {
  Phrase phrase = read_phrase(scanner);
  if (scanner.at_end() || scanner.starts_line() || scanner.peek(";") || starts_any_item(scanner)) return phrase;
  scanner.expected("an operator", "a product is written with `*`, and a power as a product");
}

class Worksheet : public Model {
 public:
  explicit Worksheet(const SourcePtr& source) {
    syntax::Scanner scanner(source, lexicon());
    Diagnostics diagnostics;
    const auto starts_item = [&] {
      return (scanner.starts_line() && starts_any_item(scanner)) || scanner.peek("goal");
    };
    scanner.read_items(
        diagnostics, [&] { read_item(scanner); }, starts_item);
    diagnostics.throw_if_failed();
  }

  [[nodiscard]] std::vector<std::string> goal_names() const override { return names_; }

  // A query is a formula over the file's names.
  Goal goal(const GoalRef& ref) override {
    const Claim claim = ref.query.empty() ? claim_named(ref.name) : claim_in(ref);
    Expression counterexample = assumptions_;
    counterexample.operands.push_back({Expression::Kind::negation, Sort::boolean, {claim.formula}});
    return {.ref = ref,
            .span = claim.text.span,
            .arithmetic = std::make_shared<Arithmetic>(Arithmetic{{{"", std::move(counterexample)}}}),
            .description = on_one_line(claim.text.span.text()),
            .expected = claim.expected};
  }

  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override {
    if (verdict != Verdict::proved || !goal.ref.query.empty()) return {};
    const Phrase& text = claims_.at(goal.ref.name).text;
    if (text.kind == Phrase::Kind::operation && text.text == "->") {
      return {{{goal.ref.name + ".vacuous", fmt::format("~({}\n)", text.operands[0].span.text())},
               Verdict::proved,
               "no values satisfy the assumptions and the antecedent, so this says nothing"}};
    }
    if (assumptions_.operands.empty()) return {};
    return {{{"assumptions_contradict", "false"},
             Verdict::proved,
             "no values satisfy the assumptions, so every goal holds"}};
  }

 private:
  struct Claim {
    Phrase text;
    Expression formula = {};
    Verdict expected = Verdict::proved;
  };

  static std::string on_one_line(std::string_view text) {
    std::string line;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text.substr(at).starts_with("//")) at = std::min(text.find('\n', at), text.size() - 1);
      const bool space = text[at] == '\n' || text[at] == ' ' || text[at] == '\t';
      if (!space || !line.ends_with(' ')) line += space ? ' ' : text[at];
    }
    return line;
  }

  [[nodiscard]] const Claim& claim_named(const std::string& name) const {
    const auto found = claims_.find(name);
    if (found == claims_.end())
      throw InputError({}, fmt::format("there is no goal `{}`", name), suggestion(name, names_));
    return found->second;
  }

  Claim claim_in(const GoalRef& ref) {
    syntax::Scanner scanner(Source::from_text(ref.name, ref.query), lexicon());
    Claim claim{read_phrase(scanner)};
    if (!scanner.at_end()) scanner.expected("an operator or the end of the formula");
    claim.formula = scope_.formula(claim.text);
    return claim;
  }

  static std::vector<syntax::Name> read_names(syntax::Scanner& scanner) {
    std::vector<syntax::Name> names{scanner.expect_name("a name")};
    while (scanner.accept(",")) names.push_back(scanner.expect_name("a name"));
    return names;
  }

  void read_definition(syntax::Scanner& scanner) {
    const syntax::Name name = scanner.expect_name("a name");
    std::vector<syntax::Name> parameters;
    if (scanner.accept("(")) {
      parameters = read_names(scanner);
      scanner.expect(")");
    }
    scanner.expect("=");
    scope_.define(name, parameters, read_whole_phrase(scanner));
  }

  void read_goal(syntax::Scanner& scanner) {
    const syntax::Name name = scanner.expect_name("the goal's name");
    const bool fails = scanner.accept("expect") && !scanner.accept("proved");
    if (fails) scanner.expect("refuted");
    scanner.expect(":");
    Claim claim{read_whole_phrase(scanner), {}, fails ? Verdict::refuted : Verdict::proved};
    claim.formula = scope_.formula(claim.text);
    const auto [earlier, added] = claims_.try_emplace(name.text, std::move(claim));
    if (!added)
      throw InputError(name.span,
                       fmt::format("line {} already has a goal `{}`", earlier->second.text.span.line(), name.text));
    names_.push_back(name.text);
  }

  void read_item(syntax::Scanner& scanner) {
    const auto* sort = std::ranges::find_if(sort_keywords, [&](std::string_view word) { return scanner.accept(word); });
    if (sort != sort_keywords.end()) {
      for (const syntax::Name& name : read_names(scanner)) scope_.declare(name, sort_named(*sort));
    } else if (scanner.accept("let")) {
      read_definition(scanner);
    } else if (scanner.accept("assume")) {
      assumptions_.operands.push_back(scope_.formula(read_whole_phrase(scanner)));
    } else if (scanner.accept("goal")) {
      read_goal(scanner);
    } else {
      scanner.expected("`int`, `real`, `bool`, `let`, `assume` or `goal`");
    }
    scanner.accept(";");
  }

  Scope scope_;
  Expression assumptions_;
  std::vector<std::string> names_;
  std::map<std::string, Claim> claims_;
};

}  // namespace

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<Worksheet>(source);
  };
  return {{".arith", "arithmetic", read}};
}

}  // namespace warrant::arithmetic
