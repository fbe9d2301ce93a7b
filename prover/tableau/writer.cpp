#include "prover/tableau/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "prover/append_number.hpp"
#include "prover/sort_unique.hpp"

namespace warrant {
namespace {

std::vector<std::vector<std::uint32_t>> members_of_groups(const checker::Skeleton& skeleton) {
  std::vector<std::vector<std::uint32_t>> members(skeleton.tags.size());
  for (std::uint32_t node = 0; node < skeleton.nodes.size(); ++node)
    members[skeleton.nodes[node].group].push_back(node);
  return members;
}

class SkeletonWriter {
 public:
  SkeletonWriter(const checker::Skeleton& skeleton, const Context& context)
      : skeleton_(skeleton),
        context_(context),
        circuit_(skeleton.circuit),
        system_(*skeleton.system),
        members_(members_of_groups(skeleton)),
        node_numbers_(skeleton.nodes.size()),
        move_numbers_(skeleton.moves.size(), -1),
        signal_numbers_(circuit_.size()) {
    signal_numbers_[0] = 1;
  }

  std::string write() {
    const std::vector<std::uint32_t> order = written_groups(skeleton_);
    for (const std::uint32_t group : order) {
      for (const std::uint32_t node : members_[group]) node_numbers_[node] = nodes_++;
    }
    for (const std::uint32_t group : order) write_group(group);
    const std::string state = skeleton_.root_state ? state_words(*skeleton_.root_state) : "";
    return std::move(text_) + "root" + state + uses_words(skeleton_.root_uses) + '\n';
  }

 private:
  [[nodiscard]] std::string equation(Var var, Value value) const {
    const Variable& variable = system_.variables().at(var);
    return checker::quote(variable.name) + ' ' + checker::quote(variable.values[value]);
  }

  // Defines the signal first, if it is new.
  std::int64_t number(Signal signal) {
    const NodeId node = signal.node();
    if (signal_numbers_[node] == 0) {
      context_.poll();
      const std::string definition = circuit_.is_atom(node)
                                         ? "atom " + equation(circuit_.variable(node), circuit_.value(node))
                                         : "and" + signal_words(circuit_.operands(node));
      text_ += definition + '\n';
      signal_numbers_[node] = ++signals_;
    }
    return signal.negated() ? -signal_numbers_[node] : signal_numbers_[node];
  }

  std::string signal_words(std::span<const Signal> signals) {
    std::string words;
    for (const Signal signal : signals) append_number(words, number(signal));
    return words + " .";
  }

  std::int64_t move_number(std::uint32_t move) {
    if (move_numbers_[move] >= 0) return move_numbers_[move];
    const checker::Witness& witness = skeleton_.moves[move];
    std::string line = "move " + checker::quote(system_.commands()[witness.command].name);
    for (const Update& input : witness.inputs) {
      for (const Update::Case& option : input.cases) {
        line += " set " + equation(input.var, option.value);
        append_number(line, number(option.condition));
      }
    }
    text_ += line + '\n';
    return move_numbers_[move] = moves_++;
  }

  // A multi-valued variable is always listed, so that the state does not depend on the order of its values.
  std::string state_words(const State& state) {
    std::vector<Signal> atoms;
    for (Var var{}; var < system_.variables().size(); ++var) {
      if (!circuit_.is_input(var) && (state[var] != 0 || circuit_.domain_size(var) > 2))
        atoms.push_back(circuit_.is(var, state[var]));
    }
    return " state" + signal_words(atoms);
  }

  [[nodiscard]] std::string uses_words(std::vector<std::uint32_t> uses) const {
    if (uses.empty()) return "";
    for (std::uint32_t& node : uses) node = node_numbers_[node];
    sort_unique(uses);
    return fmt::format(" uses {} .", fmt::join(uses, " "));
  }

  std::string path_words(const checker::Path& path) {
    std::string words = state_words(path.start) + " steps";
    for (const checker::Path::Run& run : path.steps) {
      context_.poll();
      append_number(words, move_number(run.move));
      if (run.count > 1) words += fmt::format("*{}", run.count);
    }
    return words + (path.loop ? " . loop" : " .");
  }

  void write_group(std::uint32_t group) {
    if (!skeleton_.nodes[members_[group][0]].path) {
      text_ += "group";
      for (const std::uint32_t tag : skeleton_.tags[group]) append_number(text_, tag);
      text_ += " .\n";
    }
    for (const std::uint32_t index : members_[group]) {
      context_.poll();
      const checker::Node& node = skeleton_.nodes[index];
      std::string line = node.path ? "trace" : "node";
      append_number(line, node.vertex);
      if (node.path) {
        line += path_words(*node.path);
      } else {
        append_number(line, number(node.predicate));
      }
      if (!node.rank.empty()) line += " rank" + signal_words(node.rank);
      if (node.moves) {
        line += " by";
        for (const std::uint32_t move : *node.moves) append_number(line, move_number(move));
        line += " .";
      }
      text_ += line + uses_words(node.uses) + '\n';
    }
  }

  const checker::Skeleton& skeleton_;
  const Context& context_;
  const Circuit& circuit_;
  const System& system_;
  std::vector<std::vector<std::uint32_t>> members_;
  std::vector<std::uint32_t> node_numbers_;
  std::vector<std::int64_t> move_numbers_;
  std::vector<std::int64_t> signal_numbers_;
  std::uint32_t nodes_ = 0;
  std::int64_t moves_ = 0;
  std::int64_t signals_ = 1;
  std::string text_ = "tableau\n";
};

}  // namespace

std::vector<std::uint32_t> written_groups(const checker::Skeleton& skeleton) {
  const std::vector<std::vector<std::uint32_t>> members = members_of_groups(skeleton);
  std::vector<bool> visited(members.size());
  std::vector<std::uint32_t> order;
  for (const std::uint32_t root : skeleton.root_uses) {
    // Chains of nodes can be long, so the stack is explicit. The flag says that the group's uses are on it.
    std::vector<std::pair<std::uint32_t, bool>> stack{{skeleton.nodes[root].group, false}};
    while (!stack.empty()) {
      const auto [group, expanded] = stack.back();
      stack.pop_back();
      if (expanded) order.push_back(group);
      if (visited[group]) continue;
      visited[group] = true;
      stack.emplace_back(group, true);
      for (const std::uint32_t node : members[group]) {
        for (const std::uint32_t used : skeleton.nodes[node].uses)
          stack.emplace_back(skeleton.nodes[used].group, false);
      }
    }
  }
  return order;
}

std::string write_skeleton(const checker::Skeleton& skeleton, const Context& context) {
  return SkeletonWriter(skeleton, context).write();
}

}  // namespace warrant
