#include "prover/diagrams/order.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

#include "logic/mapped.hpp"
#include "prover/diagrams/affinities.hpp"

namespace warrant::diagrams {
namespace {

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

std::vector<std::size_t> positions_in(const Variables& order) {
  std::vector<std::size_t> positions(std::ranges::max(order) + 1);
  for (std::size_t position = 0; position < order.size(); ++position) positions[order[position]] = position;
  return positions;
}

// Saturation does best where commands start low.
void turn_commands_downwards(Variables& order, const std::vector<Variables>& commands) {
  std::vector<std::size_t> positions = positions_in(order);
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
      if (circuit.domain_size(controller) > 2 && !affinities.originals[controller] && !affinities.constant[var])
        controlled[controller].insert(var);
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

// A plan with more values than the counters have together goes below them, where it is not written out for each.
void raise_counters(Variables& order, const Affinities& affinities, const Circuit& circuit) {
  std::size_t room = circuit.domain_size(order.front());
  for (const Variables& members : affinities.counters) {
    if (members.size() > room) continue;
    room /= members.size();
    const auto own = std::ranges::find(order, members[0]);
    std::rotate(order.begin(), own, own + 1);
  }
}

// The variables that follow each variable, with the shorter trains first. A constant that is tied to nothing needs a
// node for each node above it, so it goes below its users, where the diagram has forgotten about them.
std::vector<Variables> find_followers(Variables& order, const Affinities& affinities) {
  std::vector<std::optional<Var>> leaders = affinities.originals;
  const auto loose = [&](Var var) { return affinities.constant[var] && affinities.weights[var].empty(); };
  const std::vector<std::size_t> positions = positions_in(order);
  std::vector<Variables> followers(leaders.size());
  for (Var var{}; var < leaders.size(); ++var) {
    if (leaders[var]) followers[*leaders[var]].push_back(var);
  }
  for (Variables& own : followers)
    std::ranges::stable_sort(own, {}, [&](Var var) { return followers[var].empty() ? 0 : 1; });
  std::ranges::stable_partition(order, std::not_fn(loose));
  for (const Var var : order) {
    Variables users = affinities.users[var];
    std::erase_if(users, loose);
    if (!loose(var) || users.empty()) continue;
    leaders[var] = std::ranges::max(users, {}, [&](Var user) { return positions[user]; });
    followers[*leaders[var]].push_back(var);
  }
  std::erase_if(order, [&](Var var) { return leaders[var].has_value(); });
  return followers;
}

void append_train(Variables& order, Var var, const std::vector<Variables>& followers) {
  order.push_back(var);
  for (const Var follower : followers[var]) append_train(order, follower, followers);
}

}  // namespace

std::vector<Var> variable_order(const checker::Skeleton& skeleton, const std::function<void()>& pulse,
                                OrderStyle style) {
  const Affinities affinities = find_affinities(skeleton, style.weight_of_unseen, pulse);
  Variables order = Clustering(affinities, pulse).order();
  std::erase_if(order, [&](Var var) { return affinities.originals[var].has_value(); });
  if (order.empty()) return order;
  turn_commands_downwards(order, affinities.commands);
  if (style.reversed) std::ranges::reverse(order);
  raise_controllers(order, affinities, skeleton.circuit);
  raise_counters(order, affinities, skeleton.circuit);
  std::ranges::stable_partition(order, [&](Var var) { return affinities.monitor.owns(var); });
  const std::vector<Variables> followers = find_followers(order, affinities);
  Variables result;
  for (const Var var : order) append_train(result, var, followers);
  return result;
}

}  // namespace warrant::diagrams
