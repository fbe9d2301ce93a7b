#include "logic/closure.hpp"

#include <ranges>

#include "logic/diagnostic.hpp"
#include "logic/mapped.hpp"
#include "logic/system.hpp"

namespace warrant {

VertexId Closure::add(Formula formula) {
  if (const auto found = built_.find(formula); found != built_.end()) return found->second;
  const VertexId vertex = build(formula);
  return built_[formula] = vertex;
}

VertexId Closure::build(Formula formula) {
  using enum Term::Kind;
  if (!formula->modal) return this->atom(formula);
  const Term& term = *formula;
  if (term.kind == box) return dual(this->diamond(term[0], dual(add(term[1]))));
  if (term.kind == diamond) return this->diamond(term[0], add(term[1]));
  const std::vector<VertexId> parts = mapped(term.operands, [&](Formula operand) { return add(operand); });
  const auto any = [&](std::vector<VertexId> children) {
    return make({Vertex::Kind::any, Vertex::Fixpoint::none, std::move(children)});
  };
  switch (term.kind) {
    case abbreviation:
      return parts[0];
    case negation:
      return dual(parts[0]);
    case conjunction:
      return make({Vertex::Kind::all, Vertex::Fixpoint::none, parts});
    case disjunction:
      return any(parts);
    case implication:
      return any({dual(parts[0]), parts[1]});
    case equivalence:
      return make({Vertex::Kind::all,
                   Vertex::Fixpoint::none,
                   {any({dual(parts[0]), parts[1]}), any({parts[0], dual(parts[1])})}});
    case until:
      return build_until(parts[0], parts[1]);
    default:
      throw std::logic_error("a program stands where a formula belongs");
  }
}

VertexId Closure::build_until(VertexId before, VertexId goal) {
  const auto part = [&](Vertex::Kind kind, std::vector<VertexId> children, std::string_view label = {}) {
    return make({kind, Vertex::Fixpoint::least, std::move(children), std::string(label), nullptr, bottom, true});
  };
  const VertexId enabled =
      make({Vertex::Kind::diamond, Vertex::Fixpoint::least, {atom(nullptr)}, std::string(step_label)});
  const VertexId head = part(Vertex::Kind::any, {goal});
  const VertexId next = part(Vertex::Kind::box, {head}, step_label);
  append(head, part(Vertex::Kind::all, {before, enabled, next}));
  return head;
}

VertexId Closure::diamond(Program program, VertexId next) {
  const auto part = [&](Vertex::Kind kind, std::vector<VertexId> children, std::string label = {}) {
    return make({kind, Vertex::Fixpoint::least, std::move(children), std::move(label)});
  };
  const Term& term = *program;
  switch (term.kind) {
    case Term::Kind::abbreviation:
      return diamond(term[0], next);
    case Term::Kind::action:
      return part(Vertex::Kind::diamond, {next}, term.name);
    case Term::Kind::test:
      return part(Vertex::Kind::all, {add(term[0]), next});
    case Term::Kind::sequence:
      for (const Program step : std::views::reverse(term.operands)) next = diamond(step, next);
      return next;
    case Term::Kind::choice:
      return part(Vertex::Kind::any, mapped(term.operands, [&](Program branch) { return diamond(branch, next); }));
    case Term::Kind::star: {
      const VertexId head = part(Vertex::Kind::any, {next});
      append(head, diamond(term[0], head));
      return head;
    }
    case Term::Kind::converse:
      throw LimitError("a goal about a system cannot have a converse");
    default:
      throw std::logic_error("a formula stands where a program belongs");
  }
}

VertexId Closure::atom(Formula formula) {
  const Signal holds = circuit_ == nullptr || formula == nullptr ? top : signal(formula);
  return make({Vertex::Kind::atom, Vertex::Fixpoint::none, {}, {}, formula, holds});
}

VertexId Closure::make(Vertex vertex) {
  using enum Vertex::Kind;
  if (vertices_.size() > 8'000'000) throw LimitError("the goal has more than 4,000,000 subformulas");
  Vertex negated = vertex;
  if (vertex.kind == all || vertex.kind == any) negated.kind = vertex.kind == all ? any : all;
  if (vertex.kind == box || vertex.kind == diamond) negated.kind = vertex.kind == box ? diamond : box;
  if (vertex.fixpoint == Vertex::Fixpoint::least) {
    negated.fixpoint = vertex.until ? Vertex::Fixpoint::fair : Vertex::Fixpoint::greatest;
  }
  for (VertexId& child : negated.children) child = dual(child);
  negated.signal = ~vertex.signal;
  vertices_.push_back(std::move(vertex));
  vertices_.push_back(std::move(negated));
  return static_cast<VertexId>(vertices_.size() - 2);
}

void Closure::append(VertexId parent, VertexId child) {
  vertices_[parent].children.push_back(child);
  vertices_[dual(parent)].children.push_back(dual(child));
}

Signal Closure::signal(Formula formula) {
  if (formula->kind == Term::Kind::atom) return formula->signal;
  if (const auto found = signals_.find(formula); found != signals_.end()) return found->second;
  const std::vector<Signal> parts = mapped(formula->operands, [&](Formula operand) { return signal(operand); });
  const auto combine = [&] {
    switch (formula->kind) {
      case Term::Kind::abbreviation:
        return parts[0];
      case Term::Kind::negation:
        return ~parts[0];
      case Term::Kind::conjunction:
        return circuit_->all(parts);
      case Term::Kind::disjunction:
        return circuit_->any(parts);
      case Term::Kind::implication:
        return circuit_->implies(parts[0], parts[1]);
      case Term::Kind::equivalence:
        return circuit_->iff(parts[0], parts[1]);
      default:
        throw std::logic_error("a program stands where a formula belongs");
    }
  };
  return signals_[formula] = combine();
}

}  // namespace warrant
