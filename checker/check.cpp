#include "checker/check.hpp"

#include "checker/pdl/check.hpp"
#include "checker/tableau.hpp"

namespace warrant::checker {

void check(const Goal& goal, Verdict verdict, Reader& reader) {
  if (verdict == Verdict::unknown || goal.formula == nullptr) throw Rejection("no certificate can establish this");
  if (!goal.system) return check_pdl(goal, verdict, reader);
  Tableau(goal, verdict, reader).confirm(reader);
}

}  // namespace warrant::checker
