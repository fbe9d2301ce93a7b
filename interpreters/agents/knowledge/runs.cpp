#include "interpreters/agents/knowledge/runs.hpp"

#include "encoders/agents/knowledge.hpp"
#include "encoders/temporal/claim.hpp"
#include "interpreters/agents/knowledge/folding.hpp"
#include "logic/evaluator.hpp"

namespace warrant::agents {
namespace {

// A path cut at its jumps. Each piece but the first starts where a jump lands.
struct Pieces {
  std::vector<Run> runs;
  std::optional<Trace> approach;  // from an initial state to the start of the last piece
};

class PathCutter {
 public:
  PathCutter(const Encoding& encoding, const System& system, const Trace& path)
      : encoding_(encoding), system_(system), path_(path), evaluator_(system.circuit, path.start) {}

  Pieces cut() {
    result_.runs = {{{here()}}};
    for (std::size_t index = 0; index <= path_.moves.size(); ++index) {
      for (const Stage& stage : path_.stages) {
        if (stage.after == index && !result_.approach) add(stage);
      }
      if (index == path_.loop_start) last().loop_start = last().moves.size();
      if (index < path_.moves.size()) take(path_.moves[index]);
    }
    land();
    last().branch = path_.branch;
    for (Run& run : result_.runs) restrict_to(encoding_, run.trace);
    if (!result_.approach) return std::move(result_);
    result_.approach->start = here();
    std::ranges::reverse(result_.approach->moves);
    return std::move(result_);
  }

 private:
  Trace& last() { return result_.runs.back().trace; }

  [[nodiscard]] State here() const {
    State state = evaluator_.state();
    state.resize(encoding_.system->variables().size());
    return state;
  }

  void add(Stage stage) {
    land();
    const std::size_t skipped = stage.after - last().moves.size();
    stage.after -= skipped;
    if (stage.awaited_since) *stage.awaited_since -= std::min(skipped, *stage.awaited_since);
    if (stage.followed != nullptr && means_reachable(stage.followed)) result_.approach.emplace();
    last().stages.push_back(std::move(stage));
  }

  // Jumps that lead back to where they began need no second run.
  void land() {
    if (!links_.empty() && links_.back().state != origin_)
      result_.runs.push_back({.trace = {here()}, .origin = origin_, .links = links_});
    links_.clear();
  }

  void jump(std::string_view name, const State& before) {
    if (links_.empty()) origin_ = before;
    std::size_t agent = 0;
    while (prefix(encoding_.specification, agent, "") != name) ++agent;
    if (here() != before) links_.push_back({agent, here()});
  }

  void take(const Move& move) {
    const Command& command = system_.commands()[move.command];
    const bool jumps = command.name.starts_with(view_label);
    const State before = jumps ? here() : State();
    if (!jumps) land();
    if (!evaluator_.take(command, move)) throw std::logic_error("the trace cannot take " + command.name);
    if (jumps) {
      jump(std::string_view(command.name).substr(view_label.size()), before);
    } else if (move.command < encoding_.system->commands().size()) {
      last().moves.push_back(move);
    } else if (command.name.starts_with(undo_label)) {
      if (!result_.approach) result_.approach.emplace();
      result_.approach->moves.push_back(
          {system_.find_command(command.name.substr(undo_label.size() + 1)).value(), move.inputs});
    } else if (command.name == temporal::restart_command) {
      last() = {here()};
    } else {
      last().stages.clear();  // they were about the tableau of an `ltl` goal, which is now left behind
    }
  }

  const Encoding& encoding_;
  const System& system_;
  const Trace& path_;
  Evaluator evaluator_;
  Pieces result_;
  State origin_;
  std::vector<Confusion> links_;
};

void prepend(const Trace& approach, Run& run) {
  Trace& trace = run.trace;
  run.joint = approach.moves.size();
  trace.start = approach.start;
  trace.moves.insert(trace.moves.begin(), approach.moves.begin(), approach.moves.end());
  if (trace.loop_start) *trace.loop_start += run.joint;
  for (Stage& stage : trace.stages) {
    stage.after += run.joint;
    if (stage.awaited_since) *stage.awaited_since += run.joint;
  }
}

bool is_same_stage(const Stage& a, const Stage& b) {
  return a.after == b.after && a.reason.formula == b.reason.formula;
}

// Whether the longer run tells all that the shorter does.
bool covers(const Run& longer, const Run& shorter) {
  const auto starts_with = [](const auto& whole, const auto& part, const auto& equal) {
    return std::ranges::mismatch(whole, part, equal).in2 == part.end();
  };
  return longer.origin == shorter.origin && longer.trace.start == shorter.trace.start &&
         starts_with(longer.trace.stages, shorter.trace.stages, is_same_stage) &&
         starts_with(longer.trace.moves, shorter.trace.moves, std::equal_to());
}

// Whether the first path only shows that a state is reachable, from which the second goes on.
bool serves(const Pieces& path, const Pieces& other) {
  const std::size_t last = path.runs.size() - 1;
  if (!path.approach || other.runs.size() <= last || other.runs[last].untouched) return false;
  const bool goes_on = other.runs.size() > path.runs.size() || !covers(path.runs[last], other.runs[last]);
  return goes_on && covers(other.runs[last], path.runs[last]);
}

// Returns the run's index. One that is there already only gets the stages that it lacks.
std::size_t add_run(std::vector<Run>& runs, Run run) {
  const auto same = std::ranges::find_if(runs, [&](const Run& told) {
    return !told.untouched && !run.untouched && told.twin == run.twin && told.trace.start == run.trace.start &&
           told.trace.moves == run.trace.moves && !told.trace.loop_start && !run.trace.loop_start &&
           std::ranges::equal(told.links, run.links, {}, &Confusion::agent, &Confusion::agent);
  });
  if (same == runs.end()) {
    runs.push_back(std::move(run));
    return runs.size() - 1;
  }
  std::vector<Stage>& stages = same->trace.stages;
  for (const Stage& stage : run.trace.stages) {
    if (std::ranges::any_of(stages, std::bind_front(is_same_stage, stage))) continue;
    stages.insert(std::ranges::upper_bound(stages, stage.after, {}, &Stage::after), stage);
  }
  return static_cast<std::size_t>(same - runs.begin());
}

}  // namespace

void restrict_to(const Encoding& encoding, Trace& trace) {
  const std::size_t count = encoding.system->variables().size();
  trace.start.resize(count);
  for (Stage& stage : trace.stages) stage.state.resize(count);
  for (Move& move : trace.moves) std::erase_if(move.inputs, [&](const auto& input) { return input.first >= count; });
}

std::vector<Run> runs_of(const Encoding& encoding, const System& system, std::span<const Trace> paths) {
  const auto is_jump = [&](const Move& move) { return system.commands()[move.command].name.starts_with(view_label); };
  std::vector<Pieces> all;
  std::map<State, Trace> approaches;
  for (const Trace& path : paths) {
    if (std::ranges::none_of(path.moves, is_jump)) {
      all.push_back({{{path, true}}});
      continue;
    }
    Pieces& pieces = all.emplace_back(PathCutter(encoding, system, path).cut());
    if (!pieces.approach || pieces.runs.size() == 1 || !pieces.runs.back().trace.moves.empty()) continue;
    restrict_to(encoding, *pieces.approach);
    approaches.try_emplace(pieces.runs.back().trace.start, *pieces.approach);
  }
  std::vector<Run> runs;
  for (const Pieces& pieces : all) {
    if (std::ranges::any_of(all, [&](const Pieces& other) { return serves(pieces, other); })) continue;
    std::optional<std::size_t> previous;
    for (Run run : pieces.runs) {
      run.twin = previous;
      if (previous && approaches.contains(run.trace.start)) prepend(approaches.at(run.trace.start), run);
      previous = add_run(runs, std::move(run));
    }
  }
  return runs;
}

}  // namespace warrant::agents
