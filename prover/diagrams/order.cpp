#include "prover/diagrams/order.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

#include "logic/mapped.hpp"
#include "logic/undoing.hpp"
#include "prover/diagrams/ownership.hpp"
#include "prover/sort_unique.hpp"

namespace warrant::diagrams {
namespace {

using Variables = std::vector<Var>;
using Weights = boost::unordered_flat_map<Var, double>;

// What has more variables than this says little about any two of them, and is taken in parts. The limit is lower for a
// condition, since "all have answered" carries one bit however many there are.
constexpr std::size_t most_in_command = 16;
constexpr std::size_t most_in_condition = 3;
// The goal only decides among the orders that suit the commands.
constexpr double weight_of_goal = 0.001;

// How strongly each pair of variables belongs together, and which variables are copies and which control others.
class Affinities {
 public:
  Affinities(const checker::Skeleton& skeleton, const std::function<void()>& pulse)
      : weights(skeleton.circuit.variable_count()),
        originals(weights.size()),
        controllers(weights.size()),
        circuit_(skeleton.circuit),
        pulse_(pulse),
        opened_(circuit_.size()) {
    skeleton.system->labels().contains(undo_label) ? add_steps(*skeleton.system) : add_all(skeleton.system->commands());
    relate_parts(skeleton.system->constraint, weight_of_goal);
    for (VertexId vertex = 0; vertex < skeleton.closure.size(); vertex += 2)
      relate_parts(skeleton.closure[vertex].signal, weight_of_goal);
    discount_hubs();
  }

  std::vector<Weights> weights;
  std::vector<double> volumes;                // the sum of each variable's weights, before the discount
  std::vector<std::optional<Var>> originals;  // the variable that this one goes beside, and that stands in for it
  std::vector<std::optional<Variables>> controllers;  // the variables that each command which writes this one tests
  std::vector<Variables> commands;                    // the variables of each command that has few

 private:
  void add_all(std::span<const Command> all) {
    find_copies(all);
    find_unread(all);
    for (const Command& command : all) add(command, {});
  }

  // The other commands say nothing new about the variables. Such a goal needs the exact set of reachable states, in
  // which an agent's variables tell of all that it has read.
  void add_steps(const System& system) {
    const auto steps = mapped(system.labelled(step_label), [&](CommandId id) { return system.commands()[id]; });
    find_copies(steps);
    find_unread(steps);
    find_guesses(system.commands());
    const std::vector<std::set<Var>> swept = swept_away(steps);
    for (std::size_t index = 0; index < steps.size(); ++index) add(steps[index], swept[index]);
    for (const auto& [var, owner] : singled_out(circuit_, steps)) relate({var, owner}, 1);
  }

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

  static bool few(const Variables& variables) { return variables.size() <= most_in_condition; }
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
  void find_unread(std::span<const Command> all) {
    std::vector<Signal> conditions;
    std::vector<double> writers(weights.size());
    for (const Command& command : all) {
      conditions.push_back(command.guard);
      for (const Update& update : command.updates) {
        ++writers[update.var];
        for (const Update::Case& option : update.cases) conditions.push_back(option.condition);
      }
    }
    std::vector<bool> read(weights.size());
    for (const Var var : circuit_.support(conditions)) read[var] = true;
    std::vector<std::map<Var, double>> shared(weights.size());
    for (const Command& command : all) {
      if (command.updates.size() > 4 * most_in_command) continue;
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

  // An input that gives a variable any value goes beside it.
  void find_guesses(std::span<const Command> all) {
    for (const Command& command : all) {
      for (const Update& update : command.updates) {
        if (update.cases.size() < 2 || !circuit_.is_atom(update.cases[0].condition.node())) continue;
        const Var source = circuit_.variable(update.cases[0].condition.node());
        if (circuit_.is_input(source)) originals[source] = originals[update.var].value_or(update.var);
      }
    }
  }

  // What is tied to everything, as a coordinator's plan is, must not draw variables away from their agents. Hubs that
  // are close to each other, as the values of a shared counter are, keep their ties and so stay in one piece.
  void discount_hubs() {
    constexpr double least_hub_degree = 12;
    constexpr double close_share = 0.08;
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
        const bool one_hub =
            fewer >= least_hub_degree && weight >= close_share * std::max(volumes[var], volumes[other]);
        weight *= one_hub ? 1 : 1 / (more * more);
      }
    }
  }

  [[nodiscard]] Variables standing_in(Variables variables) const {
    for (Var& var : variables) var = originals[var].value_or(var);
    sort_unique(variables);
    return variables;
  }

  void relate(Variables variables, double weight) {
    variables = standing_in(std::move(variables));
    for (const Var a : variables) {
      pulse_();
      for (const Var b : variables) {
        if (a != b) weights[a][b] += weight / static_cast<double>(variables.size() - 1);
      }
    }
  }

  void relate_parts(Signal signal, double weight) {
    if (!circuit_.is_gate(signal.node()) || opened_[signal.node()]) return;
    opened_[signal.node()] = true;
    if (few(support(signal))) return relate(support(signal), weight);
    for (const Signal operand : circuit_.operands(signal.node())) relate_parts(operand, weight);
  }

  void add(const Command& command, const std::set<Var>& ignored) {
    Variables tested;
    for (const Signal conjunct : circuit_.conjuncts(command.guard)) {
      if (circuit_.is_atom(conjunct.node())) tested.push_back(circuit_.variable(conjunct.node()));
    }
    sort_unique(tested);
    Variables core = mapped(command.updates, &Update::var);
    Variables only_read = tested;
    std::erase_if(only_read, [&](Var var) { return std::ranges::count(core, var) > 0; });
    if (only_read.size() <= most_in_condition + 1) unite(core, only_read);
    const auto is_ignored = [&](Var var) { return ignored.contains(var); };
    std::erase_if(core, is_ignored);
    core = standing_in(std::move(core));
    const bool small = core.size() <= most_in_command;
    Variables whole = core;
    const auto add_condition = [&](Signal condition) {
      if (small && few(support(condition))) return unite(whole, support(condition));
      relate_parts(condition, 1);
    };
    for (const Signal conjunct : circuit_.conjuncts(command.guard)) add_condition(conjunct);
    for (const Update& update : command.updates) {
      for (const Update::Case& option : update.cases) add_condition(option.condition);
      if (Variables related = reads(update); !small && few(related)) {
        related.push_back(update.var);
        relate(related, 1);
      }
      if (!small) continue;
      std::optional<Variables>& common = controllers[update.var];
      if (!common) common = tested;
      std::erase_if(*common, [&](Var var) { return !std::ranges::binary_search(tested, var); });
    }
    std::erase_if(whole, is_ignored);
    if (small) relate(commands.emplace_back(standing_in(whole.size() <= most_in_command ? whole : core)), 1);
  }

  const Circuit& circuit_;
  const std::function<void()>& pulse_;
  std::map<NodeId, Variables> supports_;
  std::vector<bool> opened_;
};

// A cluster has the number of one of its variables.
class Clustering {
 public:
  Clustering(const Affinities& affinities, const std::function<void()>& pulse)
      : weights_(affinities.weights),
        pulse_(pulse),
        between_(weights_),
        volumes_(affinities.volumes),
        members_(weights_.size()) {
    for (Var var{}; var < weights_.size(); ++var) {
      members_[var] = {var};
      cluster_of_.push_back(var);
    }
  }

  Variables order() {
    for (Var var{}; var < members_.size(); ++var) {
      for (const auto& [other, weight] : between_[var]) offer(var, other);
    }
    // A union's affinity to a third cluster is at most the greater of its parts', so a stale offer is never too low.
    while (!offers_.empty()) {
      const auto [offered, first, second] = offers_.top();
      offers_.pop();
      const Var a = cluster_of_[first];
      const Var b = cluster_of_[second];
      if (a == b) continue;
      if (distance(a, b) > offered) {
        offer(a, b);
      } else {
        join(std::min(a, b), std::max(a, b));
      }
    }
    Variables result;
    for (const Variables& cluster : members_) result.insert(result.end(), cluster.begin(), cluster.end());
    return result;
  }

 private:
  // Rounded, so that clusters which are alike tie, and are taken in the source's order.
  float distance(Var a, Var b) { return static_cast<float>(volumes_[a] * volumes_[b] / between_[a].at(b)); }
  void offer(Var a, Var b) {
    pulse_();
    offers_.emplace(distance(a, b), std::min(a, b), std::max(a, b));
  }

  // Positive if the cluster's ties to the other lie towards its end.
  double lean(Var cluster, Var other) {
    const Variables& members = members_[cluster];
    double moment = 0;
    for (std::size_t index = 0; index < members.size(); ++index) {
      pulse_();
      const double arm = static_cast<double>(2 * index + 1) - static_cast<double>(members.size());
      for (const auto& [var, weight] : weights_[members[index]]) moment += cluster_of_[var] == other ? arm * weight : 0;
    }
    return moment;
  }

  void join(Var a, Var b) {
    if (lean(a, b) < 0) std::ranges::reverse(members_[a]);
    if (lean(b, a) > 0) std::ranges::reverse(members_[b]);
    for (const Var var : std::exchange(members_[b], {})) {
      members_[a].push_back(var);
      cluster_of_[var] = a;
    }
    volumes_[a] += volumes_[b];
    for (const auto& [other, weight] : std::exchange(between_[b], {})) {
      between_[other].erase(b);
      if (other != a) between_[other][a] = between_[a][other] += weight;
    }
  }

  using Offer = std::tuple<float, Var, Var>;

  const std::vector<Weights>& weights_;
  const std::function<void()>& pulse_;
  std::vector<Weights> between_;
  std::vector<double> volumes_;
  std::vector<Variables> members_;
  Variables cluster_of_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};

// Saturation does best where commands start low.
void turn_commands_downwards(Variables& order, const std::vector<Variables>& commands) {
  std::vector<std::size_t> positions(order.size());
  for (std::size_t position = 0; position < order.size(); ++position) positions[order[position]] = position;
  std::size_t above = 0;
  std::size_t below = 0;
  for (const Variables& variables : commands) {
    if (variables.empty()) continue;
    const auto [first, last] = std::ranges::minmax(mapped(variables, [&](Var var) { return positions[var]; }));
    above += first;
    below += order.size() - 1 - last;
  }
  if (below > above) std::ranges::reverse(order);
}

// Below its data, a plan would need a node for each set of its values that the data allow. The variable that controls
// most is raised last, and so ends highest. The wide variables that it binds come right after it.
void raise_controllers(Variables& order, const Affinities& affinities, const Circuit& circuit) {
  std::map<Var, std::set<Var>> controlled;
  for (const Var var : order) {
    for (const Var controller : affinities.controllers[var].value_or(Variables())) {
      if (circuit.domain_size(controller) > 2 && !affinities.originals[var]) controlled[controller].insert(var);
    }
  }
  Variables controllers = mapped(controlled, [](const auto& entry) { return entry.first; });
  std::ranges::stable_sort(controllers, {}, [&](Var var) { return controlled[var].size(); });
  for (const Var controller : controllers) {
    const auto own = std::ranges::find(order, controller);
    const auto first = std::find_if(order.begin(), own, [&](Var var) { return controlled[controller].contains(var); });
    std::rotate(first, own, own + 1);
    std::stable_partition(first + 1, order.end(), [&](Var var) {
      return circuit.domain_size(var) > 2 && controlled[controller].contains(var);
    });
  }
}

}  // namespace

std::vector<Var> variable_order(const checker::Skeleton& skeleton, const std::function<void()>& pulse) {
  const Affinities affinities(skeleton, pulse);
  Variables order = Clustering(affinities, pulse).order();
  turn_commands_downwards(order, affinities.commands);
  raise_controllers(order, affinities, skeleton.circuit);
  std::vector<Variables> copies(order.size());
  for (const Var var : order) {
    if (affinities.originals[var]) copies[*affinities.originals[var]].push_back(var);
  }
  Variables result;
  for (const Var var : order) {
    if (affinities.originals[var]) continue;
    result.push_back(var);
    result.insert(result.end(), copies[var].begin(), copies[var].end());
  }
  return result;
}

}  // namespace warrant::diagrams
