#include "checker/diagram_leaves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/diagrams.hpp"
#include "logic/mapped.hpp"

namespace warrant::checker {
namespace {

class DiagramChecker : Diagrams {
 public:
  DiagramChecker(const Skeleton& skeleton, std::span<const Var> order, Reader& reader)
      : Diagrams(skeleton.circuit, order), skeleton_(skeleton), system_(*skeleton.system), reader_(reader) {}

  void check() {
    for (index_ = 0; index_ < skeleton_.nodes.size(); ++index_) {
      if (!node().path) check_node();
    }
    if (!skeleton_.root_state && both(of(system_.constraint), ~shown(skeleton_.formula, skeleton_.root_uses)) != never)
      throw Rejection("the root does not cover every state");
  }

 private:
  using Relations = std::vector<Diagram>;  // one for each command of the label
  static constexpr Diagram never = Diagram::never;

  [[nodiscard]] const checker::Node& node() const { return skeleton_.nodes[index_]; }
  [[nodiscard]] const Vertex& vertex() const { return skeleton_.closure[node().vertex]; }
  void require(bool holds, std::string_view fault) const {
    if (!holds) throw Rejection(fmt::format("node {} {}", index_, fault));
  }

  Diagram shown(VertexId child, const std::vector<std::uint32_t>& uses) {
    if (skeleton_.closure[child].kind == Vertex::Kind::atom) return of(skeleton_.closure[child].signal);
    Diagram states = never;
    for (const std::uint32_t used : uses) {
      if (skeleton_.nodes[used].vertex == child) states = either(states, of(skeleton_.nodes[used].predicate));
    }
    return both(states, of(system_.constraint));
  }

  void check_node() {
    const Diagram given = both(of(node().predicate), of(system_.constraint));
    const bool every = vertex().kind == Vertex::Kind::all || vertex().kind == Vertex::Kind::box;
    Diagram witnesses = never;  // where a child fails for `all` and `box`, and where one holds for the others
    for (const VertexId child : vertex().children)
      witnesses = either(witnesses, every ? ~shown(child, node().uses) : shown(child, node().uses));
    const bool modal = vertex().kind == Vertex::Kind::box || vertex().kind == Vertex::Kind::diamond;
    const Diagram step = modal ? labelled().second : Diagram::always;
    require(sources(given, step, witnesses) == (every ? never : given), "does not follow from the nodes that it uses");
    // Each cycle of least nodes then has one step, which is that of the group's last node.
    for (const std::uint32_t used : node().uses) {
      if (vertex().fixpoint != Vertex::Fixpoint::least || skeleton_.nodes[used].group != node().group) continue;
      if (!modal && used > index_) continue;
      const bool last = index_ + 1 == skeleton_.nodes.size() || skeleton_.nodes[index_ + 1].group != node().group;
      require(vertex().kind == Vertex::Kind::box && last, "may not use its own group so");
      bits_ = node().rank;
      return descend(given, labelled().first, 0);
    }
  }

  const std::pair<Relations, Diagram>& labelled() {
    const auto [entry, fresh] = labels_.try_emplace(vertex().label);
    if (!fresh) return entry->second;
    Relations each = mapped(system_.labelled(vertex().label), [&](CommandId id) { return of(system_.commands()[id]); });
    return entry->second = {each, merged(each)};
  }

  // No step leads into the bit, so it is constant in the end.
  Diagram next_bit(Diagram scope, const Relations& steps) {
    require(!bits_.empty(), "has too few bits in its rank");
    const Diagram bit = of(bits_.front());
    bits_ = bits_.subspan(1);
    require(sources(both(scope, ~bit), merged(steps), both(scope, bit)) == never, "has a rank that can rise");
    return bit;
  }

  Diagram staying(const std::vector<Diagram>& cells, const Relations& steps) {
    const Diagram step = merged(steps);
    Diagram states = never;
    for (const Diagram cell : cells) states = either(states, sources(cell, step, cell));
    return states;
  }

  // A fair infinite path in the region would in the end take only these steps, and stay in one of the cells.
  void descend(Diagram region, Relations steps, std::size_t depth) {
    require(depth < 1000, "has a descent that nests too deeply");
    for (std::vector<Diagram> cells{region}; !reader_.accept(".");) {
      if (reader_.accept("split")) {
        const Diagram bit = next_bit(region, steps);
        descend(both(region, ~bit), steps, depth + 1);
        region = both(region, bit);
      } else if (reader_.accept("cells")) {
        const Diagram scope = reader_.accept("anywhere") ? Diagram::always : region;
        cells = {scope};
        for (std::uint32_t count = reader_.index(SIZE_MAX, "count"); count > 0; --count) {
          const Diagram bit = next_bit(scope, steps);
          cells.push_back(both(cells.back(), bit));
          cells[cells.size() - 2] = both(cells[cells.size() - 2], ~bit);
        }
      } else if (reader_.accept("narrow")) {
        std::vector<std::uint32_t> listed;
        while (!reader_.accept(".")) listed.push_back(reader_.index(steps.size(), "command"));
        const Diagram stays = staying(cells, mapped(listed, [&](std::uint32_t index) { return steps[index]; }));
        for (const std::uint32_t index : listed) steps[index] = both(steps[index], stays);
      } else {
        reader_.expect("starve");
        starve(system_.fairness[reader_.index(system_.fairness.size(), "fairness pair")], cells, steps);
      }
    }
    require(staying({region}, steps) == never, "has steps that its descent leaves");
  }

  // With no response left, a fair path has only finitely many requests.
  void starve(const Fairness& pair, const std::vector<Diagram>& cells, Relations& steps) {
    Relations responses;
    for (const CommandId id : system_.labelled(vertex().label)) {
      Diagram& step = steps[responses.size()];
      responses.push_back(both(step, of(pair.response.at(id))));
      step = both(both(step, ~of(pair.request.at(id))), ~of(pair.response.at(id)));
    }
    require(staying(cells, responses) == never, "starves a pair that has a response");
  }

  const Skeleton& skeleton_;
  const System& system_;
  Reader& reader_;
  std::uint32_t index_ = 0;
  std::span<const Signal> bits_;  // those of the node's rank that its descent has not used yet
  std::map<std::string, std::pair<Relations, Diagram>> labels_;
};

}  // namespace

bool accept_diagrams(Reader& reader) {
  Reader ahead = reader;
  if (!ahead.accept("leaves") || !ahead.accept("diagrams")) return false;
  reader = ahead;
  return true;
}

void check_by_diagrams(const Skeleton& skeleton, Reader& reader) {
  std::vector<Var> order;
  while (!reader.accept(".")) {
    const std::optional<Var> var = skeleton.system->find_variable(reader.name());
    if (!var || order.size() == Diagrams::most_values) reader.reject("the order is not one of the source's variables");
    order.push_back(*var);
  }
  DiagramChecker(skeleton, order, reader).check();
}

}  // namespace warrant::checker
