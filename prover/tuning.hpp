// The prover's tuning numbers, each with its reason. They share out time and memory, and none can change a verdict.
// Work is counted in the units of work.hpp, each about a microsecond.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warrant::tuning {

// Searches that decide the whole goal beside the tableau, and get work in proportion to the tableau's.
namespace side {
// The tableau works alone at first, since its invariants explain more.
inline constexpr std::uint64_t head_start = 100'000;
// Where the tableau succeeds, it takes work of the order of the system's variables times its commands. Until it has had
// that and this much more, the others get their early shares, which do not hold it up.
inline constexpr std::uint64_t least_patience = 500'000;
inline constexpr double early_diagrams = 0.08;
inline constexpr double late_diagrams = 4;
// The tableau is weak at showing each state of a set reachable, so where a goal undoes steps the diagrams go first.
inline constexpr double lead_of_diagrams = 10'000'000;
inline constexpr double early_explorer = 0.15;
inline constexpr double late_explorer = 2;
// A slice is short, since its caller cannot see meanwhile that another strategy has won. It costs two switches of
// thread.
inline constexpr double least_slice = 2'000;
inline constexpr double greatest_slice = 50'000;
}  // namespace side

// Decision diagrams. A pulse is one step of an operation on them.
namespace diagrams {
// With their tables, so many nodes take about 600 MB.
inline constexpr std::size_t most_nodes = 12'000'000;
inline constexpr std::uint64_t pulses_per_work = 2;
// A report takes a lock.
inline constexpr std::uint64_t pulses_per_report = 4096;
// The usual order has about two seconds to itself. Another is worth having only if it is several times better.
inline constexpr std::uint64_t usual_allowance = 4'000'000;
inline constexpr std::uint64_t rival_allowance = 1'300'000;
// A command that random walks miss may only be rare, so at first that just decides between equal orders.
inline constexpr double weight_of_unseen = 0.8;
inline constexpr double low_weight_of_unseen = 0.1;
}  // namespace diagrams

// The explorer on a whole goal.
namespace explorer {
// Its share of the memory limit, which leaves room for the other searches and for a second goal.
inline constexpr std::size_t memory_divisor = 4;
inline constexpr std::size_t most_mb = 1024;
// What the later stages need too, besides a state's words and its labels.
inline constexpr std::size_t bytes_per_state = 48;
inline constexpr std::size_t bytes_per_edge = 16;
// With the gates that they become, so many nodes take about as much memory as the graph.
inline constexpr std::size_t most_nodes = 6'000'000;
// A SAT solver is slow to rediscover why a larger diagram is inductive.
inline constexpr std::size_t most_clausal_nodes = 50'000;
// Past so many transitions, a search with more states waiting than expanded is unlikely ever to end.
inline constexpr std::size_t few_edges = 500'000;
inline constexpr double spreading_rate = 16;
// Once all states are listed, it is almost sure to answer.
inline constexpr double finishing_rate = 0.25;
// A review and a report each take a lock.
inline constexpr std::size_t states_between_reviews = 1024;
inline constexpr std::uint64_t work_between_reports = 1000;
// Compression looks for an earlier, equal run of states at every so many variables, since a look costs about as much
// as making their nodes. What it remembers takes about 100 MB.
inline constexpr std::uint32_t recall_interval = 6;
inline constexpr std::size_t most_remembered = 1'500'000;
// A rank in binary costs the checker a walk for each bit and command, and one by halves a walk for each cell.
inline constexpr std::size_t cells_per_command = 16;
}  // namespace explorer

// On a reachability question, a strategy gets work in proportion to its shares. It asks for more the likelier it is to
// answer first.
namespace share {
inline constexpr unsigned least = 1;
inline constexpr unsigned general_purpose = 2;  // it shows no progress, but answers every question in the end
inline constexpr unsigned progressing = 4;
inline constexpr unsigned favourite = 8;          // it is of the kind that usually wins on such a problem
inline constexpr unsigned needed_to_refute = 16;  // no other is likely to give the trace that is wanted
inline constexpr unsigned unrivalled = 32;        // no other gets far on such a problem
inline constexpr unsigned sure_to_finish = 64;
}  // namespace share

// Taking turns on a reachability question.
namespace portfolio {
// A slice is a fixed fraction of the work so far, within these bounds. Short slices let the right strategy answer an
// easy question at once, and long ones keep its data in the cache.
inline constexpr std::uint64_t slice_divisor = 16;
inline constexpr std::uint64_t least_slice = 32;
inline constexpr std::uint64_t greatest_slice = 10'000;
// So much work is done on one thread first, since waking others does not pay for less.
inline constexpr std::uint64_t work_alone = 5'000;
// A long run with few branches is the worst case for the side searches, so they get only this fraction of its work.
inline constexpr std::uint64_t narrow_discount = 16;
// Each has a copy of the circuit.
inline constexpr std::size_t most_regressions = 8;
}  // namespace portfolio

// Listing the successors of packed states.
namespace machine {
// Beyond these, listing is hopeless: the choices of one command's inputs, the valuations that may be initial, and the
// commands with each choice.
inline constexpr std::uint64_t most_choices = 1024;
inline constexpr std::uint64_t most_starts = 4096;
inline constexpr std::size_t most_moves = 1U << 24U;
// About so many tests of a word take a microsecond.
inline constexpr std::uint64_t ticks_per_unit = 192;
// A fact joins one of the last few masks of a list, since searching the whole list would be quadratic.
inline constexpr std::size_t recent_entries = 4;
}  // namespace machine

// The explorer on a reachability question.
namespace breadth_first {
// A state space counts as deep and narrow once so many states have been expanded and so few are waiting.
inline constexpr std::uint32_t many_states = 1000;
inline constexpr std::uint32_t narrow_frontier = 32;
// It leaves memory for the other strategies.
inline constexpr std::size_t most_bytes = std::size_t{384} << 20U;
// A step expands at most so many states, so that it does not overspend.
inline constexpr std::uint32_t largest_batch = 64;
// A frontier of this size still fits the cache.
inline constexpr std::size_t small_frontier_words = 10'000;
// On a chain of forced moves, one state in so many is remembered.
inline constexpr std::uint64_t chain_interval = 256;
}  // namespace breadth_first

// Search by relaxed plans.
namespace guided {
// It leaves memory for the other strategies.
inline constexpr std::size_t most_bytes = std::size_t{192} << 20U;
// After each new best estimate the preferred queue gets so many turns in a row, as in Richter and Helmert's paper.
inline constexpr int boost_turns = 1000;
// The search has stalled if it has worked this long, and for many times as long as its last progress took. Its work is
// then charged at a higher rate, which leaves more to the other strategies.
inline constexpr std::uint64_t least_stall_work = 50'000;
inline constexpr std::uint64_t stall_ratio = 8;
inline constexpr std::uint64_t stalled_cost_factor = 3;
// Following a relaxed plan may take so many moves for each of its commands, since forced moves come between them.
inline constexpr std::uint32_t moves_per_command = 4;
// An update's case requires the failure of at most so many earlier ones, since all would be quadratic.
inline constexpr std::size_t most_earlier_cases = 4;
// Comparing the outcomes of one action is quadratic.
inline constexpr std::size_t most_outcomes = 8;
}  // namespace guided

// IC3.
namespace ic3 {
// Loading the solver afresh does not pay for fewer subsumed lemmas.
inline constexpr std::uint64_t many_subsumed = 2000;
// How much more a lemma counts than the one before it, in the activities of its literals.
inline constexpr double bump_growth = 1.01;
// Counterexamples to generalisation that are blocked in a row. Each costs a generalisation of its own.
inline constexpr int most_ctgs = 2;
}  // namespace ic3

// Bounded model checking.
namespace unrolling {
// How far it may go while other strategies need memory too. It may go further if a shortest trace is wanted.
inline constexpr std::size_t gates_beside_others = 1'500'000;
inline constexpr std::size_t gates_for_shortest = 5'000'000;
// With so many steps unrolled, it has shown that it can find a shortest trace.
inline constexpr std::size_t some_steps = 8;
// After so much work it is seldom the winner, unless only a shortest trace will do. Its work is then charged at a
// higher rate.
inline constexpr std::uint64_t fair_try = 50'000;
inline constexpr std::uint64_t late_cost_factor = 3;
// Fewer inputs only make a trace easier to read, so the effort to find them is bounded.
inline constexpr std::size_t most_counter_variables = 50'000;
inline constexpr std::int64_t most_conflicts = 2000;
}  // namespace unrolling

// Invariants from guesses.
namespace regression {
// How many steps the walks take when a part is begun, and after each wrong guess. Samples are worth their cost only
// once guesses go wrong, and less so when the walks have stopped finding anything new.
inline constexpr std::size_t first_walk_steps = 16;
inline constexpr std::size_t walk_steps = 48;
inline constexpr std::size_t saturated_walk_steps = 12;
// It leaves memory for the other strategies.
inline constexpr std::size_t most_sample_bytes = std::size_t{400} << 20U;
inline constexpr std::size_t most_gates = 8'000'000;
// It stays promising with so many wrong guesses for each lemma and command. The slack keeps a small system from being
// judged by its first few guesses.
inline constexpr std::size_t slack = 200;
inline constexpr std::size_t wrong_guesses_each = 4;
// A case of the target, or a part, may cost so many times the average of those before it. Parts vary less, since each
// has many cases.
inline constexpr std::uint64_t case_tolerance = 16;
inline constexpr std::uint64_t part_tolerance = 4;
// So many guesses refuted from outside a part show that it is not independent.
inline constexpr std::size_t most_foreign_moves = 40;
// Conservative regression waits for so much work, so that an easy goal gets the smaller invariant.
inline constexpr std::uint64_t conservative_delay = 5'000;
// A worker that finds no part left has set up in vain, and a small target cannot be split into many.
inline constexpr std::size_t target_gates_per_worker = 32;
// An atom that more commands touch is taken to be shared by the whole system.
inline constexpr std::size_t most_local_users = 48;
// Each part starts its samples afresh, at a cost in proportion to the whole system. So parts are large and few.
inline constexpr std::size_t commands_per_part = 400;
inline constexpr std::size_t most_parts = 64;
// A target is split by a variable only if it tests so many of its values.
inline constexpr std::uint32_t many_values = 8;
// A longer disjunct is not multiplied out, since the cases would be too many.
inline constexpr std::size_t most_conjuncts = 4;
}  // namespace regression

// Which lemmas to try.
namespace guesses {
// A command that updates very many variables says nothing about which belong together. Nor does a variable that is
// updated with very many others.
inline constexpr std::size_t most_updates = 12;
inline constexpr std::size_t most_neighbours = 32;
// Trying each pair of a cube's literals would be quadratic.
inline constexpr std::size_t most_pairs = 2000;
// If so many samples are expected, the chance of seeing none is below 1 in 100, and no better set is looked for.
inline constexpr double convincing = 5;
// Sets are taken mainly from the literals that fewest samples have, since trying all would take too long.
inline constexpr std::size_t rarest = 12;
// A smaller at-most-one group is no shorter than its pairs.
inline constexpr std::size_t least_group = 4;
// A command that sets and clears very many variables does not show which replaces which.
inline constexpr std::size_t most_replacements = 32;
// After more wrong groups than this, a component is taken to have no true ones.
inline constexpr unsigned most_wrong_groups = 3;
// A long chain of candidates could fall one in each round. A search is then the better way.
inline constexpr int most_houdini_rounds = 30;
// This keeps the invariant linear in the number of positions.
inline constexpr std::size_t most_facts_at_position = 16;
}  // namespace guesses

// Random walks, which give the samples.
namespace walks {
// The least fired is chosen among so many useful commands of each list, since trying all would be slow.
inline constexpr std::size_t enough_commands = 4;
// A walk from a new sample only looks around it.
inline constexpr int few_steps = 6;
// A longer walk would sample one corner of the states.
inline constexpr std::size_t longest_walk = 200;
// After so many steps with nothing new, a walk may go back.
inline constexpr std::size_t review_interval = 12;
// Fewer steps with nothing new do not show that the walks are saturated.
inline constexpr std::size_t least_idle_steps = 24;
// A walk that looks for cases takes so many steps, and goes on to this multiple of the step at which it last met one.
inline constexpr std::size_t least_falsifying_steps = 200;
inline constexpr std::size_t stretch = 3;
}  // namespace walks

// Making a trace easier to read. Each of these may take a small part of a second.
namespace traces {
// The explorer gets a few times the work that a trace took, in case it finds a shortest one. It would not get as far as
// a longer trace.
inline constexpr std::size_t most_moves_to_improve = 100;
inline constexpr std::uint64_t improvement_factor = 4;
inline constexpr std::uint64_t most_improvement_work = 20'000;
// The budget for dropping moves, in evaluations of a guard or of the target. Each attempt replays the rest of the
// trace, so it must allow a few.
inline constexpr std::uint64_t most_evaluations = 200'000;
inline constexpr std::size_t most_moves_to_shorten = most_evaluations / 4;
// Cutting cycles stores every state.
inline constexpr std::size_t most_stored_values = 2'000'000;
// Each attempt to prune a lasso replays it, and a move costs more in a large circuit.
inline constexpr std::size_t most_pruned_moves = 1000;
inline constexpr std::size_t most_replayed_moves = 100'000;
inline constexpr std::size_t gates_worth_a_move = 1000;
}  // namespace traces

// The symbolic tableau.
namespace tableau {
// After so many states have been decided one at a time, the rest are asked about at once.
inline constexpr std::size_t most_single_states = 4;
// A program of more locations makes a large product, so its actions are first tried in any order.
inline constexpr std::uint32_t long_program = 8;
// Each input costs a copy of the conjunct, and one of so many is hardly ever forced.
inline constexpr std::size_t many_inputs = 64;
// Larger preconditions are left to a search.
inline constexpr std::size_t most_precondition_gates = 1'000'000;
// Cubes cost a node and a stored state for each move, so a longer path becomes a trace node.
inline constexpr std::size_t most_widened_moves = 2000;
inline constexpr std::size_t most_widened_values = 10'000'000;
}  // namespace tableau

// The tableau's search for ranks.
namespace ranks {
// Each change of each variable costs a reachability question.
inline constexpr std::size_t few_changes = 8;
// A command that sets a larger variable, whatever its value, makes its graph dense.
inline constexpr std::uint32_t large_domain = 16;
// Fairness gets so many turns, since it could seem to make progress for ever.
inline constexpr std::size_t turns_per_pair = 4;
}  // namespace ranks

// Propositional queries.
namespace queries {
// A query that needs more is quicker with a full solver.
inline constexpr std::size_t justifier_conflicts = 100;
// A report takes a lock, and may start a side search.
inline constexpr std::uint64_t work_between_reports = 1000;
// The gates of past queries pile up in the solver and slow it down, so it is replaced now and then.
inline constexpr std::size_t calls_per_solver = 500;
// Each batch has an oracle of its own and pays for assuming the facts again, so batches are large and few.
inline constexpr std::size_t least_batch = 200;
inline constexpr std::size_t most_batches = 8;
// More values of one variable are not excluded pair by pair, which would be quadratic.
inline constexpr std::size_t most_pairwise = 4;
// cvc5 counts no conflicts, so one of its rounds is charged as so many.
inline constexpr std::int64_t cvc5_conflicts_per_round = 500;
}  // namespace queries

// Clausal proofs of obligations.
namespace leaves {
// Enough to keep the threads of a workstation busy.
inline constexpr std::size_t most_batches = 12;
// Each batch pays for propagating its premises again, so a small proof has few.
inline constexpr std::size_t clauses_per_batch = 10'000;
inline constexpr std::size_t conjuncts_per_batch = 100;
// A leaf that needs more is quicker with CaDiCaL.
inline constexpr std::size_t justifier_conflicts = 300;
// A claim with so many conjuncts is proved one at a time, until too many of them have needed CaDiCaL.
inline constexpr std::size_t many_conjuncts = 32;
inline constexpr std::size_t most_hard_conjuncts = 16;
// Shorter proofs do not repay the table that deletions need.
inline constexpr std::size_t short_proof_bytes = 20'000;
}  // namespace leaves

// Goals with no system.
namespace pdl {
// The two solvers take turns that double from here, so an easy query needs only one of them.
inline constexpr std::int64_t first_turn_conflicts = 2'000;
// Collecting clauses does not pay for less growth.
inline constexpr std::size_t least_growth = 10'000;
// Only the newest worlds are tried, since a miss merely costs a new one.
inline constexpr std::size_t most_candidates = 256;
// Growing a label costs a visit for each of its literals. A path this long is most likely that of a counter, where
// small labels do not help, so deeper nodes take their whole request as their label.
inline constexpr std::size_t tentative_depth = 200;
// An attempt to shrink a model costs about its size and the closure's. Nobody reads a larger model.
inline constexpr std::size_t shrinking_budget = 200'000;
inline constexpr std::size_t readable_worlds = 40;
}  // namespace pdl

// The order of the variables in diagrams.
namespace order {
// What has more variables than this says little about any two of them, and is taken in parts. The limit is lower for a
// condition, since "all have answered" carries one bit however many there are.
inline constexpr std::size_t most_in_command = 16;
inline constexpr std::size_t most_in_condition = 3;
// The goal only decides among the orders that suit the commands.
inline constexpr double weight_of_goal = 0.001;
// Two variables that are tied to so many others still belong together, if they have this share of their ties in common.
inline constexpr double least_hub_degree = 12;
inline constexpr double close_share = 0.08;
// Fewer Booleans that pass a token round are too few to count as the values of a counter.
inline constexpr std::size_t least_counter_members = 3;
// A gate that reads more variables says nothing of who owns each.
inline constexpr std::size_t most_singled_out_by_a_gate = 2;
// A command that clears so many variables resets them, which does not tie them together.
inline constexpr std::size_t least_cleared_by_a_sweep = 5;
// The walks that find which commands run may take a small part of a second, and a guard costs far less than a pulse.
inline constexpr std::size_t most_guards = 1'000'000;
inline constexpr std::size_t guards_per_pulse = 16;
}  // namespace order

// Fixpoints on diagrams.
namespace fixpoints {
// A table of results is emptied at this size, which keeps it near 80 MB.
inline constexpr std::size_t most_results = 3'000'000;
// Composing the steps of plans does not pay for fewer of them.
inline constexpr std::size_t least_round_trips = 8;
// Nor does widening an invariant over the pending plans.
inline constexpr std::size_t least_widened_plans = 16;
// Each time that a path may set a Boolean costs a backward closure and a bit of the rank.
inline constexpr std::size_t most_layers = 4;
// The graph of two variables has a vertex for each pair of values, and a larger one is no longer cheap.
inline constexpr std::size_t most_vertices = 4096;
}  // namespace fixpoints

}  // namespace warrant::tuning
