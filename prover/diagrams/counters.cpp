#include "prover/diagrams/counters.hpp"

#include <algorithm>
#include <map>

#include "prover/disjoint_sets.hpp"
#include "prover/sort_unique.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {
namespace {

// What a command does with Booleans.
struct Transfer {
  std::vector<Var> needed;
  std::vector<Var> spent;   // it needs these and clears them
  std::vector<Var> gained;  // it may set these
  std::vector<Var> met;     // all that it tests or writes, of any size
};

Transfer transfer_of(const Circuit& circuit, const Command& command, const std::vector<bool>& constant) {
  Transfer transfer;
  for (const Signal conjunct : circuit.conjuncts(command.guard)) {
    if (!circuit.is_atom(conjunct.node())) continue;
    transfer.met.push_back(circuit.variable(conjunct.node()));
    if (!conjunct.negated()) transfer.needed.push_back(transfer.met.back());
  }
  sort_unique(transfer.needed);
  for (const Update& update : command.updates) {
    transfer.met.push_back(update.var);
    if (circuit.domain_size(update.var) != 2) continue;
    if (std::ranges::any_of(update.cases, [](const Update::Case& option) { return option.value != 0; })) {
      transfer.gained.push_back(update.var);
    } else if (std::ranges::binary_search(transfer.needed, update.var)) {
      transfer.spent.push_back(update.var);
    }
  }
  std::erase_if(transfer.met, [&](Var var) { return constant[var]; });
  return transfer;
}

// Joins two Booleans if a truth moves between them at least as often as between either of them and a third.
DisjointSets partners_in(std::span<const Transfer> transfers, std::size_t variables,
                         const std::function<void()>& pulse) {
  std::map<std::pair<Var, Var>, std::size_t> moves;
  std::vector<std::size_t> most_from(variables);
  std::vector<std::size_t> most_to(variables);
  for (const Transfer& transfer : transfers) {
    for (const Var from : transfer.spent) {
      for (const Var to : transfer.gained) {
        pulse();
        const std::size_t count = ++moves[{from, to}];
        most_from[from] = std::max(most_from[from], count);
        most_to[to] = std::max(most_to[to], count);
      }
    }
  }
  DisjointSets sets(variables);
  for (const auto& [move, count] : moves) {
    if (count == most_from[move.first] && count == most_to[move.second]) sets.merge(move.first, move.second);
  }
  return sets;
}

}  // namespace

std::vector<std::vector<Var>> shared_counters(const Circuit& circuit, std::span<const Command> commands,
                                              const std::vector<bool>& constant, const std::function<void()>& pulse) {
  std::vector<Transfer> transfers;
  for (const Command& command : commands) {
    pulse();
    transfers.push_back(transfer_of(circuit, command, constant));
  }
  DisjointSets sets = partners_in(transfers, constant.size(), pulse);
  struct Group {
    std::vector<Var> members;
    std::map<Var, std::vector<Var>> meetings;  // the members that each other variable meets
    bool balanced = true;
  };
  std::vector<Group> groups(constant.size());
  for (Var var{}; var < constant.size(); ++var) groups[sets.find(var)].members.push_back(var);
  for (const Transfer& transfer : transfers) {
    for (const Var gained : transfer.gained) {
      Group& group = groups[sets.find(gained)];
      if (group.members.size() < tuning::order::least_counter_members || !group.balanced) continue;
      const auto member = [&](Var var) { return sets.find(var) == sets.find(gained); };
      group.balanced =
          std::ranges::count_if(transfer.gained, member) == 1 && std::ranges::any_of(transfer.spent, member);
    }
    for (const Var needed : transfer.needed) {
      Group& group = groups[sets.find(needed)];
      if (group.members.size() < tuning::order::least_counter_members || !group.balanced) continue;
      for (const Var var : transfer.met) {
        pulse();
        if (sets.find(var) != sets.find(needed)) group.meetings[var].push_back(needed);
      }
    }
  }
  std::vector<std::vector<Var>> counters;
  for (Group& group : groups) {
    std::size_t meetings = 0;
    for (auto& [other, members] : group.meetings) {
      sort_unique(members);
      meetings += members.size();
    }
    if (group.balanced && 2 * meetings > group.members.size() * group.meetings.size())
      counters.push_back(std::move(group.members));
  }
  return counters;
}

}  // namespace warrant::diagrams
