// The product of a system with a symbolic tableau for the counterexamples of a claim, after Clarke, Grumberg and
// Hamaguchi, "Another look at LTL model checking", CAV 1994.
//
// A variable there guesses whether its subformula holds. Here it says that the subformula is owed, so that most are
// functions of the past, and an input guesses only where no state formula decides.
#include <algorithm>

#include "encoders/temporal/claim.hpp"
#include "logic/closure.hpp"
#include "logic/diagnostic.hpp"
#include "logic/frame.hpp"
#include "logic/mapped.hpp"
#include "logic/monitoring.hpp"
#include "logic/substitution.hpp"

namespace warrant::temporal {
namespace {

constexpr std::size_t max_operators = 256;
constexpr std::size_t max_tableau_updates = 2'000'000;

class Product {
 public:
  Product(const Claim& claim, bool witnessed) : claim_(claim), witnessed_(witnessed) {
    for (const Variable& variable : base_.variables()) system->add_variable(variable.name, variable.values);
    circuit_ = base_.circuit;
    system->constraint = base_.constraint;
    system->fairness = base_.fairness;
    const std::size_t assumed = form_.add(f_.conjunction(claim.assumptions), true);
    const std::size_t denied = form_.add(claim.formula, false);
    refuse_if_large();
    stays_ = circuit_.any({claim.halts, claim.rests});
    watching_ = circuit_.is(add_variable("watching"));
    denying_ = witnessed ? circuit_.is(add_variable("denying")) : watching_;
    const Var first = add_variable("first");
    first_ = circuit_.is(first);
    updates_.push_back(Update::to(first, Value{0}));
    for (const Node& node : nodes_) facts_.push_back({sufficient(node)});
    start_with(assumed, watching_);
    start_with(denied, denying_);
    for (std::size_t index = nodes_.size(); index-- > 0;) expand(index);
    add_commands();
  }

  // init -> no run is accepted. With the denial left out at the start, some run is.
  Formula formula(Formula unassumed) {
    const Formula accepted = f_.atom("accepted", circuit_.all(payable_));
    std::vector<Formula> over{f_.negation(f_.atom("watching", watching_))};
    over.insert(over.end(), wrong_guesses_.begin(), wrong_guesses_.end());
    const Formula none = f_.all_until(f_.negation(accepted), f_.disjunction(over));
    const Signal start = circuit_.all({claim_.initial, watching_, first_, circuit_.all(unowed_)});
    const Formula init = f_.atom("init", circuit_.all({start, denying_}));
    if (!witnessed_) return f_.implication(init, none);
    // An invariant of all runs is far easier to prove without the tableau.
    const Formula holds = unassumed == nullptr ? none : f_.disjunction({unwatched(unassumed), none});
    return f_.conjunction(
        {f_.implication(init, holds), somewhere(circuit_.all({start, ~denying_}), f_.negation(none))});
  }

  std::shared_ptr<System> system = std::make_shared<System>();

 private:
  using Node = NormalForm::Node;
  using Kind = Node::Kind;

  struct Facts {
    Signal sufficient;               // for a state formula, where it holds
    std::vector<Signal> now = {};    // when other nodes need it in this state
    std::vector<Signal> later = {};  // and when in the next
  };

  void refuse_if_large() const {
    const auto size = static_cast<std::size_t>(std::ranges::count_if(
        nodes_, [](const Node& node) { return node.kind == Kind::state ? node.state->modal : node.kind < Kind::all; }));
    const std::size_t most = std::min(max_operators, max_tableau_updates / (base_.commands().size() + 1));
    if (size <= most) return;
    refuse(claim_.span, "the tableau of this formula is too large: it has {} temporal operators, and the limit is {}",
           "each instance of a quantifier counts, and so do the assumptions; split the goal, or narrow a domain", size,
           most);
  }

  Var add_variable(std::string_view role) {
    const Var var = system->add_variable(fmt::format("@ltl {}", role));
    resets_.push_back(Update::to(var, Value{0}));
    return var;
  }

  Var add_choice(std::size_t index, std::size_t options) {
    std::vector<std::string> values;
    while (values.size() < options) values.push_back(std::to_string(values.size()));
    const Var input = system->add_input(fmt::format("@ltl choice {}", index), values);
    first_choices_.assign(input, Value{0});
    return input;
  }

  // Once nothing is owed, the product takes just the steps of the system, and its own pairs ask for nothing.
  Formula unwatched(Formula formula) { return f_.box(f_.action(std::string(release_label)), formula); }

  // A state formula with a modality is no circuit. So a variable guesses that it holds, and a wrong guess ends the
  // path.
  Signal holds(Formula formula) {
    if (!formula->modal) return closure_[closure_.add(formula)].signal;
    const Var var = add_variable(fmt::format("guess {}", facts_.size()));
    updates_.push_back(Update::to(var, circuit_.all({watching_, circuit_.is(add_choice(facts_.size(), 2))})));
    const Formula guessed = f_.atom(system->variables()[var].name, circuit_.is(var));
    wrong_guesses_.push_back(f_.conjunction({guessed, unwatched(f_.negation(formula))}));
    return circuit_.is(var);
  }

  // Where a run can stay, that the node holds if it does. Elsewhere, that this state makes it hold whatever follows.
  Signal sufficient(const Node& node) {
    if (node.kind == Kind::state) return holds(node.state);
    const auto parts = mapped(node.parts, [&](std::size_t part) { return facts_[part].sufficient; });
    if (node.kind == Kind::all) return circuit_.all(parts);
    if (node.kind == Kind::any) return circuit_.any(parts);
    if (node.kind == Kind::until) return parts[1];
    return circuit_.all({parts[1], node.kind == Kind::next ? stays_ : circuit_.any({stays_, parts[0]})});
  }

  void start_with(std::size_t root, Signal flag) {
    const Signal start = circuit_.all({first_, flag});
    flags_[start] = flag;
    facts_[root].now.push_back(start);
    payable_.push_back(circuit_.implies(start, facts_[root].sufficient));
  }

  // Whether the node is `[]f`, or `<>f`.
  [[nodiscard]] bool is_unary(std::size_t index, Kind kind) const {
    const Node& node = nodes_[index];
    return node.kind == kind && nodes_[node.parts[0]].state == (kind == Kind::until ? f_.truth() : f_.falsity());
  }

  // The `a` and `b` of a node `<>[]a | []<>b` over state formulas, which is a Streett pair as it stands. Either half
  // may be missing.
  [[nodiscard]] std::optional<std::pair<Signal, Signal>> as_pair(std::size_t index) const {
    std::pair<Signal, Signal> pair{bottom, bottom};
    for (const std::size_t half : nodes_[index].kind == Kind::any ? nodes_[index].parts : std::vector{index}) {
      const bool settles = is_unary(half, Kind::until);
      if (!settles && !is_unary(half, Kind::release)) return std::nullopt;
      const std::size_t inner = nodes_[half].parts[1];
      Signal& side = settles ? pair.first : pair.second;
      if (side != bottom || !is_unary(inner, settles ? Kind::release : Kind::until)) return std::nullopt;
      if (nodes_[nodes_[inner].parts[1]].kind != Kind::state) return std::nullopt;
      side = facts_[nodes_[inner].parts[1]].sufficient;
    }
    return pair;
  }

  // All the nodes that have this one as a part are expanded already.
  void expand(std::size_t index) {
    const Node& node = nodes_[index];
    Facts& own = facts_[index];
    if (own.now.empty() && own.later.empty()) return;
    const auto pair = as_pair(index);
    Signal now = circuit_.any(own.now);
    std::optional<Var> owed;
    if ((pair || is_unary(index, Kind::release)) && own.later.empty() && flags_.contains(now)) {
      now = flags_[now];  // what is owed from the start and for ever needs no variable of its own
      payable_.push_back(circuit_.implies(now, own.sufficient));
    } else if (pair || node.kind == Kind::until || node.kind == Kind::release || !own.later.empty()) {
      owed = add_variable(fmt::format("owes {}", index));
      now = circuit_.any({circuit_.is(*owed), now});
      payable_.push_back(circuit_.implies(circuit_.is(*owed), own.sufficient));
      unowed_.push_back(~circuit_.is(*owed));
    }
    if (pair) system->fairness.push_back({{}, {circuit_.all({now, ~pair->first})}, {pair->second}});
    own.later.push_back(pair ? now : pass_on(index, now));
    if (owed) updates_.push_back(Update::to(*owed, circuit_.any(own.later)));
  }

  // Tells the node's parts when they are needed. Returns when the node itself is put off to the next state.
  Signal pass_on(std::size_t index, Signal now) {
    const Node& node = nodes_[index];
    if (node.kind == Kind::until || node.kind == Kind::release) return unfold(index, now);
    if (node.kind == Kind::state) guard_.push_back(circuit_.implies(now, facts_[index].sufficient));
    if (node.kind == Kind::next) facts_[node.parts[1]].later.push_back(now);
    if (node.kind == Kind::any) choose(index, now);
    if (node.kind != Kind::all) return bottom;
    for (const std::size_t part : node.parts) facts_[part].now.push_back(now);
    return bottom;
  }

  // f until g = g | f & next (f until g), and f release g = g & (f | next (f release g)).
  Signal unfold(std::size_t index, Signal now) {
    const bool until = nodes_[index].kind == Kind::until;
    const std::size_t ender = nodes_[index].parts[until ? 1 : 0];
    const bool known = nodes_[ender].kind == Kind::state;
    const Signal ends = known ? facts_[ender].sufficient : circuit_.is(add_choice(index, 2));
    const Signal goes_on = circuit_.all({now, ~ends});
    if (!known) facts_[ender].now.push_back(circuit_.all({now, ends}));
    facts_[nodes_[index].parts[until ? 0 : 1]].now.push_back(until ? goes_on : now);
    if (until) system->fairness.push_back({{}, {top}, {~goes_on}});
    return goes_on;
  }

  void choose(std::size_t index, Signal now) {
    std::vector<Signal> open{now};
    std::vector<std::size_t> options;
    for (const std::size_t part : nodes_[index].parts) {
      if (nodes_[part].kind == Kind::state) {
        open.push_back(~facts_[part].sufficient);
      } else {
        options.push_back(part);
      }
    }
    now = circuit_.all(open);
    if (options.size() == 1) return facts_[options[0]].now.push_back(now);
    const Var choice = add_choice(index, options.size());
    for (Value value{}; value < options.size(); ++value)
      facts_[options[value]].now.push_back(circuit_.all({now, circuit_.is(choice, value)}));
  }

  // A path that halts would fail `inevitably`, so wherever it might, the tableau can give up instead.
  void add_commands() {
    std::vector<std::vector<std::string>> labels(base_.commands().size());
    for (const auto& [label, members] : base_.labels()) {
      system->declare_label(label);
      for (const CommandId id : members) labels[id].push_back(label);
    }
    const Signal consistent = circuit_.all(guard_);
    for (std::size_t id = 0; id < labels.size(); ++id) {
      Command command = base_.commands()[id];
      if (std::ranges::count(labels[id], step_label) > 0) {
        command.guard = circuit_.all(circuit_.conjuncts(circuit_.all({command.guard, consistent})));
        command.updates.insert(command.updates.end(), updates_.begin(), updates_.end());
      }
      system->add_command(std::move(command), labels[id]);
    }
    const Signal stuck = circuit_.any({claim_.halts, ~first_choices_(consistent)});
    system->add_command({"@ltl give up", circuit_.all({watching_, stuck}), resets_}, {std::string(step_label)});
    system->add_command({std::string(release_label), top, resets_}, {std::string(release_label)});
  }

  // That the formula holds in some of these states. If there are several, a command leads from each to any.
  Formula somewhere(Signal states, Formula formula) {
    const std::vector<Signal> conjuncts = circuit_.conjuncts(states);
    Command restart{std::string(restart_command)};
    Substitution after(circuit_);
    const std::size_t count = system->variables().size();
    for (Var var{}; var < count; ++var) {
      if (circuit_.is_input(var) || circuit_.domain_size(var) == 1 || pinned_value(circuit_, conjuncts, var)) continue;
      const Variable open = system->variables()[var];
      const Var input = system->add_input("@ltl first " + open.name, open.values);
      Update& update = restart.updates.emplace_back(Update{var, {}});
      for (Value value{}; value < open.values.size(); ++value)
        update.cases.push_back({circuit_.is(input, value), value});
      after.assign(update);
    }
    const Formula here = f_.atom("assuming", states);
    if (restart.updates.empty()) return f_.implication(here, formula);
    restart.guard = after(circuit_.all({states, system->constraint}));
    system->add_command(restart, {restart.name});
    return f_.implication(here, f_.diamond(f_.action(restart.name), formula));
  }

  const Claim& claim_;
  bool witnessed_;
  const System& base_ = *claim_.system;
  Formulas& f_ = *claim_.formulas;
  Circuit& circuit_ = system->circuit;
  Closure closure_{&circuit_};
  NormalForm form_{f_};
  const std::vector<Node>& nodes_ = form_.nodes;
  std::vector<Facts> facts_;  // of each node
  Signal stays_;
  Signal watching_;                 // the tableau has not given up
  Signal denying_;                  // it asks for the negation of the formula, beside the assumptions
  Signal first_;                    // no step has been taken
  std::map<Signal, Signal> flags_;  // each of the two flags, by the signal that says it of the first state
  std::vector<Signal> guard_;
  std::vector<Update> updates_;
  std::vector<Update> resets_;
  Substitution first_choices_{circuit_};
  std::vector<Formula> wrong_guesses_;
  std::vector<Signal> unowed_;
  std::vector<Signal> payable_;  // if a node is owed, its `sufficient` holds
};

}  // namespace

void take_product(const Claim& claim, bool witnessed, Formula unassumed, Goal& goal) {
  Product product(claim, witnessed);
  goal.formula = product.formula(unassumed);
  goal.system = product.system;
}

}  // namespace warrant::temporal
