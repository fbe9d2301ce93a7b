#include <tbb/task_group.h>

#include "checker/diagram_leaves.hpp"
#include "prover/diagrams/summary.hpp"
#include "prover/leaves/leaves.hpp"
#include "prover/tableau.hpp"
#include "prover/tableau/reading.hpp"

namespace warrant {
namespace {

void read_off(const Goal& goal, const checker::Skeleton& skeleton, bool by_diagrams, Finding& finding,
              const Context& context) {
  for (Trace& trace : traces_of(goal, skeleton, context)) {
    if (finding.trace) {
      finding.other_paths.push_back(std::move(trace));
    } else {
      finding.trace = std::move(trace);
    }
  }
  if (by_diagrams) {
    finding.explanation = diagrams::summary_of(skeleton, context);
  } else {
    finding.inductions = inductions_of(skeleton, context);
    if (!finding.inductions.empty()) finding.circuit = skeleton.circuit;
  }
}

}  // namespace

void complete_tableau(const Goal& goal, const checker::Tableau& tableau, Finding& finding, const Context& context,
                      const std::function<void(std::string_view leaves)>& confirm) {
  const std::string leaves = write_leaves(tableau, context);
  tbb::task_group reading;
  reading.run([&] { read_off(goal, tableau.skeleton(), tableau.by_diagrams(), finding, context); });
  confirm(leaves);
  reading.wait();
}

Finding decide_over_system(const Goal& goal, const Context& context) {
  Finding finding = search_for_skeleton(goal, context, {});
  try {
    checker::Reader skeleton_reader(finding.body);
    checker::Tableau tableau(goal, finding.verdict, skeleton_reader);
    complete_tableau(goal, tableau, finding, context, [&](std::string_view leaves) {
      checker::Reader leaves_reader(leaves);
      tableau.confirm(leaves_reader);
      finding.body += leaves;
    });
  } catch (const checker::Rejection& rejection) {
    throw std::logic_error(std::string("the checker rejected the certificate: ") + rejection.what());
  }
  return finding;
}

Finding recall_over_system(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  checker::Skeleton skeleton(goal);
  checker::Reader reader(body);
  read_skeleton(skeleton, verdict, reader);
  Finding finding{verdict};
  read_off(goal, skeleton, checker::accept_diagrams(reader), finding, context);
  return finding;
}

}  // namespace warrant
