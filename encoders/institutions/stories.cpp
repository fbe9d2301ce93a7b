#include "encoders/institutions/stories.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/institutions/interpreter.hpp"
#include "encoders/institutions/judge.hpp"

namespace warrant::institutions {
namespace {

std::string position_text(const Institution& institution, const Run& run) {
  if (!institution.passes.empty() && run.role().empty()) return "outside";
  return fmt::format("at {}{}", name_of(run.place()), run.role().empty() ? "" : " as " + run.role());
}

// Takes the step. Its changes are the actions of these norms that it can perform.
Story::Step narrate(const Institution& institution, const std::vector<const Norm*>& norms, Run& run, const Step& step) {
  Story::Step told{name_of(institution, step)};
  if (step.kind == Step::Kind::passage) told.span = institution.arcs[step.first].span;
  run.take(step);
  if (step.kind != Step::Kind::edge) return told;
  const Edge& edge = institution.edges[step.first];
  told.span = edge.span;
  for (const Norm* norm : norms) {
    const auto mark = [&](const Conditions& conditions, std::string_view what) {
      const auto matches = [&](const Action& action) { return performs({edge.scene, edge.label}, action); };
      if (std::ranges::any_of(conditions.actions, matches))
        told.changes.push_back(fmt::format("{} of {}", what, norm->name));
    };
    mark(norm->preconditions, "precondition");
    mark(norm->obligations, "obligation");
    for (const Conditions& prohibition : norm->prohibitions) mark(prohibition, "prohibition");
  }
  return told;
}

std::string standing(const Norm& norm, const Judgement& judgement) {
  if (!judgement.triggered) return fmt::format("{} is not triggered", norm.name);
  if (!judgement.broken.empty()) return fmt::format("{} is broken by {}", norm.name, judgement.broken);
  if (judgement.owed.empty()) return fmt::format("{} is triggered and fulfilled", norm.name);
  return fmt::format("{} is {}, and {} is still owed", norm.name, judgement.fulfilled ? "fulfilled once" : "triggered",
                     judgement.owed);
}

// Whether the run does what is demanded of the norms. Adds a line for each.
bool meets_norms(const Institution& institution, const Demands& demands, const Run& run,
                 std::vector<std::string>& lines) {
  bool met = true;
  const auto check = [&](const std::vector<std::string>& names, const auto& holds) {
    for (const std::string& name : names) {
      const Judgement judgement = judge(institution.norm(name), run.said());
      lines.push_back(standing(institution.norm(name), judgement));
      met = met && holds(judgement);
    }
  };
  check(demands.fulfils, [](const Judgement& judgement) { return judgement.fulfilled; });
  check(demands.avoids, [](const Judgement& judgement) { return !judgement.triggered; });
  check(demands.keeps, [](const Judgement& judgement) { return judgement.kept(); });
  return met;
}

Story no_such_run(const Institution& institution, const Query& query, Story story) {
  story.ending = {"from here, " + describe({Query::Scope::no_run, query.demands})};
  if (describe(query) == describe({query.scope})) story.ending = {"from here, no run is complete"};
  for (const std::string& name : query.demands.fulfils) {
    for (std::string& line : unperformable_actions(institution, institution.norm(name)))
      story.ending.push_back(std::move(line));
  }
  return story;
}

class Stepper : public Simulation {
 public:
  explicit Stepper(std::shared_ptr<const Institution> institution)
      : institution_(std::move(institution)), run_(*institution_) {
    for (const Norm& norm : institution_->norms) norms_.push_back(&norm);
  }

  [[nodiscard]] std::vector<std::string> state() const override {
    std::vector<std::string> lines{position_text(*institution_, run_)};
    if (run_.complete()) lines.emplace_back("the run is complete");
    if (!run_.complete() && run_.choices().empty()) lines.emplace_back("the run is stuck: no edge or arc leads on");
    for (const Norm* norm : norms_) {
      try {
        const Judgement judgement = judge(*norm, run_.said());
        if (!judgement.triggered) continue;
        lines.push_back(standing(*norm, judgement) + (norm->integers().empty() ? "" : ", among the integers tried"));
      } catch (const LimitError& error) {
        lines.push_back(fmt::format("{} is not followed: {}", norm->name, error.what()));
      }
    }
    return lines;
  }

  [[nodiscard]] std::vector<std::string> choices() const override {
    std::vector<std::string> names;
    for (const Step& step : run_.choices()) names.push_back(name_of(*institution_, step));
    return names;
  }

  // Any text that only one choice holds will do, such as `accept`.
  Story::Step take(const std::string& choice) override {
    std::vector<std::string> fitting = choices();
    if (!run_.choice(choice))
      std::erase_if(fitting, [&](const std::string& name) { return name.find(choice) == std::string::npos; });
    const std::optional<Step> step = run_.choice(fitting.size() == 1 ? fitting.front() : choice);
    if (step) return narrate(*institution_, norms_, run_, *step);
    throw InputError({}, fmt::format("`{}` names {} step {}", choice, fitting.empty() ? "no" : "more than one",
                                     position_text(*institution_, run_)));
  }

 private:
  std::shared_ptr<const Institution> institution_;
  std::vector<const Norm*> norms_;
  Run run_;
};

}  // namespace

Story tell_run(const Institution& institution, const Query& query, const std::vector<std::string>& steps, bool exact) {
  const Demands& demands = query.demands;
  std::vector<const Norm*> norms;
  for (const auto* names : {&demands.fulfils, &demands.avoids, &demands.keeps}) {
    for (const std::string& name : *names) norms.push_back(&institution.norm(name));
  }
  Run run(institution);
  Story story{{position_text(institution, run)}};
  std::set<std::string> used;
  std::ranges::move(pieces_of(run.place()), std::inserter(used, used.end()));
  for (const std::string& name : steps) {
    const std::optional<Step> step = run.choice(name);
    if (!step) throw std::logic_error("the interpreter cannot take the step " + name);
    std::ranges::move(pieces_of(institution, *step), std::inserter(used, used.end()));
    Story::Step told = narrate(institution, norms, run, *step);
    if (story.steps.size() < max_story_steps) story.steps.push_back(std::move(told));
  }

  const bool ends_well = run.complete() || query.scope == Query::Scope::no_prefix;
  const bool uses = demands.uses.empty() ||
                    std::ranges::any_of(demands.uses, [&](const std::string& piece) { return used.contains(piece); });
  std::optional<bool> met;
  try {
    met = meets_norms(institution, demands, run, story.ending) && uses;
  } catch (const LimitError&) {
    exact = false;
  }
  const bool agrees = met == (query.scope != Query::Scope::every_run);
  if (query.scope == Query::Scope::some_run && steps.empty() && !(ends_well && agrees))
    return no_such_run(institution, query, story);
  if (!ends_well || (exact && !agrees)) throw std::logic_error("the interpreter does not confirm this run");
  if (!agrees) story.ending.clear();
  if (run.complete()) story.ending.insert(story.ending.begin(), "the run is complete");
  return story;
}

std::vector<std::string> unperformable_actions(const Institution& institution, const Norm& norm) {
  std::vector<std::string> lines;
  for (const Action* action : norm.actions()) {
    const auto does_it = [&](const Edge& edge) { return performs({edge.scene, edge.label}, *action); };
    if (std::ranges::any_of(institution.edges, does_it)) continue;
    const std::string wanted = to_string(action->illocution);
    std::string line = fmt::format("no edge of {} has a label that unifies with {}", action->scene, wanted);
    const Edge* nearest = nullptr;
    std::size_t distance = wanted.size() / 2;
    for (const Edge& edge : institution.edges) {
      const std::size_t apart = edge.scene == action->scene ? edit_distance(wanted, to_string(edge.label)) : distance;
      if (apart < distance) std::tie(nearest, distance) = std::pair(&edge, apart);
    }
    if (nearest != nullptr)
      line += fmt::format("; the nearest is {}, on line {}", to_string(nearest->label), nearest->span.line());
    lines.push_back(institution.scenes.contains(action->scene) ? line : "there is no scene " + action->scene);
  }
  return lines;
}

std::unique_ptr<Simulation> simulate_runs(std::shared_ptr<const Institution> institution) {
  return std::make_unique<Stepper>(std::move(institution));
}

}  // namespace warrant::institutions
