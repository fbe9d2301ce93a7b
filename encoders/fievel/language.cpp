// FIEVeL: institutions as status functions, powers, obligations and conventions.
#include "encoders/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/fievel/declarations.hpp"
#include "encoders/fievel/drawing.hpp"
#include "encoders/fievel/story.hpp"
#include "encoders/fievel/vacuity.hpp"

namespace warrant::fievel {
namespace {

// Of `PROPERTY` or `PROPERTY.MEMBER`.
std::optional<Property> property_of(std::string_view name) {
  const auto found = std::ranges::find(property_names, name.substr(0, name.find('.')));
  if (found == property_names.end()) return std::nullopt;
  return static_cast<Property>(found - property_names.begin());
}

class InstitutionModel : public Model {
 public:
  explicit InstitutionModel(const SourcePtr& source) : institution_(read_institution(source)) {}

  [[nodiscard]] std::vector<std::string> goal_names() const override {
    std::vector<std::string> names(property_names.begin(), property_names.end());
    for (const Claim& claim : institution_.claims) names.push_back(claim.name);
    return names;
  }

  Goal goal(const GoalRef& ref) override {
    if (!ref.query.empty()) throw InputError({}, "a FIEVeL goal takes no query");
    if (const std::optional<Claim> claim = claim_named(ref.name)) {
      Goal result = claim_goal(encoding(), *claim);
      result.ref = ref;
      result.span = claim->span;
      return result;
    }
    const std::optional<Property> property = property_of(ref.name);
    const std::size_t dot = ref.name.find('.');
    const bool whole = dot == std::string::npos;
    std::vector<Member> members = property ? members_of(institution_, *property) : std::vector<Member>();
    if (!whole) std::erase_if(members, [&](const Member& member) { return member.name != ref.name.substr(dot + 1); });
    if (!property || (!whole && members.empty())) {
      throw InputError({}, fmt::format("there is no goal `{}`", ref.name), suggestion(ref.name, goal_names()));
    }
    Goal result = property_goal(encoding(), *property, members);
    result.ref = ref;
    result.span = institution_.span;
    result.description = claim_text(*property, whole ? "" : members[0].name);
    if (members.empty()) result.description += " (there is none)";
    result.shortest = property == Property::no_self_release;
    return result;
  }

  [[nodiscard]] Story tell(const Goal& goal, const Trace& trace) const override {
    return tell_story(institution_, property_of(goal.ref.name), goal, trace);
  }

  [[nodiscard]] std::vector<Probe> probes(const Goal& goal, Verdict verdict) const override {
    if (goal.ref.name.find('.') != std::string::npos) return {};
    std::vector<Probe> questions;
    if (const std::optional<Claim> claim = claim_named(goal.ref.name); claim && verdict == Verdict::proved) {
      for (const Vacuity& vacuity : vacuities(institution_, *claim)) {
        questions.push_back({{vacuity.stronger.name}, Verdict::proved, vacuity.note});
      }
    }
    const std::optional<Property> property = property_of(goal.ref.name);
    if (!property || verdict != Verdict::refuted) return questions;
    // A counterexample names one member at fault. These name them all.
    const std::vector<Member> members = members_of(institution_, *property);
    if (members.size() == 1) return {};
    questions.reserve(members.size());
    for (const Member& member : members) {
      questions.push_back({{goal.ref.name + '.' + member.name}, Verdict::refuted, fault_text(*property, member.name)});
    }
    return questions;
  }

  [[nodiscard]] std::unique_ptr<Simulation> simulate() const override { return start_simulation(institution_); }

  [[nodiscard]] std::optional<std::string> render(std::string_view format) const override {
    return format == "dot" ? std::optional(draw(institution_)) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Claim> claim_named(const std::string& name) const {
    const auto claim = std::ranges::find(institution_.claims, name.substr(0, name.find('.')), &Claim::name);
    if (claim == institution_.claims.end()) return std::nullopt;
    if (claim->name == name) return *claim;
    for (const Vacuity& vacuity : vacuities(institution_, *claim)) {
      if (vacuity.stronger.name == name) return vacuity.stronger;
    }
    return std::nullopt;
  }

  const Encoding& encoding() { return encoding_ ? *encoding_ : encoding_.emplace(institution_); }

  Institution institution_;
  std::optional<Encoding> encoding_;
};

}  // namespace

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<InstitutionModel>(source);
  };
  return {{".fievel", "institutions in FIEVeL", read}};
}

}  // namespace warrant::fievel
