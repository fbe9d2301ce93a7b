// Boxes and untils: an invariant of the product keeps every path away from the states where an exit fails, and for an
// until a rank ends every fair path.
#include <algorithm>
#include <set>

#include "prover/invariants/cheap.hpp"
#include "prover/liveness/termination.hpp"
#include "prover/search/replay.hpp"
#include "prover/search/start.hpp"
#include "prover/tableau/paths.hpp"
#include "prover/tableau/search.hpp"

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

  Cover run() {
    for (bool first = true;; first = false) {
      if (product_.refresh() || first) start_invariant();
      Reachability question = problem();
      question.target = target();
      question.shortest = search_.shortest_ && !general_;
      search_.context_.count("reachability questions");
      const Reached reached = reach(question, search_.context_);
      if (const auto* trace = std::get_if<Trace>(&reached)) {
        if (const std::optional<std::size_t> end = confirmed_end(*trace)) return refuted(*trace, *end);
        continue;
      }
      strengthen(as_conjuncts(circuit_, std::get<Invariant>(reached)));
      if (!cover_nested()) continue;
      if (!search_.closure_[places_[0].vertex].until) return proved({});
      std::variant<Trace, Rank> answer = rank();
      if (const auto* lasso = std::get_if<Trace>(&answer)) return refuted(*lasso, 0);
      strengthen(std::get<Rank>(answer).invariant);
      return proved(std::get<Rank>(answer));
    }
  }

 private:
  using Role = Product::Place::Role;
  struct Strengthened {};

  Reachability problem() {
    return {&circuit_,
            product_.commands(),
            circuit_.all({search_.system_.constraint, invariant_}),
            circuit_.all({states_, product_.at(0)}),
            bottom,
            false,
            search_.on_work};
  }

  void strengthen(std::vector<Signal> conjuncts) {
    conjuncts.insert(conjuncts.begin(), invariant_);
    invariant_ = circuit_.all(circuit_.conjuncts(circuit_.all(conjuncts)));
  }

  // True if what is known of the vertex may have to grow, one search at a time.
  bool is_deep(VertexId vertex) {
    if (knowledge_.exact(vertex) || knowledge_.choices(vertex) != nullptr) return false;
    const Vertex& node = search_.closure_[vertex];
    return node.fixpoint != Vertex::Fixpoint::none ||
           std::ranges::any_of(node.children, [&](VertexId child) { return is_deep(child); });
  }

  // An outer invariant is often one here too. And a nested formula is spared the states that cheap facts exclude.
  void start_invariant() {
    invariant_ = top;
    std::vector<Signal> candidates = search_.hints;
    if (!only_state(circuit_, states_, search_.system_.variables().size())) {
      for (const Signal conjunct : circuit_.conjuncts(states_)) candidates.push_back(conjunct);
    }
    strengthen(inductive_part(circuit_, problem(), std::move(candidates), search_.context_));
    if (!search_.hints.empty())
      search_.context_.count("conjuncts kept from before", circuit_.conjuncts(invariant_).size());
    const auto nests = [&](const Product::Place& place) { return place.role == Role::exit && is_deep(place.vertex); };
    if (!general_ && std::ranges::any_of(places_, nests)) {
      strengthen(facts_by_position(circuit_, problem(), search_.context_));
    }
    if (!general_ && circuit_.domain_size(product_.counter()) > 8) try_any_order();
  }

  // What holds after a long program often holds whatever the order of its steps, which is far easier to show.
  void try_any_order() {
    std::set<CommandId> ids;
    for (CommandId id = 0; id < product_.commands().size(); ++id) {
      if (product_.origin(id).command) ids.insert(*product_.origin(id).command);
    }
    std::vector<Command> commands;
    commands.reserve(ids.size());
    for (const CommandId id : ids) commands.push_back(search_.system_.commands()[id]);
    std::vector<Signal> failures;
    for (const Product::Place& place : places_) {
      if (place.role == Role::exit) failures.push_back(suspect(place.vertex));
    }
    const Reached reached = reach(
        {&circuit_, commands, search_.system_.constraint, states_, circuit_.any(failures), false, search_.on_work},
        search_.context_);
    if (const auto* invariant = std::get_if<Invariant>(&reached)) strengthen(as_conjuncts(circuit_, *invariant));
  }

  // Where the vertex is known to fail, or where the inputs chosen so far fail to show that it holds. The second
  // covers all failures, so that a shortest trace to it that proves real is a shortest counterexample.
  Signal suspect(VertexId vertex) {
    const Vertex& node = search_.closure_[vertex];
    if (knowledge_.exact(vertex) || knowledge_.choices(vertex) != nullptr) return ~knowledge_.lower(vertex);
    if (node.fixpoint != Vertex::Fixpoint::none) return knowledge_.lower(dual(vertex));
    std::vector<Signal> parts;
    parts.reserve(node.children.size());
    for (const VertexId child : node.children) parts.push_back(suspect(child));
    return node.kind == Vertex::Kind::all ? circuit_.any(parts) : circuit_.all(parts);
  }

  Signal target() {
    targets_.assign(places_.size(), bottom);
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Product::Place& place = places_[index];
      if (place.role != Role::exit && place.parent) continue;
      const Signal fails = place.role == Role::exit ? suspect(place.vertex) : knowledge_.lower(dual(place.vertex));
      targets_[index] = circuit_.all({product_.at(place.location), product_.condition(place), fails});
    }
    return circuit_.any(targets_);
  }

  // The place whose vertex fails at the end of the trace. Nothing if other inputs were found that make it hold.
  std::optional<std::size_t> confirmed_end(const Trace& trace) {
    Evaluator evaluator(circuit_, trace.start);
    for (const Move& move : trace.moves) replay(evaluator, product_.commands(), move);
    const auto hit = std::ranges::find_if(targets_, [&](Signal target) { return evaluator.holds(target); });
    const auto end = static_cast<std::size_t>(hit - targets_.begin());
    const VertexId vertex = places_.at(end).vertex;
    if (evaluator.holds(knowledge_.lower(dual(vertex)))) return end;
    const Signal point = exactly(circuit_, system_state(evaluator.state()));
    return search_.cover(vertex, point, general_).counterexample ? std::optional(end) : std::nullopt;
  }

  [[nodiscard]] State system_state(State state) const {
    state.resize(search_.system_.variables().size());
    return state;
  }

  Cover refuted(const Trace& trace, std::size_t end) {
    learn_refutation(knowledge_, product_, trace, end, general_);
    return {{}, system_state(trace.start)};
  }

  std::vector<Signal> predicates() {
    std::vector<Signal> result;
    Substitution cofactor(circuit_);
    Signal here = top;
    for (const Product::Place& place : places_) {
      if (!place.parent) {
        cofactor.clear();
        cofactor.assign(product_.counter(), place.location);
        here = cofactor(invariant_);
      }
      result.push_back(circuit_.all({here, product_.condition(place)}));
    }
    return result;
  }

  // A nested formula has trouble with these states. If none is reachable, it had better start again without them.
  void exclude(Signal states) {
    if (!search_.some_state({invariant_, states})) return;
    Reachability question = problem();
    question.target = states;
    const Reached reached = reach(question, search_.context_);
    if (!std::holds_alternative<Invariant>(reached)) return;
    strengthen(as_conjuncts(circuit_, std::get<Invariant>(reached)));
    throw Strengthened{};
  }

  // `p -> f` often holds because p is never reached, and then f need not be refuted state by state.
  void exclude_antecedent(VertexId vertex) {
    if (search_.closure_[vertex].kind != Vertex::Kind::any || !doubted_.insert(vertex).second) return;
    std::vector<Signal> antecedent;
    for (const VertexId child : search_.closure_[vertex].children) {
      if (const std::optional<Signal> holds = knowledge_.exact(child)) antecedent.push_back(~*holds);
    }
    if (!antecedent.empty()) exclude(circuit_.all(antecedent));
  }

  bool cover_nested() {
    if (search_.outermost_ != nullptr) return cover_exits();
    search_.outermost_ = this;
    std::optional<bool> covered;
    while (!covered) {
      try {
        covered = cover_exits();
      } catch (const Strengthened&) {
        search_.context_.count("nested searches begun again");
      }
    }
    search_.outermost_ = nullptr;
    return *covered;
  }

  // False if an exit or a side formula fails somewhere in the invariant, which the next round will know.
  bool cover_exits() {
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
      // The target was all of where these might fail.
      if (knowledge_.exact(vertex) || (!is_deep(vertex) && is_only_exit(vertex))) {
        exits_[vertex] = knowledge_.evidence(vertex).nodes;
        continue;
      }
      Cover cover = search_.cover(vertex, circuit_.any(regions), true);
      if (cover.counterexample && search_.outermost_ == this) exclude_antecedent(vertex);
      covered = covered && !cover.counterexample;
      exits_[vertex] = std::move(cover.nodes);
    }
    return covered;
  }

  [[nodiscard]] bool is_only_exit(VertexId vertex) const {
    return std::ranges::none_of(places_, [&](const Product::Place& place) {
      return place.role == Role::test && product_.side(place) == vertex;
    });
  }

  std::variant<Trace, Rank> rank() {
    std::vector<FairnessPair> pairs;
    for (const Fairness& fairness : search_.system_.fairness) {
      FairnessPair& pair = pairs.emplace_back();
      for (CommandId id = 0; id < product_.commands().size(); ++id) {
        pair.request.push_back(fairness.request.at(*product_.origin(id).command));
        pair.response.push_back(fairness.response.at(*product_.origin(id).command));
      }
    }
    const auto complain = [&](Signal states) {
      if (search_.outermost_ != nullptr) search_.outermost_->exclude(states);
    };
    Reachability paths = problem();
    paths.shortest = search_.shortest_;
    return terminates(circuit_, {paths, search_.system_.variables().size(), places_[0].side_fails, pairs, complain},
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
  std::set<VertexId> doubted_;
};

Cover TableauSearch::cover_universal(VertexId vertex, Signal states, bool general) {
  Product& product = products_.try_emplace(vertex, knowledge, vertex).first->second;
  return Universal(*this, product, states, general).run();
}

}  // namespace warrant
