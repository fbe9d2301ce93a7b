// A Hilbert-style derivation as a source, so that each step has a goal that `warrant-check` can rebuild.
//
// A hypothesis has no goal. The goals together show that each line holds in every state of a model, if the hypotheses
// that it rests on do. That takes no trust in any schema, or in the code that matches them.
#pragma once

#include <set>

#include "encoders/agents/agent_model.hpp"
#include "encoders/pdl/formulas.hpp"

namespace warrant::derivations {

// `NUMBER. FORMULA by RULE NUMBER, ...`
struct Line {
  std::string number;
  Span span;
  Formula formula = nullptr;
  std::string rule;
  Span rule_span;
  std::vector<std::size_t> premises;  // places of earlier lines
  Verdict expected = Verdict::proved;
  std::string text = {};                  // of the formula, with each `$NAME` spelt out
  bool assumed = false;                   // it is by `hypothesis`, or by a schema or rule that is assumed
  std::set<std::size_t> hypotheses = {};  // places of the assumed lines that it rests on, itself included

  [[nodiscard]] std::string goal_name() const { return "line" + number; }
};

class Derivation : public virtual Model {
 public:
  explicit Derivation(const SourcePtr& source, pdl::Reader read_plain = pdl::read_formula);

  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  // Each `let` from its name on, as it is written.
  [[nodiscard]] const std::vector<Span>& abbreviations() const { return abbreviations_; }
  // Null for a derivation in plain PDL.
  [[nodiscard]] const agents::AgentModel* program() const { return program_.get(); }
  // The `.axioms` file, or null. No goal depends on what it says.
  [[nodiscard]] const SourcePtr& schemas() const { return schemas_; }
  // The names after `assume`.
  [[nodiscard]] const std::map<std::string, Span>& assumed() const { return assumed_; }

  [[nodiscard]] std::vector<std::string> goal_names() const final;
  Goal goal(const GoalRef& ref) final;

 private:
  // A formula's text with each `$NAME` spelt out.
  struct Expansion {
    Span span;
    std::string text;
    std::vector<std::size_t> origins;  // for each byte of the text, its offset in the source
  };

  void read_heading(syntax::Scanner& scanner);
  void open_program(const SourcePtr& source);
  void read_definition(syntax::Scanner& scanner);
  void read_line(syntax::Scanner& scanner);
  Expansion expand(syntax::Scanner& scanner) const;
  Formula read_formula(const Expansion& expansion);
  Goal step(const GoalRef& ref, const Line& line);

  std::unique_ptr<agents::AgentModel> program_;
  Goal ambient_;  // the program's system, and the store of the lines' formulas
  SourcePtr schemas_;
  std::map<std::string, Span> assumed_;
  pdl::Reader read_plain_;
  Formulas plain_;
  std::map<std::string, std::string> definitions_;
  std::vector<Span> abbreviations_;
  std::vector<Line> lines_;
  std::map<std::string, std::size_t> places_;  // by goal name
};

}  // namespace warrant::derivations
