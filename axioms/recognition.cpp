#include "axioms/recognition.hpp"

#include <algorithm>

#include "axioms/search.hpp"

namespace warrant::axioms {
namespace {

// It has the one goal that it is given.
class SideQuestion : public InterpretedModel {
 public:
  explicit SideQuestion(Goal goal) : goal_(std::move(goal)) { sources = {Source::from_text(goal_.ref.name, "")}; }

  [[nodiscard]] std::vector<std::string> goal_names() const override { return {goal_.ref.name}; }
  Goal goal(const GoalRef& /*ref*/) override { return goal_; }

 private:
  Goal goal_;
};

}  // namespace

Verdict follows(const std::vector<Formula>& premises, Formula conclusion, derivations::Logic logic,
                const ProveOptions& proving) {
  const GoalRef ref{"consequence"};
  SideQuestion question(derivations::consequence(ref, premises, conclusion, logic));
  return prove(question, {ref}, aside(proving))[0].verdict;
}

Recognition recognise(const SchemaFile& file, agents::InterpretedProgram& program, const std::string& name,
                      const std::string& formula, const ProveOptions& proving) {
  Matcher matcher(program.signature());
  const Goal stated = program.read_formula(name, formula);
  Recognition found{matcher.match_all(file, stated.formula)};
  if (const Schema* classical = file.find("CL")) {
    const Verdict verdict = follows({}, stated.formula, derivations::Logic::propositional, proving);
    found.may_be_tautology = verdict == Verdict::unknown;
    if (verdict == Verdict::proved) {
      std::erase_if(found.matches, [&](const Match& match) { return match.schema == classical; });
      found.matches.insert(found.matches.begin(), {classical});
    }
  }
  if (found.is_instance()) std::erase_if(found.matches, [](const Match& match) { return match.failed.has_value(); });
  for (const Match& match : found.matches)
    found.allowed_as_printed.push_back(match.form == nullptr ||
                                       matcher.allowed_as_printed(*match.schema, stated.formula));

  // No goal of a file has a dot in its name.
  found.task = {&program, {(found.is_instance() ? found.matches[0].schema->name : "formula") + ".given", formula}};
  // A proof in plain PDL takes no time whatever the program's size.
  const bool plain = found.is_instance() && (found.matches[0].form == nullptr || !found.matches[0].form->about_program);
  if (plain && follows({}, stated.formula, derivations::Logic::plain_pdl, proving) == Verdict::proved)
    found.task.ref.query = to_string(agents::Question{formula, agents::Question::Kind::plain_pdl});
  return found;
}

}  // namespace warrant::axioms
