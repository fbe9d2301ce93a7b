#include "prover/leaves/leaves.hpp"

#include "prover/leaves/leaf_prover.hpp"
#include "prover/sat/oracle.hpp"
#include "prover/tableau.hpp"

namespace warrant {

std::string write_leaves(const checker::Tableau& tableau, const Context& context) {
  if (tableau.by_diagrams()) return "end\n";
  context.count("obligations", tableau.obligations().size());
  LeafProver prover(tableau, context);
  prover.prove_all();
  return "leaves\n" + prover.text() + "end\n";
}

std::string rebuild_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  checker::Reader reader(body);
  checker::Skeleton skeleton(goal);
  read_skeleton(skeleton, verdict, reader);
  const std::string text(body.substr(0, body.find_last_not_of(" \t\r\n", reader.offset() - 1) + 1));
  checker::Reader skeleton_alone(text);
  return text + '\n' + write_leaves(checker::Tableau(goal, verdict, skeleton_alone), context);
}

std::size_t discharge_obligations(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  checker::Reader reader(body);
  checker::Skeleton skeleton(goal);
  read_skeleton(skeleton, verdict, reader);
  const std::vector<checker::Obligation> owed = obligations(skeleton);
  Oracle oracle(skeleton.circuit, context);
  oracle.assume(goal.system->constraint);
  for (const checker::Obligation& obligation : owed) {
    if (oracle.model({obligation.given, obligation.guard, ~obligation.claim}))
      reject_as_false(obligation, *goal.system);
  }
  return owed.size();
}

}  // namespace warrant
