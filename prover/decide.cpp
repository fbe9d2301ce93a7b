#include "prover/decide.hpp"

#include <fmt/core.h>

#include "checker/check.hpp"
#include "prover/arithmetic/decide.hpp"
#include "prover/certificate_files.hpp"
#include "prover/pdl/decide.hpp"
#include "prover/tableau.hpp"

namespace warrant {
namespace {

Finding search_for_verdict(const Goal& goal, const Context& context, std::string_view earlier) {
  if (goal.arithmetic) return decide_arithmetic(goal, context);
  return goal.system ? decide_over_system(goal, context, earlier) : decide_pdl(goal, context);
}

// The verdict that the certificate establishes for the task. Throws checker::Rejection.
Verdict checked_verdict(const Task& task, std::string_view certificate) {
  checker::Reader reader(certificate);
  const checker::Statement statement = checker::read_statement(reader);
  if (to_string(statement) != to_string(statement_of(*task.model, task.goal, statement.verdict))) {
    throw checker::Rejection("it is about another goal");
  }
  checker::check(task.goal, statement.verdict, reader);
  return statement.verdict;
}

std::optional<Finding> reuse(const Task& task, std::string_view certificate) {
  try {
    const Verdict verdict = checked_verdict(task, certificate);
    return (task.goal.system ? recall_over_system : recall_pdl)(task.goal, verdict, body_of(certificate));
  } catch (const checker::Rejection& rejection) {
    if (task.recheck.empty()) return std::nullopt;
    throw LimitError(fmt::format("{} is rejected: {}", task.recheck.string(), rejection.what()));
  }
}

// A certificate that no longer fits is only a hint, so whatever goes wrong with it is no reason to fail.
Finding search_from(const Goal& goal, const Context& context, std::string_view earlier) {
  try {
    if (!earlier.empty()) return search_for_verdict(goal, context, body_of(earlier));
  } catch (const checker::Rejection&) {
    context.count("unreadable earlier certificates");
  }
  return search_for_verdict(goal, context, {});
}

std::string certify(const Task& task, Finding& finding) {
  std::string certificate = std::move(finding.body);
  certificate.insert(0, to_string(statement_of(*task.model, task.goal, finding.verdict)));
  try {
    // A tableau is checked as its leaves are written, which spares deriving its obligations twice.
    if (!task.goal.system) checked_verdict(task, certificate);
  } catch (const checker::Rejection& rejection) {
    throw std::logic_error(fmt::format("the checker rejected the certificate: {}", rejection.what()));
  }
  return certificate;
}

}  // namespace

Decision decide(const Task& task, const Context& context, std::string earlier) {
  const Goal& goal = task.goal;
  std::optional<Finding> finding;
  if (!goal.arithmetic && (!earlier.empty() || !task.recheck.empty())) finding = reuse(task, earlier);
  const bool reused = finding.has_value();
  if (!reused) finding = search_from(goal, context, earlier);
  if (finding->verdict == Verdict::unknown) {
    context.poll();
    throw LimitError(finding->explanation.empty() ? "the search gave up" : finding->explanation.front());
  }
  if (std::optional<Doubt> doubt = task.model->doubt(goal, finding->verdict)) {
    return {{task.model, goal, Verdict::unknown, doubt->reason}, task.recheck.empty() ? doubt->next : std::nullopt};
  }
  Result result{task.model, goal, finding->verdict};
  if (goal.arithmetic) {
    result.checked_by = {"z3", "cvc5"};
  } else {
    result.certificate = reused ? std::move(earlier) : certify(task, *finding);
    result.certified = true;
    result.checked_by = {"warrant-check"};
  }
  if (finding->trace) result.story = task.model->tell(goal, *finding->trace);
  result.reused = reused;
  result.trace = std::move(finding->trace);
  result.countermodel = std::move(finding->countermodel);
  result.explanation = std::move(finding->explanation);
  return {std::move(result)};
}

bool discharge_again(const Result& result, const Context& context) {
  const auto discharge = result.goal.system ? discharge_obligations : discharge_pdl_obligations;
  return discharge(result.goal, result.verdict, body_of(result.certificate), context) > 0;
}

std::string body_with_new_leaves(const Goal& goal, Verdict verdict, std::string_view body, const Context& context) {
  return (goal.system ? rebuild_leaves : rebuild_pdl_leaves)(goal, verdict, body, context);
}

}  // namespace warrant
