// A word on which an institution and a contract differ, replayed on the interpreters of both.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "encoders/institutions/agreement.hpp"
#include "interpreters/chronicle.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/institutions/interpreter.hpp"
#include "interpreters/institutions/stories.hpp"

namespace warrant::institutions {
namespace {

// One run for each place and role.
using Runs = std::map<std::pair<Place, std::string>, Run>;

Runs after_steps(const Runs& runs, const auto& wanted) {
  Runs next;
  for (const auto& [key, run] : runs) {
    for (const Step& step : run.choices()) {
      if (!wanted(step)) continue;
      Run longer = run;
      longer.take(step);
      longer.forget();
      next.try_emplace({longer.place(), longer.role()}, longer);
    }
  }
  return next;
}

// Adds the places of the edges that perform the action.
Runs after_action(const Institution& institution, const Agreement& agreement, const Runs& runs, CommandId action,
                  std::vector<Span>& edges) {
  return after_steps(runs, [&](const Step& step) {
    if (!agreement.actions_of(step).contains(action)) return false;
    if (step.kind == Step::Kind::edge) add_place(edges, institution.edges[step.first].span);
    return true;
  });
}

std::vector<Story::Part> parts_of(const Runs& runs, const contracts::Narrator& contract) {
  std::set<std::string> places;
  for (const auto& entry : runs) places.insert(name_of(entry.first.first));
  std::vector<Story::Part> parts = contract.parts();
  parts.insert(parts.begin(), {"", "possible places", {places.begin(), places.end()}});
  return parts;
}

void tell_of_open_edges(const Institution& institution, Story& story) {
  for (const Edge& edge : institution.edges) {
    if (Message(edge.label).content.is_variable())
      story.ending.push_back(fmt::format("the edge on line {} may say anything", edge.span.line()));
  }
}

}  // namespace

Story tell_word(const Institution& institution, const Agreement& agreement, const Trace& trace,
                Agreement::Direction direction) {
  const auto closed = [&](Runs runs) {
    const auto is_silent = [&](const Step& step) { return agreement.actions_of(step).contains(agreement.no_action()); };
    for (Runs latest = runs; !latest.empty(); runs.insert(latest.begin(), latest.end())) {
      latest = after_steps(latest, is_silent);
      std::erase_if(latest, [&](const auto& entry) { return runs.contains(entry.first); });
    }
    return runs;
  };
  Runs runs = closed({{{institution.entrance(), ""}, Run(institution)}});
  contracts::Narrator contract(agreement.contract());
  Story story{{"at " + name_of(institution.entrance())}};
  Chronicle chronicle(trace, story);
  const auto state = [&] { return parts_of(runs, contract); };
  story.first = state();
  std::string violation;
  const auto note = [&](contracts::Interpreter::Piece piece) {
    if (!violation.empty()) return;
    violation = contracts::mention(contract.interpreter, piece);
    add_place(story.blamed, contract.place(piece));
  };
  for (const auto piece : contract.residual) {
    if (contract.interpreter.kind(piece) == contracts::Operator::falsity) note(piece);
  }
  const bool kept = direction == Agreement::Direction::kept;
  const auto is_lively = [&](const auto& entry) {
    const auto acts = [&](const Step& step) { return *agreement.actions_of(step).begin() != agreement.no_action(); };
    return entry.second.complete() || std::ranges::any_of(entry.second.choices(), acts);
  };
  bool ended = false;
  for (std::size_t index = 0; index < trace.moves.size(); ++index) {
    const Move& move = trace.moves[index];
    std::vector<Span> edges;
    ended = move.command == agreement.contract().actions.size();
    if (ended) {
      std::erase_if(runs, [&](const auto& entry) {
        return !entry.second.complete() && (!kept || std::ranges::any_of(closed({entry}), is_lively));
      });
    } else {
      runs = closed(after_action(institution, agreement, runs, move.command, edges));
    }
    const contracts::Step actions = ended ? contracts::Step{} : contracts::Step{move.command};
    const contracts::Interpreter::Residual before = contract.residual;
    contract.take(actions);
    for (const auto& event : contract.events) {
      if (event.kind == contracts::Interpreter::Event::Kind::violated) note(event.piece);
    }
    if (!chronicle.keeps(index)) continue;
    Story::Step told = contract.told(actions, before);
    if (ended) told.title = "silence";
    told.spans.insert(told.spans.begin(), edges.begin(), edges.end());
    chronicle.add(index, std::move(told), state);
  }
  if (runs.empty() == kept || violation.empty() == kept)
    throw std::logic_error("the interpreters do not confirm this word");
  if (story.blamed.empty() && !story.steps.empty()) story.blamed = story.steps.back().spans;
  const bool lost = kept && std::ranges::none_of(runs, is_lively);
  const std::string_view run = !ended ? "run" : lost ? "run into a dead end" : "complete run";
  story.ending = {kept ? fmt::format("a {} of the institution does this, and it violates {}", run, violation)
                       : fmt::format("the contract allows this, and no {} of the institution does it", run)};
  if (kept) tell_of_open_edges(institution, story);
  return story;
}

}  // namespace warrant::institutions
