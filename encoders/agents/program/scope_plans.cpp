// Plans, flattened to sequences of steps.
#include <fmt/core.h>

#include <algorithm>

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {

Plan Scope::plan(const Phrase& phrase, Names bound, bool* tail) {
  Plan result;
  append_steps(phrase, std::move(bound), result, tail);
  return result;
}

Plan Scope::head(const Phrase& phrase, bool& tail) {
  in_head_ = true;
  Plan result = plan(phrase, {}, &tail);
  in_head_ = false;
  return result;
}

void Scope::append_steps(const Phrase& phrase, Names bound, Plan& plan, bool* tail) {
  std::vector<const Phrase*> steps;
  const auto flatten = [&](const auto& self, const Phrase& part) -> void {
    if (part.kind != Phrase::Kind::sequence) return steps.push_back(&part);
    for (const Phrase& inner : part.parts) self(self, inner);
  };
  flatten(flatten, phrase);
  for (auto at = steps.begin(); at != steps.end(); ++at) {
    const Span& span = (*at)->span;
    if ((*at)->kind == Phrase::Kind::tail) {
      if (tail == nullptr || at + 1 != steps.end())
        throw InputError(span, "`...` can only end the head or the body of a PR-rule");
      if (!place_.property) vocabulary_.extend("a plan's tail", span);
      *tail = true;
      return;
    }
    plan.push_back(finish(step(**at, bound, [&] {
      Names later;
      for (auto next = at + 1; next != steps.end(); ++next) gather_variables(**next, later);
      return later;
    })));
    if (!place_.property) vocabulary_.plan_bytes += plan.back()->text.size();
    if (vocabulary_.plan_bytes > max_source_bytes * 2) {
      throw InputError(span, "the nested plans here, written out, are larger than the limit of 128 MB");
    }
  }
}

void Scope::condition(Step& step, const Phrase& phrase, Names& bound, const std::function<Names()>& later) {
  step.condition = query(phrase);
  Names introduced;
  collect_variables(step.condition, introduced);
  std::erase_if(introduced, [&](const std::string& name) { return bound.contains(name); });
  if (in_head_ || introduced.empty()) return;
  const Names wanted = later();
  Names after = bound;
  step.condition = order(step.condition, after, wanted, phrase.span);
  step.binds = binders(introduced, after, wanted);
  for (const Binder& binder : step.binds) {
    if (binder.domain) bound.insert(binder.name);
  }
}

Step Scope::step(const Phrase& phrase, Names& bound, const std::function<Names()>& later) {
  Step result{.span = phrase.span};
  Names read;
  if (phrase.kind == Phrase::Kind::call) {
    result.action = action(phrase);
    result.name = phrase.text;
    Specification& specification = vocabulary_.specification;
    result.arguments = arguments(phrase, specification.actions[result.action]);
    if (phrase.text == "Send" && phrase.parts.size() >= 2 && specification.agents[0].name &&
        is_value(result.arguments[0]) && phrase.parts[0].parts.empty()) {
      agent(phrase.parts[0]);
    }
    collect_variables(result.arguments, read);
  } else if (phrase.kind == Phrase::Kind::test) {
    result.kind = Step::Kind::test;
    condition(result, phrase.parts[0], bound, later);
  } else if (phrase.kind == Phrase::Kind::conditional || phrase.kind == Phrase::Kind::loop) {
    result.kind = phrase.kind == Phrase::Kind::loop ? Step::Kind::loop : Step::Kind::conditional;
    Names inner = bound;
    condition(result, phrase.parts[0], inner, [&] { return variables_in(phrase.parts[1]); });
    result.body = plan(phrase.parts[1], inner);
    if (phrase.parts.size() > 2) result.otherwise = plan(phrase.parts[2], bound);
  } else {
    const bool adopts = phrase.kind == Phrase::Kind::adoption;
    result.kind = adopts ? Step::Kind::adoption : Step::Kind::abandonment;
    result.name = adopts ? "AdoptGoal" : "DropGoal";
    result.condition = aim(phrase.parts[0]);
    if (literals_of(result.condition).empty()) throw InputError(phrase.span, "`true` is not a goal");
    if (!place_.property) vocabulary_.extend(result.name, phrase.span);
    collect_variables(result.condition, read);
  }
  for (const std::string& name : read) {
    if (in_head_ || bound.contains(name)) continue;
    throw InputError(
        phrase.span, fmt::format("nothing gives the variable `{}` a value here", to_string(Expr::variable(name))),
        "bind it in the rule's guard or in an earlier test; what `if` and `while` bind ends with their branch");
  }
  return result;
}

}  // namespace warrant::agents
