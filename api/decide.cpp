#include "api/decide.hpp"

#include <fmt/core.h>

#include "api/explanation.hpp"
#include "api/watchdog.hpp"
#include "interpreters/countermodel.hpp"
#include "prover/arithmetic/decide.hpp"
#include "prover/pdl/decide.hpp"
#include "prover/tableau.hpp"

namespace warrant {
namespace {

// The searches poll their context. The verifier and the interpreters have none, and look at their thread's scope.
auto stoppable(const Context& context, const auto& work) {
  const StopScope scope(context.stop);
  return work();
}

Finding search_for_verdict(const Goal& goal, const Context& context, std::string_view earlier) {
  if (goal.arithmetic) return decide_arithmetic(goal, context);
  return goal.system ? search_for_skeleton(goal, context, earlier) : decide_pdl(goal, context);
}

std::optional<Certified> reuse(const Task& task, const std::string& certificate, const Context& context) {
  try {
    return stoppable(context, [&] { return task.built->verify(certificate); });
  } catch (const checker::Rejection& rejection) {
    if (task.recheck.empty()) return std::nullopt;
    throw LimitError(fmt::format("{} is rejected: {}", task.recheck.string(), rejection.what()));
  }
}

Finding recall(const Goal& goal, const Certified& certified, const Context& context) {
  const std::string_view body = body_of(certified.text());
  return goal.system ? recall_over_system(goal, certified.verdict(), body, context)
                     : recall_pdl(goal, certified.verdict(), body);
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

// The leaves are about the circuit that the checker builds from the text, not the one that the search grew.
Certified certify_tableau(const SourceGoal& goal, std::string head, Finding& finding, const Context& context) {
  std::optional<StagedCheck> check;
  stoppable(context, [&] { check.emplace(goal, std::move(head)); });
  std::optional<Certified> certified;
  complete_tableau(goal.goal(), check->tableau(), finding, context, [&](std::string_view leaves) {
    certified = stoppable(context, [&] { return check->finish(leaves); });
  });
  return *certified;
}

Certified certify(const SourceGoal& goal, Finding& finding, std::string_view comment, const Context& context) {
  std::string text = std::move(finding.body);
  text.insert(0, to_string(goal.statement(finding.verdict)).append(comment));
  try {
    if (goal.goal().system) return certify_tableau(goal, std::move(text), finding, context);
    return stoppable(context, [&] { return goal.verify(std::move(text)); });
  } catch (const checker::Rejection& rejection) {
    throw std::logic_error(fmt::format("the checker rejected the certificate: {}", rejection.what()));
  }
}

Decision reconsider(const InterpretedModel& model, const Goal& goal, Verdict verdict, const std::string& doubt) {
  Decision decision{{.model = &model, .goal = goal, .reason = doubt, .in_doubt = true}};
  try {
    decision.next = model.retry(goal, verdict);
  } catch (const InputError&) {
    decision.error = std::current_exception();
  }
  return decision;
}

}  // namespace

Decision decide(const Task& task, const Context& context, const std::string& earlier, std::string_view comment,
                bool explain) {
  const Goal& goal = task.built->goal();
  Result result{task.model, goal};
  if (!goal.arithmetic && (!earlier.empty() || !task.recheck.empty())) result.certified = reuse(task, earlier, context);
  result.reused = result.certified.has_value();
  Finding finding = result.reused ? recall(goal, *result.certified, context) : search_from(goal, context, earlier);
  if (finding.verdict == Verdict::unknown) {
    context.poll();
    throw LimitError(finding.explanation.empty() ? "the search gave up" : finding.explanation.front());
  }
  if (const std::optional<std::string> doubt = task.model->doubt(goal, finding.verdict))
    return reconsider(*task.model, goal, finding.verdict, *doubt);
  if (goal.arithmetic) {
    result.verdict = finding.verdict;
    result.checked_by = {"z3", "cvc5"};
  } else {
    if (!result.reused) result.certified = certify(*task.built, finding, comment, context);
    result.verdict = result.certified->verdict();
    result.checked_by = {"warrant-check"};
  }
  if (finding.trace) {
    std::vector<Trace> paths = std::move(finding.other_paths);
    paths.insert(paths.begin(), std::move(*finding.trace));
    // The stages of a claim about numbers are those of a goal that is gone.
    if (goal.arithmetic) paths.front().stages.clear();
    result.stories = stoppable(context, [&] { return task.model->tell_all(goal, paths); });
    result.trace = std::move(paths.front());
  }
  result.countermodel = std::move(finding.countermodel);
  result.explanation = std::move(finding.explanation);
  // A refutation with no trace has nothing else to show.
  if (finding.circuit && (explain || (result.verdict == Verdict::refuted && result.stories.empty()))) {
    result.explanation =
        stoppable(context, [&] { return explanation_of(*task.model, goal, *finding.circuit, finding.inductions); });
  }
  if (result.countermodel) result.explanation = why_false(goal.formula, *result.countermodel);
  return {std::move(result)};
}

bool has_diagrams(std::string_view certificate) {
  return certificate.find("\nleaves\ndiagrams") != std::string_view::npos;
}

bool discharge_again(const Result& result, const Context& context) {
  const auto discharge = result.goal.system ? discharge_obligations : discharge_pdl_obligations;
  return discharge(result.goal, result.verdict, body_of(result.certified->text()), context) > 0;
}

std::optional<Certified> with_new_leaves(const SourceGoal& goal, Verdict verdict, std::string_view certificate,
                                         const ProveOptions& options) {
  if (has_diagrams(certificate)) return std::nullopt;
  const auto rebuild = goal.goal().system ? rebuild_leaves : rebuild_pdl_leaves;
  std::optional<Certified> certified;
  within_limits(options, [&](const std::stop_token& stop) {
    try {
      const std::string body = rebuild(goal.goal(), verdict, body_of(certificate), {options.solver, stop});
      certified = goal.verify(to_string(goal.statement(verdict)) + body);
    } catch (const checker::Rejection&) {
      certified.reset();
    }
  });
  return certified;
}

}  // namespace warrant
