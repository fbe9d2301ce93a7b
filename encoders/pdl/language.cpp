// Plain PDL: global assumptions, and goals that are to be valid under them.
#include "encoders/language.hpp"

#include <fmt/core.h>

#include <map>

#include "encoders/syntax/expression.hpp"

namespace warrant::pdl {
namespace {

class Problem : public Model {
 public:
  explicit Problem(const SourcePtr& source) {
    syntax::Scanner scanner(source, lexicon());
    Diagnostics diagnostics;
    const auto starts_item = [&] { return scanner.peek("goal") || scanner.peek("assume"); };
    scanner.read_items(
        diagnostics, [&] { read_item(scanner); }, starts_item);
    diagnostics.throw_if_failed();
  }

  [[nodiscard]] std::vector<std::string> goal_names() const override { return names_; }

  // A query is a formula, to be valid under the file's assumptions.
  Goal goal(const GoalRef& ref) override {
    Goal result{.ref = ref, .formulas = formulas_, .assumptions = assumptions_};
    if (!ref.query.empty()) {
      syntax::Scanner scanner(Source::from_text(ref.name, ref.query), lexicon());
      result.formula = read_formula(scanner);
      if (!scanner.at_end()) scanner.expected("a connective or the end of the formula");
      return result;
    }
    const auto found = claims_.find(ref.name);
    if (found == claims_.end()) {
      throw InputError({}, fmt::format("there is no goal `{}`", ref.name), suggestion(ref.name, names_));
    }
    result.formula = found->second.formula;
    result.span = found->second.span;
    return result;
  }

  [[nodiscard]] std::vector<Probe> file_probes() const override {
    if (assumptions_.empty()) return {};
    return {{{"assumptions_contradict", "false"},
             Verdict::proved,
             "no model satisfies the assumptions, so every goal holds"}};
  }

 private:
  struct Claim {
    Formula formula;
    Span span;
  };

  static syntax::Lexicon lexicon() { return {.reserved = {"assume", "goal", "true", "false"}}; }

  Formula read_formula(syntax::Scanner& scanner) {
    syntax::Dialect names;
    return syntax::to_term(syntax::read_formula(scanner, names), *formulas_, [&](const syntax::Expression& leaf) {
      if (leaf.kind == syntax::Expression::Kind::atom) return formulas_->atom(leaf.name);
      // `step` is an action like any other here, so `[step]false` must not print as `halted`, which may be an atom.
      const Program action = formulas_->action(leaf.name);
      return leaf.name == step_label ? formulas_->abbreviation(leaf.name, action) : action;
    });
  }

  void read_item(syntax::Scanner& scanner) {
    const std::size_t begin = scanner.next();
    if (scanner.accept("assume")) {
      assumptions_.push_back(read_formula(scanner));
    } else if (scanner.accept("goal")) {
      const syntax::Name name = scanner.expect_name("the goal's name");
      scanner.expect(":");
      const Formula formula = read_formula(scanner);
      const auto [earlier, added] = claims_.try_emplace(name.text, Claim{formula, scanner.span_from(begin)});
      if (!added) {
        throw InputError(name.span,
                         fmt::format("line {} already has a goal `{}`", earlier->second.span.line(), name.text));
      }
      names_.push_back(name.text);
    } else if (scanner.starts_line()) {
      const std::optional<syntax::Name> word = syntax::Scanner(scanner).word();
      const std::string near = word ? suggestion(word->text, {"goal", "assume"}) : "";
      scanner.expected("`goal` or `assume`", near.empty() ? "a claim is written `goal NAME: FORMULA`" : near);
    } else {
      scanner.expected("a connective", "the connectives are `~`, `&`, `|`, `->` and `<->`");
    }
  }

  std::shared_ptr<Formulas> formulas_ = std::make_shared<Formulas>();
  std::vector<Formula> assumptions_;
  std::vector<std::string> names_;
  std::map<std::string, Claim> claims_;
};

}  // namespace

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<Problem>(source);
  };
  return {{".pdl", "plain PDL", read}};
}

}  // namespace warrant::pdl
