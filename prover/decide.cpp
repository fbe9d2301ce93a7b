#include "prover/decide.hpp"

#include <fmt/core.h>

#include "checker/check.hpp"
#include "prover/certificate_files.hpp"
#include "prover/tableau.hpp"

namespace warrant {
namespace {

Finding search_for_verdict(const Goal& goal, const Context& /*context*/, std::string_view /*earlier*/) {
  throw LimitError("there is no decision procedure for " + goal.ref.name);
}

void check_certificate(const Goal& /*goal*/, std::string_view /*certificate*/) {
  throw checker::Rejection("there is no checker");
}

}  // namespace

Result decide(const Task& task, const Context& context, std::string earlier) {
  const Goal& goal = task.goal;
  Result result{task.model, goal};
  Finding finding = search_for_verdict(goal, context, earlier);
  if (finding.verdict == Verdict::unknown) {
    context.poll();
    throw LimitError(finding.explanation.empty() ? "the search gave up" : finding.explanation.front());
  }
  if (goal.arithmetic) {
    result.checked_by = {"z3", "cvc5"};
  } else {
    result.certificate = std::move(finding.body);
    result.certificate.insert(0, to_string(statement_of(*task.model, goal, finding.verdict)));
    try {
      check_certificate(goal, result.certificate);
    } catch (const checker::Rejection& rejection) {
      throw std::logic_error(fmt::format("the checker rejected the certificate: {}", rejection.what()));
    }
    result.certified = true;
    result.checked_by = {"warrant-check"};
  }
  if (finding.trace) result.story = task.model->tell(goal, *finding.trace);
  result.verdict = finding.verdict;
  result.trace = std::move(finding.trace);
  result.countermodel = std::move(finding.countermodel);
  result.explanation = std::move(finding.explanation);
  return result;
}

bool discharge_again(const Result& /*result*/, const Context& /*context*/) {
  return false;
}

}  // namespace warrant
