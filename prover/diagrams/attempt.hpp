// A search by diagrams with one order of the variables, and the contest between orders.
#pragma once

#include "prover/diagrams/valuation.hpp"
#include "prover/tableau/knowledge.hpp"
#include "prover/work.hpp"

namespace warrant::diagrams {

// It refers to the goal, the context and the observer. Its work throws Stopped, or LimitError if it grows too large.
class Attempt {
 public:
  // In steps of operations on diagrams.
  struct Allowances {
    std::uint64_t usual, rival;
  };

  // The first attempt to find its domains. Each time that the usual order has used its allowance, another order gets a
  // turn, and both allowances double.
  static std::unique_ptr<Attempt> first_with_domains(const Goal& goal, const Context& context,
                                                     const WorkObserver& on_work, Allowances allowances);

  Attempt(const Goal& goal, const Context& context, const WorkObserver& on_work);

  Knowledge knowledge;
  std::unique_ptr<StateSets> sets;
  std::unique_ptr<Valuation> valuation;

 private:
  void find_domains(std::vector<Var> order, std::uint64_t allowance, std::function<void()> overdue);

  std::uint64_t pulses_ = 0;
  std::uint64_t allowance_ = UINT64_MAX;
  std::function<void()> overdue_;  // it raises the allowance, or throws
  std::function<void()> pulse_;
};

}  // namespace warrant::diagrams
