#pragma once

#include <array>

#include "encoders/agents/properties.hpp"
#include "encoders/model.hpp"
#include "encoders/temporal/claim.hpp"

namespace warrant::agents {

// What the query of a goal asks, such as `@refutation 2` or `@pdl B(p) -> B(p)`. A formula alone is `@proof 0`.
struct Question {
  // The first three say how to approximate a system. The next asks for validity in plain PDL, and has no depth. The
  // last claims that no run meets the assumptions of an `ltl` goal, and no verdict on it counts.
  enum class Kind { proof, refutation, abstraction, plain_pdl, no_run };
  static constexpr std::array keywords{"@proof", "@refutation", "@abstraction", "@pdl", "@no-run"};
  static constexpr unsigned max_depth = 4;

  std::string formula;  // in the syntax of properties; empty for the goal that the source declares
  Kind kind = Kind::proof;
  unsigned depth = 0;

  static Question parse(const std::string& query);
};

class AgentModel : public virtual Model {
 public:
  AgentModel(const SourcePtr& source, const Settings& given);

  [[nodiscard]] std::vector<std::string> goal_names() const final { return names_; }
  Goal goal(const GoalRef& ref) final;
  [[nodiscard]] std::optional<std::string> doubt(const Goal& goal, Verdict verdict) const final;
  [[nodiscard]] bool only_approximates(const std::string& query) const final {
    return Question::parse(query).formula.empty();
  }

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const Specification& specification() const { return vocabulary_.specification; }
  [[nodiscard]] const Encoding& encoding_of(const Goal& goal) const;
  // The encoding for goals from `init` that need nothing more.
  [[nodiscard]] const Encoding& main_encoding() const { return *main_; }
  // Throws InputError at the first feature that the paper's language lacks. Fairness is no such feature.
  void require_paper_language() const;

 protected:
  std::map<std::string, SourcePtr> norms_;  // by their names as written
  std::map<std::string, const source::Property*> properties_;
  temporal::Claims claims_;

 private:
  Encoding& encoding(Needs needs, const Question& question);
  // With no formula, the goal is `in_range`.
  Goal goal_of(const GoalRef& ref, const Expression* formula);
  void reduce_linear(const Expression& formula, Encoding& target, Epistemic& knowledge, Goal& goal);
  void open_norms(const Phrase& path);
  // Refuses a flaw in the only initial state, and warns of the goals that it drops.
  void examine_start();

  source::File file_;
  Vocabulary vocabulary_;
  std::string premises_;
  std::vector<std::string> names_;
  std::map<Needs, Encoding> encodings_;
  Encoding* main_ = nullptr;
};

}  // namespace warrant::agents
