#include "prover/invariants/parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "prover/disjoint_sets.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

class Voronoi {
 public:
  Voronoi(const Circuit& circuit, std::span<const Command> commands, const Context& context)
      : circuit_(&circuit),
        atoms_(commands.size()),
        users_(circuit.size()),
        owners_(circuit.size()),
        connected_(circuit.size()),
        components_(circuit.size()) {
    for (CommandId id{}; id < commands.size(); ++id) {
      context.poll();
      for (const Signal conjunct : circuit.conjuncts(commands[id].guard)) connect(id, conjunct.node());
      for (const Update& update : commands[id].updates) {
        for (const Update::Case& option : update.cases) connect(id, circuit.is(update.var, option.value).node());
      }
    }
    for (std::vector<NodeId>& atoms : atoms_) {
      std::erase_if(atoms, [&](NodeId atom) { return is_common(atom); });
      for (const NodeId atom : atoms) connected_.merge(atoms[0], atom);
    }
  }

  // An atom that stands for the connected component of the first atom under the node, or 0.
  NodeId component(NodeId node) {
    if (!circuit_->is_gate(node)) return NodeId{is_common(node) ? 0 : connected_.find(node)};
    if (const std::optional<NodeId> known = components_[node]) return *known;
    NodeId found{};
    for (const Signal operand : circuit_->operands(node)) found = found == 0 ? component(operand.node()) : found;
    components_[node] = found;
    return found;
  }

  // Gives the part those atoms under the node that belong to no part yet.
  void seed(NodeId node, std::size_t part) {
    if (owners_[node] || is_common(node)) return;
    owners_[node] = part;
    if (!circuit_->is_gate(node)) return queue_.push_back(node);
    for (const Signal operand : circuit_->operands(node)) seed(operand.node(), part);
  }

  // Gives each other atom to the nearest part, breadth first.
  void spread() {
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      const NodeId from = queue_[next];
      for (const CommandId id : users_[from]) {
        for (const NodeId atom : atoms_[id]) seed(atom, owners_[from].value_or(0));
      }
    }
  }

  [[nodiscard]] std::set<std::size_t> owners(CommandId id) const {
    std::set<std::size_t> parts;
    for (const NodeId atom : atoms_[id]) {
      if (const std::optional<std::size_t> owner = owners_[atom]) parts.insert(*owner);
    }
    return parts;
  }

 private:
  [[nodiscard]] bool is_common(NodeId node) const { return users_[node].size() > tuning::regression::most_local_users; }

  void connect(CommandId id, NodeId node) {
    if (!circuit_->is_atom(node) || (!users_[node].empty() && users_[node].back() == id)) return;
    atoms_[id].push_back(node);
    users_[node].push_back(id);
  }

  const Circuit* circuit_;
  std::vector<std::vector<NodeId>> atoms_;
  std::vector<std::vector<CommandId>> users_;
  std::vector<std::optional<std::size_t>> owners_;
  DisjointSets connected_;
  std::vector<std::optional<NodeId>> components_;
  std::vector<NodeId> queue_;
};

// Nothing if the parts overlap by more than a quarter of the commands, or one has less than a quarter of its share.
std::optional<std::vector<Part>> try_parts(const Circuit& circuit, std::span<const Command> commands,
                                           std::span<const Signal> cases, std::size_t count, const Context& context) {
  std::vector<Part> parts(count);
  Voronoi voronoi(circuit, commands, context);
  std::map<NodeId, std::vector<Signal>> by_component;
  for (const Signal states : cases) by_component[voronoi.component(states.node())].push_back(states);
  std::size_t assigned = 0;
  for (const auto& [component, members] : by_component) {
    // A small component stays whole, and a large one is cut in the order of its cases.
    const bool small = members.size() * count <= cases.size();
    for (std::size_t index = 0; index < members.size(); ++index) {
      const std::size_t part = (assigned + (small ? 0 : index)) * count / cases.size();
      parts[part].cases.push_back(members[index]);
      voronoi.seed(members[index].node(), part);
    }
    assigned += members.size();
  }
  voronoi.spread();
  std::size_t placed = 0;
  for (CommandId id{}; id < commands.size(); ++id) {
    const std::set<std::size_t> owners = voronoi.owners(id);
    placed += owners.empty() ? count : owners.size();
    if (placed > commands.size() + commands.size() / 4) return std::nullopt;
    for (std::size_t part = 0; part < count; ++part) {
      if (owners.empty() || owners.contains(part)) parts[part].commands.push_back(id);
    }
  }
  const auto is_large_enough = [&](const Part& part) { return 4 * count * part.commands.size() >= commands.size(); };
  return std::ranges::all_of(parts, is_large_enough) ? std::optional(std::move(parts)) : std::nullopt;
}

}  // namespace

std::size_t most_parts(std::span<const Command> commands) {
  return std::clamp<std::size_t>(commands.size() / tuning::regression::commands_per_part, 1,
                                 tuning::regression::most_parts);
}

std::vector<CommandId> every_command(std::span<const Command> commands) {
  std::vector<CommandId> ids(commands.size());
  std::iota(ids.begin(), ids.end(), CommandId{0});
  return ids;
}

std::vector<Part> split_into_parts(const Circuit& circuit, std::span<const Command> commands, std::vector<Signal> cases,
                                   const Context& context) {
  const std::size_t count = std::min(most_parts(commands), cases.size() / 2);
  if (count > 1) {
    if (std::optional<std::vector<Part>> parts = try_parts(circuit, commands, cases, count, context))
      return std::move(*parts);
  }
  return {{std::move(cases), every_command(commands)}};
}

}  // namespace warrant
