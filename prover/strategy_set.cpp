#include "prover/strategy_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/diagnostic.hpp"

namespace warrant {
namespace {

std::size_t strategy_number(std::string_view name) {
  const auto* const found = std::ranges::find(strategy_names, name);
  if (found != strategy_names.end()) return static_cast<std::size_t>(found - strategy_names.begin());
  throw InputError({}, fmt::format("`{}` is no strategy", name),
                   fmt::format("the strategies are {}", fmt::join(strategy_names, ", ")));
}

}  // namespace

StrategySet::StrategySet(const std::vector<std::string>& lists) {
  constexpr std::string_view negation = "no-";
  std::bitset<strategy_names.size()> named;
  for (std::string_view list : lists) {
    for (std::size_t comma = 0; comma != std::string_view::npos; list.remove_prefix(std::min(comma + 1, list.size()))) {
      comma = list.find(',');
      const std::string_view word = list.substr(0, comma);
      if (word.starts_with(negation)) {
        left_out_.set(strategy_number(word.substr(negation.size())));
      } else {
        named.set(strategy_number(word));
      }
    }
  }
  if (named.any()) left_out_ |= ~named;
  if (left_out_.all()) throw InputError({}, "every strategy is left out");
}

bool StrategySet::needs_tableau() const {
  auto others = ~left_out_;
  for (const StrategyKind kind : {StrategyKind::explorer, StrategyKind::diagrams})
    others.reset(static_cast<std::size_t>(kind));
  return others.any();
}

}  // namespace warrant
