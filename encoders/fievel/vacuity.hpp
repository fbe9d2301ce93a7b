// A goal that still holds with FALSE for the consequent of one of its implications says nothing of that consequent
// (Beer, Ben-David, Eisner and Rodeh, "Efficient Detection of Vacuity in Temporal Model Checking", Formal Methods in
// System Design 18, 2001). The body of a `forall` over a status function counts as a consequent.
#pragma once

#include "encoders/fievel/institution.hpp"

namespace warrant::fievel {

struct Vacuity {
  Claim stronger;    // named `GOAL.vacuous1` and so on
  std::string note;  // what its proof means
};

// For the first few consequents that occur positively, outermost first.
std::vector<Vacuity> vacuities(const Institution& institution, const Claim& claim);

}  // namespace warrant::fievel
