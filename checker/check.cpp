#include "checker/check.hpp"

#include "checker/clauses.hpp"
#include "checker/pdl/check.hpp"
#include "checker/propagation.hpp"
#include "checker/traces.hpp"

namespace warrant::checker {
namespace {

void check_tableau(const Goal& goal, Verdict verdict, Reader& reader) {
  Skeleton skeleton(goal);
  read_skeleton(skeleton, verdict, reader);
  check_traces(skeleton);
  const std::vector<Obligation> owed = obligations(skeleton);
  Clauses clauses(skeleton, owed);
  Propagation propagation(clauses.cnf, clauses.variables());
  reader.expect("leaves");
  for (const Obligation& obligation : owed) {
    try {
      while (reader.accept("lemma")) propagation.read_lemma(reader);
      reader.expect("leaf");
      propagation.read_hints(reader, clauses.clause(obligation));
    } catch (const Rejection& rejection) {
      throw Rejection(to_string(obligation, *goal.system) + " is not proved: " + rejection.what());
    }
  }
  reader.expect("end");
  if (!reader.peek().empty()) reader.reject("there is text after `end`");
}

}  // namespace

void check(const Goal& goal, Verdict verdict, Reader& reader) {
  if (verdict == Verdict::unknown || goal.formula == nullptr) throw Rejection("no certificate can establish this");
  if (!goal.system) return check_pdl(goal, verdict, reader);
  check_tableau(goal, verdict, reader);
}

}  // namespace warrant::checker
