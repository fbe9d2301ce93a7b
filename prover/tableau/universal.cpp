// Decides a box or an until in a set of states, by reachability in its product with the system (product.hpp).
//
// The formula fails if a path leads to an exit whose subformula is false, as `always f` does where `f` is false. An
// invariant shows that no path reaches the states where an exit is known to fail. Exits that are themselves temporal
// are then decided throughout that invariant, and where one fails the search is repeated with what has been learnt.
// An until also needs a rank, which shows that every fair path ends.
#include <algorithm>
#include <set>

#include "prover/invariants/cheap.hpp"
#include "prover/liveness/termination.hpp"
#include "prover/search/replay.hpp"
#include "prover/search/start.hpp"
#include "prover/tableau/paths.hpp"
#include "prover/tableau/search.hpp"
#include "prover/tuning.hpp"

namespace warrant {

class TableauSearch::Universal {
 public:
  Universal(TableauSearch& search, Product& product, Signal states, bool general)
      : search_(search),
        knowledge_(search.knowledge),
        circuit_(search.circuit_),
        product_(product),
        places_(product.places()),
        states_(states),
        general_(general) {}

  // Nothing if the question is withdrawn, as for `TableauSearch::cover`.
  std::optional<Cover> run() {
    for (bool first = true;; first = false) {
      if (product_.refresh() || first) start_invariant();
      Reachability question = problem();
      question.target = target();
      question.shortest = search_.shortest_ && !general_;
      search_.context_.count("reachability questions");
      const Reached reached = reach(question, search_.context_);
      if (const auto* trace = std::get_if<Trace>(&reached)) {
        const auto [end, outcome] = decide_end(*trace);
        if (outcome == Outcome::withdrawn) return std::nullopt;
        if (outcome == Outcome::fails) return refuted(*trace, end);
        continue;
      }
      strengthen(as_conjuncts(circuit_, std::get<Invariant>(reached)));
      const Outcome outcome = cover_nested();
      if (outcome == Outcome::withdrawn) return std::nullopt;
      if (outcome == Outcome::holds) return search_.closure_[places_[0].vertex].until ? finish_until() : proved({});
    }
  }

 private:
  using Role = Product::Place::Role;
  // Of a question about nested formulas.
  enum class Outcome { holds, fails, withdrawn };

  std::optional<Cover> finish_until() {
    const std::optional<LassoOrRank> answer = rank();
    if (!answer) return std::nullopt;
    if (const auto* lasso = std::get_if<Trace>(&*answer)) return refuted(*lasso, 0);
    strengthen(std::get<Rank>(*answer).invariant);
    return proved(std::get<Rank>(*answer));
  }

  Reachability problem() {
    return {&circuit_,
            product_.commands(),
            circuit_.all({search_.system_.constraint, invariant_}),
            circuit_.all({states_, product_.at(Value{0})}),
            bottom,
            false,
            search_.on_work};
  }

  void strengthen(std::vector<Signal> conjuncts) {
    conjuncts.insert(conjuncts.begin(), invariant_);
    invariant_ = circuit_.all(circuit_.conjuncts(circuit_.all(conjuncts)));
  }

  // Whether the vertex has a temporal subformula that only a search of its own can decide.
  bool needs_search(VertexId vertex) {
    if (knowledge_.exact(vertex) || knowledge_.choices(vertex) != nullptr) return false;
    const Vertex& node = search_.closure_[vertex];
    return node.fixpoint != Vertex::Fixpoint::none ||
           std::ranges::any_of(node.children, [&](VertexId child) { return needs_search(child); });
  }

  // Starts from what needs no search. The conjuncts of `states_`, often an outer formula's invariant, may be invariant
  // here too. Facts by position spare the nested formulas many unreachable states.
  void start_invariant() {
    invariant_ = top;
    std::vector<Signal> candidates = search_.hints;
    if (!only_state(circuit_, states_, search_.system_.variables().size())) {
      for (const Signal conjunct : circuit_.conjuncts(states_)) candidates.push_back(conjunct);
    }
    strengthen(inductive_part(circuit_, problem(), std::move(candidates), search_.context_));
    if (!search_.hints.empty())
      search_.context_.count("conjuncts kept from before", circuit_.conjuncts(invariant_).size());
    const auto nests = [&](const Product::Place& place) {
      return place.role == Role::exit && needs_search(place.vertex);
    };
    if (!general_ && std::ranges::any_of(places_, nests)) {
      strengthen(facts_by_position(circuit_, problem(), search_.context_));
    }
    if (!general_ && circuit_.domain_size(product_.counter()) > tuning::tableau::long_program) try_any_order();
  }

  // What holds after a long program often holds whatever the order of its steps, which is far easier to show.
  void try_any_order() {
    std::set<CommandId> ids;
    for (CommandId id{}; id < product_.commands().size(); ++id) {
      if (product_.origin(id).command) ids.insert(*product_.origin(id).command);
    }
    std::vector<Command> commands;
    commands.reserve(ids.size());
    for (const CommandId id : ids) commands.push_back(search_.system_.commands()[id]);
    std::vector<Signal> failures;
    for (const Product::Place& place : places_) {
      if (place.role == Role::exit) failures.push_back(possible_failures(place.vertex));
    }
    const Reached reached = reach(
        {&circuit_, commands, search_.system_.constraint, states_, circuit_.any(failures), false, search_.on_work},
        search_.context_);
    if (const auto* invariant = std::get_if<Invariant>(&reached)) strengthen(as_conjuncts(circuit_, *invariant));
  }

  // Where the vertex is known to fail. For a diamond with inputs, it is wherever the inputs chosen so far do not
  // succeed. That includes all its real failures, so if a shortest trace to there ends in one, it is a shortest
  // counterexample.
  Signal possible_failures(VertexId vertex) {
    const Vertex& node = search_.closure_[vertex];
    if (knowledge_.exact(vertex) || knowledge_.choices(vertex) != nullptr) return ~knowledge_.lower(vertex);
    if (node.fixpoint != Vertex::Fixpoint::none) return knowledge_.lower(dual(vertex));
    std::vector<Signal> parts;
    parts.reserve(node.children.size());
    for (const VertexId child : node.children) parts.push_back(possible_failures(child));
    return node.kind == Vertex::Kind::all ? circuit_.any(parts) : circuit_.all(parts);
  }

  Signal target() {
    targets_.assign(places_.size(), bottom);
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Product::Place& place = places_[index];
      if (place.role != Role::exit && place.parent) continue;
      const Signal fails =
          place.role == Role::exit ? possible_failures(place.vertex) : knowledge_.lower(dual(place.vertex));
      targets_[index] = circuit_.all({product_.at(place.location), product_.condition(place), fails});
    }
    return circuit_.any(targets_);
  }

  // The place whose target the trace reaches, and whether its vertex really fails there. Other inputs may make it hold.
  std::pair<std::size_t, Outcome> decide_end(const Trace& trace) {
    Evaluator evaluator(circuit_, trace.start);
    for (const Move& move : trace.moves) replay(evaluator, product_.commands(), move, search_.context_);
    const auto hit = std::ranges::find_if(targets_, [&](Signal target) { return evaluator.holds(target); });
    const auto end = static_cast<std::size_t>(hit - targets_.begin());
    const VertexId vertex = places_.at(end).vertex;
    if (evaluator.holds(knowledge_.lower(dual(vertex)))) return {end, Outcome::fails};
    const Signal point = exactly(circuit_, system_state(evaluator.state()));
    const std::optional<Cover> cover = search_.cover(vertex, point, general_);
    if (!cover) return {end, Outcome::withdrawn};
    return {end, cover->counterexample ? Outcome::fails : Outcome::holds};
  }

  [[nodiscard]] State system_state(State state) const {
    state.resize(search_.system_.variables().size());
    return state;
  }

  Cover refuted(const Trace& trace, std::size_t end) {
    learn_refutation(knowledge_, product_, trace, end, general_);
    return {{}, system_state(trace.start)};
  }

  // For each place, the states of the system in which the invariant allows the formula to be there.
  std::vector<Signal> predicates() {
    std::vector<Signal> result;
    Substitution cofactor(circuit_);
    Signal here = top;
    for (const Product::Place& place : places_) {
      search_.context_.poll();
      if (!place.parent) {
        cofactor.clear();
        cofactor.assign(product_.counter(), place.location);
        here = cofactor(invariant_);
      }
      result.push_back(circuit_.all({here, product_.condition(place)}));
    }
    return result;
  }

  // These states make a nested formula hard or false. If none of them is reachable, this strengthens the invariant to
  // exclude them and returns true, and the nested questions are to be withdrawn.
  bool rule_out(Signal states) {
    if (!search_.some_state({invariant_, states})) return false;
    Reachability question = problem();
    question.target = states;
    const Reached reached = reach(question, search_.context_);
    if (!std::holds_alternative<Invariant>(reached)) return false;
    strengthen(as_conjuncts(circuit_, std::get<Invariant>(reached)));
    return true;
  }

  // `p -> f` often holds because p is never reached, and then f need not be refuted state by state.
  bool rule_out_antecedent(VertexId vertex) {
    if (search_.closure_[vertex].kind != Vertex::Kind::any || !antecedents_tried_.insert(vertex).second) return false;
    std::vector<Signal> antecedent;
    for (const VertexId child : search_.closure_[vertex].children) {
      if (const std::optional<Signal> holds = knowledge_.exact(child)) antecedent.push_back(~*holds);
    }
    return !antecedent.empty() && rule_out(circuit_.all(antecedent));
  }

  // The outermost formula is the one that withdraws questions, so it is the one that asks them again.
  Outcome cover_nested() {
    if (search_.outermost_ != nullptr) return cover_exits();
    search_.outermost_ = this;
    Outcome outcome = cover_exits();
    for (; outcome == Outcome::withdrawn; outcome = cover_exits())
      search_.context_.count("nested searches begun again");
    search_.outermost_ = nullptr;
    return outcome;
  }

  // Whether each exit and side formula holds wherever the invariant needs it. A failure joins the next round's target.
  Outcome cover_exits() {
    const std::vector<Signal> at = predicates();
    std::map<VertexId, std::vector<Signal>> needed;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Product::Place& place = places_[index];
      if (place.role == Role::exit) needed[place.vertex].push_back(at[index]);
      if (place.role == Role::test)
        needed[product_.side(place)].push_back(circuit_.all({at[index], ~place.side_fails}));
    }
    bool covered = true;
    for (const auto& [vertex, regions] : needed) {
      // The target included every state in which these might fail, so the invariant already implies them.
      if (knowledge_.exact(vertex) || (!needs_search(vertex) && is_only_exit(vertex))) {
        exits_[vertex] = knowledge_.evidence(vertex).nodes;
        continue;
      }
      std::optional<Cover> cover = search_.cover(vertex, circuit_.any(regions), true);
      if (!cover) return Outcome::withdrawn;
      if (cover->counterexample && search_.outermost_ == this && rule_out_antecedent(vertex)) return Outcome::withdrawn;
      covered = covered && !cover->counterexample;
      exits_[vertex] = std::move(cover->nodes);
    }
    return covered ? Outcome::holds : Outcome::fails;
  }

  [[nodiscard]] bool is_only_exit(VertexId vertex) const {
    return std::ranges::none_of(places_, [&](const Product::Place& place) {
      return place.role == Role::test && product_.side(place) == vertex;
    });
  }

  std::optional<LassoOrRank> rank() {
    std::vector<FairnessPair> pairs;
    for (const Fairness& fairness : search_.system_.fairness) {
      search_.context_.poll();
      FairnessPair& pair = pairs.emplace_back();
      for (CommandId id{}; id < product_.commands().size(); ++id) {
        pair.request.push_back(fairness.request.at(*product_.origin(id).command));
        pair.response.push_back(fairness.response.at(*product_.origin(id).command));
      }
    }
    const auto by_outermost = [&](Signal states) {
      return search_.outermost_ != nullptr && search_.outermost_->rule_out(states);
    };
    Reachability paths = problem();
    paths.shortest = search_.shortest_;
    return terminates(circuit_, {paths, search_.system_.variables().size(), places_[0].side_fails, pairs, by_outermost},
                      search_.context_);
  }

  Cover proved(const Rank& rank) {
    const std::vector<Signal> at = predicates();
    const std::uint32_t group = knowledge_.add_group(rank.tags);
    std::vector<Nodes> nodes(places_.size());
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Product::Place& place = places_[index];
      nodes[index] = place.role == Role::exit ? exits_[place.vertex]
                                              : Nodes{knowledge_.add({place.vertex, at[index], group, {}, rank.bits})};
    }
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Product::Place& place = places_[index];
      if (place.role == Role::exit) continue;
      Nodes& uses = knowledge_.skeleton.nodes[nodes[index][0]].uses;
      for (const std::size_t next : place.next) append(uses, nodes[next]);
      if (place.role == Role::test) append(uses, exits_[product_.side(place)]);
    }
    knowledge_.learn(nodes[0][0]);
    return {nodes[0]};
  }

  TableauSearch& search_;
  Knowledge& knowledge_;
  Circuit& circuit_;
  Product& product_;
  const std::vector<Product::Place>& places_;
  Signal states_;
  bool general_;
  Signal invariant_ = top;
  std::vector<Signal> targets_;  // for each place
  std::map<VertexId, Nodes> exits_;
  std::set<VertexId> antecedents_tried_;
};

std::optional<Cover> TableauSearch::cover_universal(VertexId vertex, Signal states, bool general) {
  Product& product = products_.try_emplace(vertex, knowledge, vertex).first->second;
  return Universal(*this, product, states, general).run();
}

}  // namespace warrant
