#include "prover/invariants/parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace warrant {
namespace {

class Voronoi {
 public:
  Voronoi(const Circuit& circuit, std::span<const Command> commands)
      : circuit_(&circuit),
        atoms_(commands.size()),
        users_(circuit.size()),
        owners_(circuit.size()),
        leaders_(circuit.size()),
        homes_(circuit.size()) {
    for (CommandId id = 0; id < commands.size(); ++id) {
      for (const Signal conjunct : circuit.conjuncts(commands[id].guard)) connect(id, conjunct.node());
      for (const Update& update : commands[id].updates) {
        for (const Update::Case& option : update.cases) connect(id, circuit.is(update.var, option.value).node());
      }
    }
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (std::vector<NodeId>& atoms : atoms_) {
      std::erase_if(atoms, [&](NodeId atom) { return is_common(atom); });
      for (const NodeId atom : atoms) leaders_[leader(atom)] = leader(atoms[0]);
    }
  }

  // An atom that stands for the connected component of the first atom under the node, or 0.
  NodeId home(NodeId node) {
    if (!circuit_->is_gate(node)) return is_common(node) ? 0 : leader(node);
    if (const std::optional<NodeId> known = homes_[node]) return *known;
    NodeId found = 0;
    for (const Signal operand : circuit_->operands(node)) found = found == 0 ? home(operand.node()) : found;
    homes_[node] = found;
    return found;
  }

  // Gives the part what is under the node and has no owner yet.
  void seed(NodeId node, std::size_t part) {
    if (owners_[node] || is_common(node)) return;
    owners_[node] = part;
    if (!circuit_->is_gate(node)) return queue_.push_back(node);
    for (const Signal operand : circuit_->operands(node)) seed(operand.node(), part);
  }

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
  [[nodiscard]] bool is_common(NodeId node) const { return users_[node].size() > 48; }

  NodeId leader(NodeId atom) {
    while (leaders_[atom] != atom) atom = leaders_[atom] = leaders_[leaders_[atom]];
    return atom;
  }

  void connect(CommandId id, NodeId node) {
    if (!circuit_->is_atom(node) || (!users_[node].empty() && users_[node].back() == id)) return;
    atoms_[id].push_back(node);
    users_[node].push_back(id);
  }

  const Circuit* circuit_;
  std::vector<std::vector<NodeId>> atoms_;
  std::vector<std::vector<CommandId>> users_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<NodeId> leaders_;
  std::vector<std::optional<NodeId>> homes_;
  std::vector<NodeId> queue_;
};

// Nothing if the parts overlap much, or one has far less than its share of the commands.
std::optional<std::vector<Part>> try_parts(const Circuit& circuit, std::span<const Command> commands,
                                           std::span<const Signal> cases, std::size_t count) {
  std::vector<Part> parts(count);
  Voronoi voronoi(circuit, commands);
  std::map<NodeId, std::vector<Signal>> by_home;
  for (const Signal states : cases) by_home[voronoi.home(states.node())].push_back(states);
  std::size_t dealt = 0;
  for (const auto& [home, neighbours] : by_home) {
    // A small component stays whole, and a large one is cut in the order of its cases.
    const bool small = neighbours.size() * count <= cases.size();
    for (std::size_t index = 0; index < neighbours.size(); ++index) {
      const std::size_t part = (dealt + (small ? 0 : index)) * count / cases.size();
      parts[part].cases.push_back(neighbours[index]);
      voronoi.seed(neighbours[index].node(), part);
    }
    dealt += neighbours.size();
  }
  voronoi.spread();
  std::size_t placed = 0;
  for (CommandId id = 0; id < commands.size(); ++id) {
    const std::set<std::size_t> owners = voronoi.owners(id);
    placed += owners.empty() ? count : owners.size();
    if (placed > commands.size() + commands.size() / 4) return std::nullopt;
    for (std::size_t part = 0; part < count; ++part) {
      if (owners.empty() || owners.contains(part)) parts[part].commands.push_back(id);
    }
  }
  const auto is_fair = [&](const Part& part) { return 4 * count * part.commands.size() >= commands.size(); };
  return std::ranges::all_of(parts, is_fair) ? std::optional(std::move(parts)) : std::nullopt;
}

}  // namespace

// Each part starts its samples afresh, which a small one does not repay.
std::size_t most_parts(std::span<const Command> commands) {
  return std::clamp<std::size_t>(commands.size() / 400, 1, 64);
}

std::vector<CommandId> every_command(std::span<const Command> commands) {
  std::vector<CommandId> ids(commands.size());
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

std::vector<Part> split_into_parts(const Circuit& circuit, std::span<const Command> commands,
                                   std::vector<Signal> cases) {
  const std::size_t count = std::min(most_parts(commands), cases.size() / 2);
  if (count > 1) {
    if (std::optional<std::vector<Part>> parts = try_parts(circuit, commands, cases, count)) return std::move(*parts);
  }
  return {{std::move(cases), every_command(commands)}};
}

}  // namespace warrant
