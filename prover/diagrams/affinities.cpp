#include "prover/diagrams/affinities.hpp"

#include <algorithm>
#include <utility>

#include "logic/mapped.hpp"
#include "logic/undoing.hpp"
#include "prover/diagrams/constants.hpp"
#include "prover/diagrams/counters.hpp"
#include "prover/diagrams/ownership.hpp"
#include "prover/diagrams/traffic.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

class AffinityFinder : public Affinities {
 public:
  AffinityFinder(const checker::Skeleton& skeleton, double weight_of_unseen, const std::function<void()>& pulse)
      : Affinities(skeleton), circuit_(skeleton.circuit), pulse_(pulse), opened_(circuit_.size()) {
    // Commands that undo steps, and those that come with them, say nothing new about the variables.
    const System& system = *skeleton.system;
    const auto whole = [&](CommandId id) { return system.commands()[id]; };
    const bool undoes = system.labels().contains(undo_label);
    std::vector<Command> telling = undoes ? mapped(system.labelled(step_label), whole) : system.commands();
    const std::vector<bool> seen =
        weight_of_unseen < 1 ? seen_commands(skeleton, telling, pulse) : std::vector<bool>(telling.size());
    find_copies(telling);
    if (monitor.exists()) set_monitor_aside(telling);
    find_unread(telling, system.constraint);
    find_counters(telling);
    std::vector<std::set<Var>> swept(telling.size());
    // Such a goal needs the exact set of reachable states, in which an agent's variables tell of all that it has read.
    if (undoes) {
      find_guesses(system.commands());
      swept = swept_away(telling);
      for (const auto& [var, owner] : singled_out(circuit_, telling)) relate({var, owner});
    }
    for (std::size_t index = 0; index < telling.size(); ++index)
      add(telling[index], swept[index], seen[index] ? 1 : weight_of_unseen);
    discount_hubs();
    add_goal(skeleton);
  }

 private:
  // It is cut off once it is larger than `most_in_condition`.
  const Variables& support(Signal signal) {
    const NodeId node = signal.node();
    if (const auto found = supports_.find(node); found != supports_.end()) return found->second;
    pulse_();
    Variables result;
    if (circuit_.is_atom(node)) result = {circuit_.variable(node)};
    for (std::size_t i = 0; circuit_.is_gate(node) && i < circuit_.operands(node).size() && few(result); ++i)
      unite(result, support(circuit_.operands(node)[i]));
    return supports_[node] = std::move(result);
  }

  Variables reads(const Update& update) {
    Variables result;
    for (const Update::Case& option : update.cases) {
      if (few(result)) unite(result, support(option.condition));
    }
    return result;
  }

  static bool few(const Variables& variables) { return variables.size() <= tuning::order::most_in_condition; }
  static void unite(Variables& variables, const Variables& more) {
    variables.insert(variables.end(), more.begin(), more.end());
    sort_unique(variables);
  }

  // A copy is a variable whose updates read one other variable, of the same size, and nothing else.
  void find_copies(std::span<const Command> all) {
    std::vector<Variables> read(weights.size());
    for (const Command& command : all) {
      for (const Update& update : command.updates) {
        if (read[update.var].size() < 2) unite(read[update.var], reads(update));
      }
    }
    std::vector<bool> is_original(weights.size());
    for (Var var{}; var < read.size(); ++var) {
      if (read[var].size() != 1 || is_original[var]) continue;
      const Var source = read[var][0];
      if (source == var || originals[source] || circuit_.is_input(source)) continue;
      if (circuit_.domain_size(source) != circuit_.domain_size(var)) continue;
      originals[var] = source;
      is_original[source] = true;
    }
  }

  // A variable that no command reads only records what happens to one that is written with it.
  void find_unread(std::span<const Command> all, Signal constraint) {
    std::vector<double> writers(weights.size());
    for (const Command& command : all) {
      for (const Update& update : command.updates) ++writers[update.var];
    }
    const std::vector<bool> read = read_variables(circuit_, all);
    for (const Signal conjunct : circuit_.conjuncts(constraint)) {
      const Variables& pair = support(conjunct);
      if (pair.size() == 2 && constant[pair[1]] && !read[pair[1]]) originals[pair[1]] = pair[0];
    }
    std::vector<std::map<Var, double>> shared(weights.size());
    for (const Command& command : all) {
      if (command.updates.size() > 4 * tuning::order::most_in_command) continue;
      for (const Update& record : command.updates) {
        pulse_();
        if (read[record.var] || originals[record.var]) continue;
        for (const Update& update : command.updates) {
          if (read[update.var] && !originals[update.var]) ++shared[record.var][update.var];
        }
      }
    }
    for (Var var{}; var < shared.size(); ++var) {
      const auto likeness = [&](const auto& entry) { return entry.second * entry.second / writers[entry.first]; };
      if (!shared[var].empty()) originals[var] = std::ranges::max_element(shared[var], {}, likeness)->first;
    }
  }

  // A variable of the monitor that depends on few of the others goes beside one of them, and so do its choices.
  void set_monitor_aside(std::span<Command> all) {
    std::vector<bool> placed(weights.size());
    for (Command& command : all) {
      for (const Update& update : monitor.part_of(command, true).updates) {
        if (placed[update.var]) continue;
        placed[update.var] = true;
        Variables read = circuit_.support(mapped(update.cases, &Update::Case::condition));
        const auto own = std::ranges::find_if(read, [&](Var var) { return monitor.owns(var); });
        if (own == read.begin() || std::cmp_greater(own - read.begin(), 2 * tuning::order::most_in_condition)) continue;
        for (const Var var : std::span(own, read.end())) {
          if (circuit_.is_input(var) && circuit_.domain_size(var) == 2) originals[var] = *(own - 1);
        }
        originals[update.var] = *(own - 1);
      }
      command.updates = monitor.part_of(command, false).updates;
    }
  }

  // The first member of a counter stands in for the others.
  void find_counters(std::span<const Command> all) {
    counters = shared_counters(circuit_, all, constant, pulse_);
    for (const Variables& members : counters) {
      for (const Var member : members) originals[member] = members[0];
      originals[members[0]].reset();
    }
  }

  // An input that gives a variable any value goes beside it.
  void find_guesses(std::span<const Command> all) {
    for (const Command& command : all) {
      for (const Update& update : command.updates) {
        if (update.cases.size() < 2 || !circuit_.is_atom(update.cases[0].condition.node())) continue;
        const Var source = circuit_.variable(update.cases[0].condition.node());
        if (circuit_.is_input(source)) originals[source] = update.var;
      }
    }
  }

  // What is tied to everything, as a coordinator's plan is, must not draw variables away from their agents. Hubs that
  // are close to each other, as the values of a shared counter are, keep their ties and so stay in one piece.
  void discount_hubs() {
    for (Weights& own : weights) {
      double& volume = volumes.emplace_back();
      for (const auto& [other, weight] : own) volume += weight;
    }
    const std::vector<double> degrees = mapped(weights, [](const Weights& own) {
      return 1.0 + static_cast<double>(std::ranges::count_if(own, [](const auto& tie) { return tie.second > 0.01; }));
    });
    for (Var var{}; var < weights.size(); ++var) {
      for (auto& [other, weight] : weights[var]) {
        const auto [fewer, more] = std::minmax(degrees[var], degrees[other]);
        const bool one_hub = fewer >= tuning::order::least_hub_degree &&
                             weight >= tuning::order::close_share * std::max(volumes[var], volumes[other]);
        weight *= one_hub ? 1 : 1 / (more * more);
      }
    }
  }

  // The goal only decides among the orders that suit the commands, however many pairs it speaks of.
  void add_goal(const checker::Skeleton& skeleton) {
    std::vector<Weights> ties = std::exchange(weights, std::vector<Weights>(volumes.size()));
    relate_parts(skeleton.system->constraint);
    for (VertexId vertex = 0; vertex < skeleton.closure.size(); vertex += 2)
      relate_parts(skeleton.closure[vertex].signal);
    std::swap(ties, weights);
    for (Var var{}; var < ties.size(); ++var) {
      for (const auto& [other, weight] : ties[var]) {
        const double share =
            tuning::order::weight_of_goal / static_cast<double>(std::max(ties[var].size(), ties[other].size()));
        volumes[var] += share;
        weights[var][other] += share * tuning::order::weight_of_goal;
      }
    }
  }

  [[nodiscard]] Variables standing_in(Variables variables) const {
    for (Var& var : variables) var = stand_in(var);
    sort_unique(variables);
    return variables;
  }

  void relate(Variables variables, double weight = 1) {
    variables = standing_in(std::move(variables));
    std::erase_if(variables, [&](Var var) { return monitor.owns(var); });
    for (const Var a : variables) {
      pulse_();
      for (const Var b : variables) {
        if (a != b) weights[a][b] += weight / static_cast<double>(variables.size() - 1);
      }
    }
  }

  void relate_parts(Signal signal) {
    if (!circuit_.is_gate(signal.node()) || opened_[signal.node()]) return;
    opened_[signal.node()] = true;
    if (few(support(signal))) return relate(support(signal));
    for (const Signal operand : circuit_.operands(signal.node())) relate_parts(operand);
  }

  void add(const Command& command, const std::set<Var>& ignored, double weight) {
    Variables tested;
    std::vector<Signal> conditions;
    bool runs = true;
    for (const Signal conjunct : monitor.part_of(command, false).guard) {
      if (circuit_.is_atom(conjunct.node())) {
        tested.push_back(circuit_.variable(conjunct.node()));
      } else {
        conditions.push_back(conjunct);
      }
      const auto fact = as_fact(circuit_, conjunct);
      if (fact && constant[fact->first] && fact->second != 0) runs = false;
    }
    sort_unique(tested);
    Variables core = mapped(command.updates, &Update::var);
    Variables only_read = tested;
    std::erase_if(only_read, [&](Var var) { return std::ranges::count(core, var) > 0; });
    if (only_read.size() <= tuning::order::most_in_condition + 1) unite(core, only_read);
    const auto is_ignored = [&](Var var) { return ignored.contains(var); };
    std::erase_if(core, is_ignored);
    core = standing_in(std::move(core));
    const bool small = core.size() <= tuning::order::most_in_command;
    Variables whole = core;
    const auto add_condition = [&](Signal condition) {
      if (small && few(support(condition))) return unite(whole, support(condition));
      relate_parts(condition);
    };
    for (const Signal condition : conditions) add_condition(condition);
    for (const Update& update : command.updates) {
      for (const Update::Case& option : update.cases) add_condition(option.condition);
      if (Variables related = reads(update); !small && few(related)) {
        related.push_back(update.var);
        relate(related);
      }
      if (!small && tested.empty()) continue;
      std::optional<Variables>& common = controllers[update.var];
      if (!common) common = tested;
      std::erase_if(*common, [&](Var var) { return !std::ranges::binary_search(tested, var); });
    }
    if (!small) return;
    std::erase_if(whole, is_ignored);
    whole = standing_in(whole.size() <= tuning::order::most_in_command ? whole : core);
    if (runs) return relate(commands.emplace_back(whole), weight);
    for (const Var var : whole) {
      if (constant[var]) unite(users[var], whole);
    }
  }

  const Circuit& circuit_;
  const std::function<void()>& pulse_;
  std::map<NodeId, Variables> supports_;
  std::vector<bool> opened_;
};

}  // namespace

Affinities::Affinities(const checker::Skeleton& skeleton)
    : weights(skeleton.circuit.variable_count()),
      originals(weights.size()),
      controllers(weights.size()),
      users(weights.size()),
      constant(constant_variables(skeleton)),
      monitor(*skeleton.system) {}

Affinities find_affinities(const checker::Skeleton& skeleton, double weight_of_unseen,
                           const std::function<void()>& pulse) {
  AffinityFinder finder(skeleton, weight_of_unseen, pulse);
  return std::move(static_cast<Affinities&>(finder));
}

}  // namespace warrant::diagrams
