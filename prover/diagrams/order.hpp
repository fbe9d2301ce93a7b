// The order of the variables, on which the size of every diagram depends.
//
// Variables are joined into ever larger clusters, by how often commands use them together compared with how often they
// are used at all (Bonald, Charpentier, Galland and Hollocou, "Hierarchical Graph Clustering using Node Pair Sampling",
// MLG 2018). A cluster is never taken apart, so each agent's variables stay together, whatever they share with others.
// Then a plan goes above the variables that it controls, and a copy goes beside its original.
#pragma once

#include <functional>

#include "checker/skeleton.hpp"

namespace warrant::diagrams {

// No one choice suits every system.
struct OrderStyle {
  double weight_of_unseen = 1;  // of a command that random walks never find enabled
  bool reversed = false;
};

// Every variable once. `pulse` is called at each step of work.
std::vector<Var> variable_order(const checker::Skeleton& skeleton, const std::function<void()>& pulse,
                                OrderStyle style = {});

}  // namespace warrant::diagrams
