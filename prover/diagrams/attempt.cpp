#include "prover/diagrams/attempt.hpp"

#include <array>
#include <utility>

#include "logic/diagnostic.hpp"
#include "prover/diagrams/constants.hpp"
#include "prover/diagrams/order.hpp"
#include "prover/tuning.hpp"

namespace warrant::diagrams {

Attempt::Attempt(const Goal& goal, const Context& context, const WorkObserver& on_work) : knowledge(goal, context) {
  pulse_ = [this, &context, &on_work] {
    if (++pulses_ % tuning::diagrams::pulses_per_report != 0) return;
    context.poll();
    if (sets && sets->nodes() > tuning::diagrams::most_nodes) throw LimitError("the diagrams are too large");
    if (sets) context.peak(peak::diagram_nodes, sets->nodes());
    on_work(tuning::diagrams::pulses_per_report / tuning::diagrams::pulses_per_work);
    if (pulses_ >= allowance_) overdue_();
  };
}

void Attempt::find_domains(std::vector<Var> order, std::uint64_t allowance, std::function<void()> overdue) {
  checker::Skeleton& skeleton = knowledge.skeleton;
  sets = std::make_unique<StateSets>(*skeleton.system, skeleton.circuit, std::move(order), pulse_,
                                     idle_variables(skeleton));
  valuation = std::make_unique<Valuation>(*sets, skeleton);
  pulses_ = 0;
  allowance_ = allowance;
  overdue_ = std::move(overdue);
  valuation->find_domains();
  allowance_ = UINT64_MAX;
}

std::unique_ptr<Attempt> Attempt::first_with_domains(const Goal& goal, const Context& context,
                                                     const WorkObserver& on_work, Allowances allowances) {
  using tuning::diagrams::low_weight_of_unseen, tuning::diagrams::weight_of_unseen;
  constexpr std::array<OrderStyle, 3> styles{
      {{low_weight_of_unseen, false}, {weight_of_unseen, true}, {low_weight_of_unseen, true}}};
  struct Overtaken {};
  auto usual = std::make_unique<Attempt>(goal, context, on_work);
  std::unique_ptr<Attempt> rival;
  std::size_t turn = 0;
  const auto give_a_turn = [&] {
    rival = std::make_unique<Attempt>(goal, context, on_work);
    std::vector<Var> order = usual->sets->order();
    for (std::size_t count = 0; count < styles.size() && order == usual->sets->order(); ++count)
      order = variable_order(rival->knowledge.skeleton, rival->pulse_, styles[turn++ % styles.size()]);
    context.count("other orders of variables tried");
    try {
      rival->find_domains(std::move(order), allowances.rival, [] { throw LimitError("the order is no better"); });
      throw Overtaken();
    } catch (const LimitError&) {
      rival.reset();
    }
    usual->allowance_ *= 2;
    allowances.rival *= 2;
  };
  try {
    usual->find_domains(variable_order(usual->knowledge.skeleton, usual->pulse_, {weight_of_unseen}), allowances.usual,
                        give_a_turn);
    return usual;
  } catch (const Overtaken&) {
    return rival;
  }
}

}  // namespace warrant::diagrams
