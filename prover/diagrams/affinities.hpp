// How strongly each pair of variables belongs together, and which variables follow or control others.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "checker/skeleton.hpp"
#include "prover/diagrams/monitor.hpp"

namespace warrant::diagrams {

using Variables = std::vector<Var>;
using Weights = boost::unordered_flat_map<Var, double>;

struct Affinities {
  explicit Affinities(const checker::Skeleton& skeleton);

  [[nodiscard]] Var stand_in(Var var) const { return originals[var] ? stand_in(*originals[var]) : var; }

  // These are indexed by variables.
  std::vector<Weights> weights;
  std::vector<double> volumes;                        // the sum of its weights, before hubs are discounted
  std::vector<std::optional<Var>> originals;          // the variable that it goes beside, and that stands in for it
  std::vector<std::optional<Variables>> controllers;  // the variables that each command which writes it tests
  std::vector<Variables> users;  // for a constant, the variables of the commands that it keeps from running
  std::vector<bool> constant;

  std::vector<Variables> commands;  // the variables of each command that has few
  std::vector<Variables> counters;
  Monitor monitor;
};

// A command that random walks never find enabled has the given weight, where the others have 1.
Affinities find_affinities(const checker::Skeleton& skeleton, double weight_of_unseen,
                           const std::function<void()>& pulse);

}  // namespace warrant::diagrams
