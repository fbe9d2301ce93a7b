#include "encoders/contracts/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace warrant::contracts {

void Phrase::adopt(Phrase operand) {
  height = std::max(height, operand.height + 1);
  if (height > syntax::max_nesting) {
    throw InputError(operand.span,
                     fmt::format("brackets and operators are nested deeper than the limit of {}", syntax::max_nesting));
  }
  if (!span.source) span = operand.span;
  span.end = std::max(span.end, operand.span.end);
  operands.push_back(std::move(operand));
}

Phrase joined(Phrase::Kind kind, std::vector<Phrase> operands) {
  if (operands.size() == 1) return std::move(operands.front());
  Phrase result{kind};
  for (Phrase& operand : operands) result.adopt(std::move(operand));
  return result;
}

}  // namespace warrant::contracts
