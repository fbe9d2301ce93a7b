#include <tbb/task_arena.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <thread>

#include "prover/invariants/regression.hpp"
#include "prover/search/slice.hpp"
#include "prover/search/strategies.hpp"
#include "tests/search/random_problem.hpp"

namespace warrant {
namespace {

using test::RandomProblem;

std::optional<Reached> finish(Strategy& strategy) {
  for (int slice = 0; slice < 400 && !strategy.exhausted(); ++slice) {
    if (auto answer = strategy.run(1 + slice / 8, {})) return answer;
  }
  return std::nullopt;
}

// Bits that count up from zero to all ones, by one path.
struct Counter {
  Circuit circuit;
  std::vector<Command> commands;
  Reachability problem;

  explicit Counter(unsigned bits) {
    std::vector<Signal> ones;
    std::vector<Update> resets;
    for (Var bit{}; bit < bits; ++bit) {
      circuit.add_variable(2);
      commands.push_back({"", circuit.all({circuit.all(ones), ~circuit.is(bit)}), resets});
      commands.back().updates.push_back(Update::to(bit, Value{1}));
      resets.push_back(Update::to(bit, Value{0}));
      ones.push_back(circuit.is(bit));
    }
    problem = {&circuit, commands, top, exactly(circuit, State(bits)), circuit.all(ones)};
  }
};

}  // namespace

TEST_CASE("each strategy, resumed in small slices, agrees with enumeration") {
  const Context context;
  std::size_t traces = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const RandomProblem random(seed);
    const auto optimum = random.optimum();
    traces += optimum ? 1 : 0;
    random.check(finish(*make_ic3(random.problem, context)).value());
    const auto guided = finish(*make_guided(random.problem, context));
    const auto breadth_first = finish(*make_breadth_first(random.problem, context));
    const auto unrolled = finish(*make_unrolling(random.problem, context, 1500));
    REQUIRE(breadth_first.has_value() == optimum.has_value());
    if (guided) random.check(*guided);
    if (const auto to_deadlock = finish(*make_guided_to_deadlock(random.problem, context))) random.check(*to_deadlock);
    REQUIRE(unrolled.has_value() == optimum.has_value());
    if (!optimum) continue;
    random.check(*breadth_first);
    random.check(*unrolled);
    random.check(shorten(random.problem, std::get<Trace>(guided.value()), context));
    CHECK(std::get<Trace>(*breadth_first).moves.size() == optimum->steps);
    CHECK(std::get<Trace>(*unrolled).moves.size() == optimum->steps);
  }
  CHECK(traces > 80);
  CHECK(traces < 320);
}

TEST_CASE("reach agrees with enumeration under each solver, and a shortest trace sets the fewest inputs") {
  const Context context{.solver = GENERATE(SolverKind::automatic, SolverKind::z3, SolverKind::cvc5)};
  for (unsigned seed = 1000; seed < (context.solver == SolverKind::automatic ? 1500 : 1030); ++seed) {
    CAPTURE(seed, context.solver);
    RandomProblem random(seed);
    random.check(reach(random.problem, context));
    random.problem.shortest = true;
    const Reached answer = reach(random.problem, context);
    random.check(answer);
    if (const auto* trace = std::get_if<Trace>(&answer)) {
      std::size_t inputs = 0;
      for (const Move& move : trace->moves) inputs += move.inputs.size();
      CHECK(trace->moves.size() == random.optimum()->steps);
      CHECK(inputs == random.optimum()->inputs);
    }
  }
}

TEST_CASE("a long chain of forced moves is followed to its end, and a long cycle is noticed") {
  Counter counter(12);
  CHECK(std::get<Trace>(reach(counter.problem, {})).moves.size() == 4095);

  counter.commands.back().updates.pop_back();
  const Context context;
  const auto search = make_breadth_first(counter.problem, context);
  CHECK_FALSE(search->run(100'000, {}));
  CHECK(search->exhausted());
}

TEST_CASE("a deadlock that is many choices away is found from few relaxed plans") {
  constexpr Value parts{40};
  Circuit circuit;
  const Var plan = circuit.add_variable(parts + 1);
  std::vector<Command> commands;
  std::vector<Signal> disabled;
  for (Value part{1}; part <= parts; ++part) {
    const Var done = circuit.add_variable(2);
    const Signal chosen = circuit.is(plan, part);
    const Signal undone = ~circuit.is(done);
    commands.push_back({"", circuit.all({circuit.is(plan, Value{0}), undone}), {Update::to(plan, part)}});
    commands.push_back({"", circuit.all({chosen, undone}), {Update::to(plan, Value{0})}});
    commands.push_back({"", circuit.all({chosen, undone}), {Update::to(plan, Value{0}), Update::to(done, Value{1})}});
  }
  std::ranges::transform(commands, std::back_inserter(disabled), [](const Command& command) { return ~command.guard; });
  const Reachability problem{&circuit, commands, top, exactly(circuit, State(parts + 1)), circuit.all(disabled)};
  Statistics statistics;
  const Context context{.statistics = &statistics};
  const auto answer = make_guided_to_deadlock(problem, context)->run(100'000, {});
  CHECK(std::get<Trace>(answer.value()).moves.size() == 2 * parts);
  CHECK(statistics.counts().at("relaxed plans") == 1);
}

TEST_CASE("a search with no end in sight stops on request") {
  const Counter counter(60);
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    source.request_stop();
  });
  CHECK_THROWS_AS(reach(counter.problem, {.stop = source.get_token()}), Stopped);
}

TEST_CASE("slicing, shortening and the set-up of each strategy heed a stop") {
  const Counter counter(8);
  const std::stop_source source;
  const Context context{.stop = source.get_token()};
  const Trace trace = std::get<Trace>(reach(counter.problem, context));
  auto strategies = make_regressions(counter.problem, Generalisation::aggressive, 1, context);
  strategies.push_back(make_breadth_first(counter.problem, context));
  strategies.push_back(make_guided(counter.problem, context));
  strategies.push_back(make_ic3(counter.problem, context));
  strategies.push_back(make_unrolling(counter.problem, context, 100'000));
  source.request_stop();
  CHECK_THROWS_AS(Slice(counter.problem, context), Stopped);
  CHECK_THROWS_AS(shorten(counter.problem, trace, context), Stopped);
  for (const auto& strategy : strategies) CHECK_THROWS_AS(strategy->run(100'000, {}), Stopped);
}

TEST_CASE("one thread does the same work every time") {
  const Counter counter(16);
  const auto counts = [&] {
    Statistics statistics;
    tbb::task_arena(1).execute([&] { reach(counter.problem, {.statistics = &statistics}); });
    return statistics.counts();
  };
  const auto first = counts();
  CHECK(first.at("induction queries") > 0);
  CHECK(counts() == first);
}

TEST_CASE("shortening drops detours and cycles") {
  Circuit circuit;
  const Var light = circuit.add_variable(2);
  const Var noise = circuit.add_variable(3);
  const Var door = circuit.add_variable(2);
  const std::vector<Command> commands{{"", top, {Update::to(light, ~circuit.is(light))}},
                                      {"", top, {Update::to(noise, Value{1})}},
                                      {"", circuit.is(noise, Value{1}), {Update::to(noise, Value{2})}},
                                      {"", circuit.is(light), {Update::to(door, Value{1})}}};
  const Reachability problem{&circuit, commands, top, exactly(circuit, State(3)), circuit.is(door)};
  Trace trace{State(3)};
  for (const unsigned command : {0, 0, 1, 0, 2, 3, 0}) trace.moves.push_back({CommandId{command}});
  CHECK(shorten(problem, trace, {}).moves == std::vector<Move>{{CommandId{0}}, {CommandId{3}}});
}

}  // namespace warrant
