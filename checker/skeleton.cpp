#include "checker/skeleton.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <map>

#include "logic/diagnostic.hpp"

namespace warrant::checker {
namespace {

class SkeletonReader {
 public:
  SkeletonReader(Skeleton& skeleton, Reader& reader)
      : skeleton_(skeleton), system_(*skeleton.system), reader_(reader) {}

  void read(Verdict verdict) {
    reader_.expect("tableau");
    for (std::string_view word = reader_.word(); word != "root"; word = reader_.word()) {
      if (word == "atom") {
        const auto [var, value] = read_equation(false);
        signals_.push_back(skeleton_.circuit.is(var, value));
        equations_[signals_.size() - 1] = {var, value};
      } else if (word == "and") {
        signals_.push_back(skeleton_.circuit.all(read_signals()));
      } else if (word == "move") {
        read_move();
      } else if (word == "group") {
        skeleton_.tags.push_back(read_indices(system_.fairness.size() + 1, "fairness pair"));
        in_group_ = true;
      } else if (word == "node") {
        read_node();
      } else if (word == "trace") {
        read_trace();
      } else {
        reader_.reject(fmt::format("`{}` is no part of a tableau", word.substr(0, 40)));
      }
    }
    if (verdict == Verdict::refuted) skeleton_.root_state = read_state();
    if (reader_.accept("uses")) skeleton_.root_uses = read_indices(skeleton_.nodes.size(), "node");
    for (std::size_t node = 0; node < skeleton_.nodes.size(); ++node) check_uses(node);
  }

 private:
  // Signals can name no input, so predicates, ranks and witnesses read the state only.
  std::pair<Var, Value> read_equation(bool input) {
    const std::string name = reader_.name();
    const std::optional<Var> var = system_.find_variable(name);
    if (!var || system_.circuit.is_input(*var) != input) {
      reader_.reject(fmt::format("the source has no {} {}", input ? "input" : "state variable", quote(name)));
    }
    auto& values = values_[*var];
    if (values.empty()) {
      for (const std::string& value : system_.variables()[*var].values)
        values.emplace(value, static_cast<Value>(values.size()));
    }
    const std::string value = reader_.name();
    const auto found = values.find(value);
    if (found == values.end()) reader_.reject(fmt::format("{} has no value {}", quote(name), quote(value)));
    return {*var, found->second};
  }

  Signal read_signal() {
    const std::int64_t number = reader_.integer();
    const auto index = static_cast<std::size_t>(std::abs(number));
    if (index == 0 || index >= signals_.size()) reader_.reject(fmt::format("there is no signal {}", number));
    return signals_[index].negated_if(number < 0);
  }

  std::vector<Signal> read_signals() {
    std::vector<Signal> list;
    while (!reader_.accept(".")) list.push_back(read_signal());
    return list;
  }

  std::vector<std::uint32_t> read_indices(std::size_t count, std::string_view what) {
    std::vector<std::uint32_t> list;
    while (!reader_.accept(".")) list.push_back(reader_.index(count, what));
    return list;
  }

  State read_state() {
    reader_.expect("state");
    std::map<Var, Value> listed;
    for (const std::uint32_t signal : read_indices(signals_.size(), "atom")) {
      const auto equation = equations_.find(signal);
      if (equation == equations_.end()) reader_.reject("a state lists something that is no atom");
      if (!listed.insert(equation->second).second) reader_.reject("a state lists a variable twice");
    }
    State state(system_.variables().size());
    for (const auto& [var, value] : listed) state[var] = value;
    return state;
  }

  void read_move() {
    const std::string name = reader_.name();
    const std::optional<CommandId> command = system_.find_command(name);
    if (!command) reader_.reject("the source has no command " + quote(name));
    std::map<Var, std::vector<Update::Case>> cases;
    while (reader_.accept("set")) {
      const auto [input, value] = read_equation(true);
      const Signal condition = read_signal();
      cases[input].push_back({condition, value});
    }
    Witness& witness = skeleton_.moves.emplace_back(Witness{*command, {}});
    for (auto& [input, list] : cases) witness.inputs.push_back({input, std::move(list)});
  }

  VertexId read_vertex() {
    const VertexId vertex = reader_.index(skeleton_.closure.size(), "vertex");
    if (skeleton_.closure[vertex].kind == Vertex::Kind::atom) reader_.reject("an atom has no node");
    return vertex;
  }

  void read_node() {
    if (!in_group_) reader_.reject("a node stands outside any group");
    Node node{read_vertex(), read_signal(), static_cast<std::uint32_t>(skeleton_.tags.size() - 1)};
    if (reader_.accept("rank")) node.rank = read_signals();
    if (node.rank.size() != skeleton_.tags.back().size()) reader_.reject("the rank does not have its group's shape");
    if (reader_.accept("by")) node.moves = read_indices(skeleton_.moves.size(), "move");
    finish(std::move(node));
  }

  Path::Run read_run() {
    const std::string_view word = reader_.word();
    Path::Run run{0, 1};
    auto read = std::from_chars(word.begin(), word.end(), run.move);
    if (read.ec == std::errc() && read.ptr != word.end() && *read.ptr == '*') {
      read = std::from_chars(read.ptr + 1, word.end(), run.count);
    }
    if (read.ec != std::errc() || read.ptr != word.end() || run.move >= skeleton_.moves.size() || run.count == 0) {
      reader_.reject(fmt::format("`{}` is no step", word.substr(0, 40)));
    }
    // A few bytes can ask for any number of steps, and each is evaluated.
    steps_ += run.count;
    if (steps_ > std::uint64_t{1} << 30U) throw LimitError("the traces pass the limit of 2^30 steps");
    return run;
  }

  void read_trace() {
    const VertexId vertex = read_vertex();
    Path path{read_state(), {}};
    reader_.expect("steps");
    while (!reader_.accept(".")) path.steps.push_back(read_run());
    path.loop = reader_.accept("loop");
    Node node{vertex, exactly(skeleton_.circuit, path.start), static_cast<std::uint32_t>(skeleton_.tags.size())};
    node.path = std::move(path);
    skeleton_.tags.emplace_back();
    in_group_ = false;
    finish(std::move(node));
  }

  void finish(Node node) {
    if (reader_.accept("uses")) node.uses = read_indices(SIZE_MAX, "node");
    skeleton_.nodes.push_back(std::move(node));
  }

  // Cycles stay inside groups, where ranks judge them. Traces and fair vertices have no rank to be judged by.
  void check_uses(std::size_t index) const {
    const Node& node = skeleton_.nodes[index];
    const bool fair = !system_.fairness.empty() && skeleton_.closure[node.vertex].fixpoint == Vertex::Fixpoint::fair;
    for (const std::uint32_t used : node.uses) {
      if (used >= skeleton_.nodes.size() || skeleton_.nodes[used].group > node.group) {
        throw Rejection(fmt::format("node {} uses {}, which is in no group up to its own", index, used));
      }
      if ((node.path || fair) && skeleton_.nodes[used].group == node.group) {
        throw Rejection(fmt::format("node {} may not use its own group", index));
      }
    }
  }

  Skeleton& skeleton_;
  const System& system_;
  Reader& reader_;
  std::vector<Signal> signals_{bottom, top};
  std::map<std::size_t, std::pair<Var, Value>> equations_;
  std::map<Var, std::map<std::string_view, Value>> values_;
  bool in_group_ = false;
  std::uint64_t steps_ = 0;
};

}  // namespace

Skeleton::Skeleton(const Goal& goal)
    : system(goal.system.get()), circuit(system->circuit), closure(&circuit), formula(closure.add(goal.formula)) {
  const auto require_state = [&](Signal signal) {
    if (circuit.reads_input(signal)) throw std::logic_error("the goal or the constraint reads an input");
  };
  require_state(system->constraint);
  for (VertexId vertex = 0; vertex < closure.size(); ++vertex) require_state(closure[vertex].signal);
}

Reader& read_skeleton(Skeleton& skeleton, Verdict verdict, Reader& reader) {
  SkeletonReader(skeleton, reader).read(verdict);
  return reader;
}

}  // namespace warrant::checker
