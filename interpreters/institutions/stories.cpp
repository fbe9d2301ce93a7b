#include "interpreters/institutions/stories.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "encoders/institutions/caveats.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/institutions/interpreter.hpp"
#include "interpreters/institutions/judge.hpp"
#include "interpreters/institutions/writer.hpp"

namespace warrant::institutions {
namespace {

std::string position_text(const Institution& institution, const Run& run) {
  if (!institution.passes.empty() && run.role().empty()) return "outside";
  return fmt::format("at {}{}", name_of(run.place()), run.role().empty() ? "" : " as " + run.role());
}

// The role in `Agent:Role`, since an agent's name is mostly a variable of the edge.
std::string party_text(const Tree& party) {
  if (!party.is(":", 2)) return to_string(party);
  return to_string(party[party[1].is_variable() ? 0 : 1]);
}

// Takes the step. Its changes are the actions of these norms that it can perform.
Story::Step narrate(const Institution& institution, const std::vector<const Norm*>& norms, Run& run, const Step& step) {
  Story::Step told{name_of(institution, step)};
  if (step.kind == Step::Kind::passage) {
    told.spans = {institution.arcs[step.first].span, institution.arcs[step.second].span};
    told.line = told.spans.front().line();
  }
  run.take(step);
  told.actor = run.role();
  if (step.kind != Step::Kind::edge) return told;
  const Edge& edge = institution.edges[step.first];
  told.spans = {edge.span};
  told.line = edge.span.line();
  if (const Message said(edge.label); said.sender && said.receiver) {
    told.actor = party_text(edge.label[0]);
    told.messages = {
        {told.actor, party_text(edge.label[1]), fmt::format("{}({})", said.performative, to_string(said.content))}};
  }
  for (const Norm* norm : norms) {
    const auto mark = [&](const Conditions& conditions, std::string_view what) {
      const auto matches = [&](const Action& action) { return performs({edge.scene, edge.label}, action); };
      const auto action = std::ranges::find_if(conditions.actions, matches);
      if (action == conditions.actions.end()) return;
      told.changes.push_back(fmt::format("{} of {}", what, norm->name));
      add_place(told.spans, action->span);
    };
    mark(norm->preconditions, "precondition");
    mark(norm->obligations, "obligation");
    for (const Conditions& prohibition : norm->prohibitions) mark(prohibition, "prohibition");
  }
  return told;
}

// What contrary agents leave undone is told only where helpful ones would do it.
std::string standing(const Norm& norm, const Run& run, Agents agents) {
  const Judgement judgement = judge(norm, run.said(), Agents::helpful);
  if (!judgement.triggered) return fmt::format("{} is not triggered", norm.name);
  if (judgement.broken) return fmt::format("{} is broken by {}", norm.name, to_string(*judgement.broken));
  if (judgement.owed) {
    return fmt::format("{} is {}, and {} is still owed", norm.name,
                       judgement.fulfilled ? "fulfilled once" : "triggered", to_string(*judgement.owed));
  }
  const Judgement worst = judge(norm, run.said(), agents);
  if (worst.owed) {
    return fmt::format("{} is triggered, and {} is still owed if an agent puts something else for an open value",
                       norm.name, to_string(*worst.owed));
  }
  return fmt::format("{} is triggered and fulfilled{}", norm.name,
                     worst.fulfilled ? "" : ", if the agents put suitable open values");
}

// The whole state of a run: where it is, and how each norm stands.
class Standings {
 public:
  Standings(const Institution& institution, const std::vector<const Norm*>& norms)
      : institution_(&institution), norms_(&norms), lines_(norms.size()) {}

  // A norm is judged again only if `moved` says that the last step may have performed one of its actions.
  std::vector<Story::Part> parts(const Run& run, bool moved) {
    // To judge a norm takes more than linear time in what was said.
    constexpr std::size_t most_judged = 100;
    std::vector<Story::Part> found{{"", "place", {position_text(*institution_, run)}}};
    for (std::size_t index = 0; index < norms_->size(); ++index) {
      const Norm& norm = *(*norms_)[index];
      std::string& line = lines_[index];
      try {
        if (moved && line != unknown)
          line = run.said().size() > most_judged
                     ? unknown
                     : standing(norm, run, Agents::helpful).substr(norm.name.size() + std::size(" is"));
      } catch (const LimitError&) {
        line = unknown;
      }
      found.push_back({norm.name, "standing", {line}});
    }
    return found;
  }

 private:
  static constexpr const char* unknown = "not followed";

  const Institution* institution_;
  const std::vector<const Norm*>* norms_;
  std::vector<std::string> lines_;
};

// Whether the run does what is demanded of the norms. Adds a line for each.
bool meets_norms(const Institution& institution, const Demands& demands, const Run& run,
                 std::vector<std::string>& lines) {
  bool met = true;
  const auto check = [&](const std::vector<std::string>& names, Agents agents, const auto& holds) {
    for (const std::string& name : names) {
      lines.push_back(standing(institution.norm(name), run, agents));
      met = met && holds(judge(institution.norm(name), run.said(), agents));
    }
  };
  check(demands.fulfils, Agents::helpful, [](const Judgement& judgement) { return judgement.fulfilled; });
  check(demands.ensures, Agents::contrary, [](const Judgement& judgement) { return judgement.fulfilled; });
  check(demands.avoids, Agents::helpful, [](const Judgement& judgement) { return !judgement.triggered; });
  check(demands.triggers, Agents::helpful, [](const Judgement& judgement) { return judgement.triggered; });
  check(demands.keeps, Agents::contrary, [](const Judgement& judgement) { return judgement.kept(); });
  return met;
}

std::string nearest_label(const Institution& institution, const Action& action) {
  const std::string wanted = to_string(action.illocution);
  const Edge* nearest = nullptr;
  std::size_t distance = wanted.size() / 2;
  for (const Edge& edge : institution.edges) {
    const std::size_t apart = edge.scene == action.scene ? edit_distance(wanted, to_string(edge.label)) : distance;
    if (apart < distance) std::tie(nearest, distance) = std::pair(&edge, apart);
  }
  if (nearest == nullptr) return {};
  return fmt::format("; the nearest is {}, on line {}", to_string(nearest->label), nearest->span.line());
}

// An edge that may say what is forbidden counts as saying it, which a reader may not expect.
void add_open_breaches(const Institution& institution, const Norm& norm, std::vector<std::string>& lines) {
  for (const Conditions& prohibition : norm.prohibitions) {
    for (const Edge& edge : institution.edges) {
      if (variables_in(edge.label).empty() || !performs({edge.scene, edge.label}, prohibition.actions.front()))
        continue;
      lines.push_back(fmt::format("the edge on line {} may say {}, and a run along it counts as saying so",
                                  edge.span.line(), to_string(prohibition)));
    }
  }
}

Span span_of(const Institution& institution, const Place& place) {
  const Scene& scene = institution.scenes.at(place.scene);
  const auto found = scene.state_spans.find(place.state);
  return found == scene.state_spans.end() ? scene.span : found->second;
}

Story no_such_run(const Institution& institution, const Query& query, Story story) {
  story.ending = {"from here, " + describe({Query::Scope::no_run, query.demands})};
  if (describe(query) == describe({query.scope})) story.ending = {"from here, no run is complete"};
  if (story.blamed.empty()) add_place(story.blamed, span_of(institution, institution.entrance()));
  for (const auto* names : {&query.demands.fulfils, &query.demands.ensures}) {
    for (const std::string& name : *names) {
      const Norm& norm = institution.norm(name);
      std::ranges::copy(unlabelled(institution, norm.actions()), std::back_inserter(story.ending));
      add_open_breaches(institution, norm, story.ending);
    }
  }
  return story;
}

// Nothing, if the run is at no end.
std::string end_text(const Run& run) {
  if (run.complete()) return "the run is complete";
  if (run.choices().empty()) return "the run is stuck: no edge or arc leads on";
  return run.endless() ? "the run can go on for ever, and can never complete" : "";
}

class Stepper : public Simulation {
 public:
  explicit Stepper(std::shared_ptr<const Institution> institution)
      : institution_(std::move(institution)), run_(*institution_) {
    for (const Norm& norm : institution_->norms) norms_.push_back(&norm);
  }

  [[nodiscard]] std::vector<std::string> state() const override {
    std::vector<std::string> lines{position_text(*institution_, run_)};
    if (const std::string end = end_text(run_); !end.empty()) lines.push_back(end);
    for (const Norm* norm : norms_) {
      try {
        if (!judge(*norm, run_.said(), Agents::helpful).triggered) continue;
        const bool sampled = !require_integers(run_.said(), *norm).empty();
        lines.push_back(standing(*norm, run_, Agents::contrary) + (sampled ? ", among the integers tried" : ""));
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

Story tell_run(const Institution& institution, const Query& query, const Trace& trace,
               const std::vector<std::string>& steps, bool exact) {
  const Demands& demands = query.demands;
  std::vector<const Norm*> norms;
  for (const std::string& name : demands.norms()) norms.push_back(&institution.norm(name));
  Run run(institution);
  Story story{{position_text(institution, run)}};
  Chronicle chronicle(trace, story);
  Standings standings(institution, norms);
  story.first = standings.parts(run, true);
  for (const Norm* norm : norms) add_place(story.blamed, norm->span);
  std::set<std::string> used;
  std::ranges::move(pieces_of(run.place()), std::inserter(used, used.end()));
  bool moved = false;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const std::optional<Step> step = run.choice(steps[index]);
    if (!step) throw std::logic_error("the interpreter cannot take the step " + steps[index]);
    std::ranges::move(pieces_of(institution, *step), std::inserter(used, used.end()));
    Story::Step told = narrate(institution, norms, run, *step);
    moved = moved || !told.changes.empty();
    if (chronicle.keeps(index))
      chronicle.add(index, std::move(told), [&] { return standings.parts(run, std::exchange(moved, false)); });
  }

  const std::string end = end_text(run);
  const bool every_end = query.scope == Query::Scope::every_end;
  const bool ends_well = run.complete() || query.scope == Query::Scope::no_prefix || (every_end && !end.empty());
  const bool uses = demands.uses.empty() ||
                    std::ranges::any_of(demands.uses, [&](const std::string& piece) { return used.contains(piece); });
  std::optional<bool> met;
  try {
    met = meets_norms(institution, demands, run, story.ending) && uses;
  } catch (const LimitError&) {
    exact = false;
  }
  const bool agrees = met == (query.scope != Query::Scope::every_run && !every_end);
  if (query.scope == Query::Scope::some_run && steps.empty() && !(ends_well && agrees))
    return no_such_run(institution, query, story);
  if (!ends_well || (exact && !agrees)) throw std::logic_error("the interpreter does not confirm this run");
  if (!agrees) story.ending.clear();
  if (story.blamed.empty() || (!end.empty() && !run.complete()))
    add_place(story.blamed, span_of(institution, run.place()));
  if (!end.empty()) story.ending.insert(story.ending.begin(), end);
  return story;
}

std::vector<std::string> unlabelled(const Institution& institution, const std::vector<Action>& actions) {
  std::vector<std::string> lines;
  for (const Action& action : actions) {
    for (const std::string& line : unperformable(institution, {action}))
      lines.push_back(line + nearest_label(institution, action));
  }
  return lines;
}

std::unique_ptr<Simulation> simulate_runs(std::shared_ptr<const Institution> institution) {
  return std::make_unique<Stepper>(std::move(institution));
}

}  // namespace warrant::institutions
