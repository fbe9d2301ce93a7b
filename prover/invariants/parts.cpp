#include "prover/invariants/parts.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace warrant {
namespace {

class Voronoi {
 public:
  Voronoi(const Circuit& circuit, std::span<const Command> commands)
      : circuit_(&circuit), atoms_(commands.size()), users_(circuit.size()), owners_(circuit.size()) {
    for (CommandId id = 0; id < commands.size(); ++id) {
      for (const Signal conjunct : circuit.conjuncts(commands[id].guard)) connect(id, conjunct.node());
      for (const Update& update : commands[id].updates) {
        for (const Update::Case& option : update.cases) connect(id, circuit.is(update.var, option.value).node());
      }
    }
  }

  // Gives the part what is under the node and has no owner yet.
  void seed(NodeId node, std::size_t part) {
    if (owners_[node] || users_[node].size() > most_users) return;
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
  static constexpr std::size_t most_users = 48;

  void connect(CommandId id, NodeId node) {
    if (!circuit_->is_atom(node) || (!users_[node].empty() && users_[node].back() == id)) return;
    atoms_[id].push_back(node);
    users_[node].push_back(id);
  }

  const Circuit* circuit_;
  std::vector<std::vector<NodeId>> atoms_;
  std::vector<std::vector<CommandId>> users_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<NodeId> queue_;
};

// Nothing if the parts overlap much, or one has most of the commands.
std::optional<std::vector<Part>> try_parts(const Circuit& circuit, std::span<const Command> commands,
                                           std::span<const Signal> cases, std::size_t count) {
  std::vector<Part> parts(count);
  Voronoi voronoi(circuit, commands);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::size_t part = index * count / cases.size();
    parts[part].cases.push_back(cases[index]);
    voronoi.seed(cases[index].node(), part);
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

std::vector<CommandId> every_command(std::span<const Command> commands) {
  std::vector<CommandId> ids(commands.size());
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

std::vector<Part> split_into_parts(const Circuit& circuit, std::span<const Command> commands,
                                   std::vector<Signal> cases) {
  // Each part starts its samples afresh, which a small one does not repay.
  constexpr std::size_t commands_in_part = 400;
  constexpr std::size_t most_parts = 64;
  const std::size_t count = std::min({commands.size() / commands_in_part, cases.size() / 2, most_parts});
  if (count > 1) {
    if (std::optional<std::vector<Part>> parts = try_parts(circuit, commands, cases, count)) return std::move(*parts);
  }
  return {{std::move(cases), every_command(commands)}};
}

}  // namespace warrant
