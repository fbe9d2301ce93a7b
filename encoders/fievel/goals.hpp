// The goals of an institution in FIEVeL: the six domain-independent properties of Viganò's section 3, and the user's.
#pragma once

#include <array>

#include "encoders/fievel/encoding.hpp"
#include "encoders/model.hpp"
#include "encoders/temporal/claim.hpp"

namespace warrant::fievel {

enum class Property {
  events_happen,
  conventions_fire,
  obligations_activate,
  obligations_violable,
  obligations_end,
  no_self_release
};

struct Wording {
  std::string_view name;
  std::string_view kind;  // of its members
  std::string_view does;
  std::string_view formula;  // of the member `m`
};

inline constexpr std::array<Wording, 6> properties{{
    {"events_happen", "institutional event", "happens on some run", "EF happens(m)"},
    {"conventions_fire", "convention", "fires on some run", "EF fires(m)"},
    {"obligations_activate", "obligation", "is activated on some run", "EF exists o in m: activated(o)"},
    {"obligations_violable", "obligation", "can be violated whenever it is activated",
     "AG forall o in m: activated(o) -> E[activated(o) U EX violates(o)]"},
    {"obligations_end", "obligation", "ends once it is activated",
     "AG forall o in m: activated(o) -> A[activated(o) U inactive(o)]"},
    {"no_self_release", "obligation", "is safe from cancellation by the agent who is liable",
     "AG not self_released(m)"},
}};

// The goal that no changes clash, which a file has if its text does not rule that out.
inline constexpr std::string_view agreement_name = "effects_agree";
// Starts the name of each variable that a goal adds to the institution's.
inline constexpr char goal_variable_mark = '@';
// The `m` of a property's `forall m`. No command reads or changes it.
inline constexpr std::string_view member_variable = "@member";

// The query of an `ltl` goal under assumptions of which only a refutation counts. With no query, only a proof does.
inline constexpr std::string_view refutation_query = "@refutation";

// Of `PROPERTY` or `PROPERTY.MEMBER`.
std::optional<Property> property_of(std::string_view name);
// The names of the events, conventions or obligations that it speaks of, by their index.
using Members = std::map<std::size_t, std::string>;
Members members_of(const Institution& institution, Property property);

class InstitutionModel : public virtual Model {
 public:
  explicit InstitutionModel(const SourcePtr& source, Advice advice = nullptr)
      : institution_(read_institution(source, advice)) {
    warnings = institution_.warnings;
  }
  [[nodiscard]] std::vector<std::string> goal_names() const final;
  Goal goal(const GoalRef& ref) final;
  [[nodiscard]] std::optional<std::string> doubt(const Goal& goal, Verdict verdict) const final;
  [[nodiscard]] bool only_approximates(const std::string& query) const final { return query == refutation_query; }

 protected:
  // For a name that no claim of the file has. The checker knows of no such question.
  [[nodiscard]] virtual std::optional<Claim> side_question(const std::string& /*name*/) const { return std::nullopt; }

  Institution institution_;
  temporal::Claims linear_claims_;

 private:
  std::optional<Encoding> encoding_;
};

}  // namespace warrant::fievel
