#include "checker/tableau.hpp"

#include "checker/diagram_leaves.hpp"
#include "checker/propagation.hpp"
#include "checker/traces.hpp"

namespace warrant::checker {

Tableau::Tableau(const Goal& goal, Verdict verdict, Reader& reader)
    : skeleton_(goal),
      by_diagrams_(accept_diagrams(read_skeleton(skeleton_, verdict, reader))),
      obligations_(by_diagrams_ ? std::vector<Obligation>() : checker::obligations(skeleton_)),
      clauses_(skeleton_, obligations_) {
  if (by_diagrams_) check_by_diagrams(skeleton_, reader);
}

void Tableau::confirm(Reader& reader) {
  check_traces(skeleton_);
  Propagation propagation(clauses_.cnf, clauses_.variables());
  if (!by_diagrams_) reader.expect("leaves");
  for (const Obligation& obligation : obligations_) {
    try {
      while (reader.accept("lemma")) propagation.read_lemma(reader);
      reader.expect("leaf");
      propagation.read_hints(reader, clauses_.clause(obligation));
    } catch (const Rejection& rejection) {
      throw Rejection(to_string(obligation, *skeleton_.system) + " is not proved: " + rejection.what());
    }
  }
  reader.expect_end();
}

}  // namespace warrant::checker
