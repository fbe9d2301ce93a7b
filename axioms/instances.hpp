// Instances of the schemas for one program.
#pragma once

#include "axioms/schemas.hpp"

namespace warrant::axioms {

struct SchemaInstances {
  const Schema* schema = nullptr;
  std::vector<GoalRef> goals;  // named `SCHEMA.NUMBER`, each with its formula as the query
  bool sampled = false;        // whether the limit left some out
};

// For each schema of the reading: every choice of its parameters, with a spread of the frame formulas that its side
// conditions admit. Where that is more than `limit` instances, an even sample of them.
std::vector<SchemaInstances> generate_instances(const agents::paper::Signature& signature, Reading reading,
                                                std::size_t limit);

}  // namespace warrant::axioms
