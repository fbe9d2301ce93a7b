// Plain PDL: global assumptions, and goals that are to be valid under them.
#pragma once

#include "encoders/model.hpp"
#include "encoders/pdl/definitions.hpp"

namespace warrant::pdl {

// The rest of such a query is a `.pdl` file with the goal `generic`, whose atoms and actions are no source's.
inline constexpr std::string_view plain_query = "@plain ";
Goal plain_claim(const GoalRef& ref);

class Problem : public virtual Model {
 public:
  explicit Problem(const SourcePtr& source, Reader read = read_formula);
  [[nodiscard]] std::vector<std::string> goal_names() const final { return names_; }
  // A query is a formula, to be valid under the file's assumptions.
  Goal goal(const GoalRef& ref) final;

 protected:
  struct Claim {
    syntax::Expression text;
    Goal goal;  // without the assumptions
  };

  std::shared_ptr<Formulas> formulas_ = std::make_shared<Formulas>();
  Definitions definitions_;
  std::vector<Formula> assumptions_;
  std::map<std::string, Claim> claims_;

 private:
  void read_item(syntax::Scanner& scanner, Reader read, std::vector<syntax::Expression>& assumed);
  // A name that only goals have may get a caveat. It is an error if it occurs once and is near a declared one.
  void check_names(const Uses& assumed, Diagnostics& diagnostics);

  std::vector<std::string> names_;
};

}  // namespace warrant::pdl
