#pragma once

#include "encoders/fievel/institution.hpp"
#include "interpreters/temporal/reading.hpp"

namespace warrant::fievel {

struct LinearReading {
  std::optional<Claim> claim;  // none if the goal is wholly in linear time already
  temporal::Shape shape = temporal::Shape::state;
};

// The goal with the operators of linear time for `AG`, `AF`, `AX` and `A[f U g]`.
LinearReading linear_reading(const Claim& claim);

}  // namespace warrant::fievel
