// The Prolog of the platform's programs means what SWI-Prolog says, or is refused.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <sstream>

#include "interpreters/agents/interpreter.hpp"
#include "tests/agents/programs.hpp"
#include "tests/support/process.hpp"

namespace warrant::agents::testing {
namespace {

using warrant::testing::Dice;
using warrant::testing::Scratch;

// A predicate reads only earlier ones, so the program is stratified and Prolog ends. Each call of the dice is a
// statement of its own, since C++ leaves the order of arguments open.
class PrologWriter {
 public:
  explicit PrologWriter(Dice& dice) : dice_(dice) {}

  std::vector<std::pair<std::string, std::size_t>> predicates{{"n", 1}, {"v", 1}, {"edge", 2}, {"path", 2}};

  std::string program() {
    std::string text = "n(-3). n(2). n(0x7).\nedge(2, 7). edge(7, -3).\n";
    text += "path(X, Y) :- edge(X, Y).\npath(X, Y) :- edge(X, Z), path(Z, Y).\n";
    for (int count = 0; count < 3; ++count) text += "v(" + dice_.word({"0", "2", "4", "a", "'a'", "f(2)"}) + ").\n";
    for (std::size_t index = 0; index < 3; ++index) {
      const std::string name = fmt::format("p{}", index);
      const std::size_t arity = dice_.below(3);
      for (std::size_t count = 1 + dice_.below(2); count > 0; --count) text += rule(name, arity);
      predicates.emplace_back(name, arity);
    }
    // These ask with bound arguments.
    for (const auto& [name, arity] : std::vector(predicates.begin() + 4, predicates.end())) {
      const std::string arguments = std::array{"", "(X)", "(X, Y)"}[arity];
      text += fmt::format("ask_{0}{1} :- n(X), n(Y), {0}{1}.\n", name, arguments);
      predicates.emplace_back("ask_" + name, arity);
    }
    return text;
  }

 private:
  using Variables = std::vector<std::string>;

  std::string rule(const std::string& name, std::size_t arity) {
    // With its head's variables taken as bound, a rule needs them from its caller.
    Variables bound = dice_.one_in(4) && arity > 0 ? Variables{"X"} : Variables();
    std::string body = atom(bound);
    for (std::size_t count = 1 + dice_.below(2); count > 0; --count) body += ", " + goal(bound, 2);
    std::string head = name;
    for (std::size_t i = 0; i < arity; ++i) head += (i == 0 ? "(" : ", ") + known(bound);
    return head + (arity == 0 ? "" : ")") + " :- " + body + ".\n";
  }

  std::string known(const Variables& bound) {
    return bound.empty() || dice_.one_in(6) ? dice_.word({"2", "-3", "7"}) : dice_.word(bound);
  }

  std::string any(Variables& bound) {
    if (dice_.one_in(4)) return dice_.word({"_", "2", "7"});
    bound.push_back(dice_.word({"X", "Y", "Z"}));
    return bound.back();
  }

  std::string atom(Variables& bound) {
    const auto [name, arity] = dice_.pick(predicates);
    std::string text = name;
    for (std::size_t i = 0; i < arity; ++i) text += (i == 0 ? "(" : ", ") + any(bound);
    return text + (arity == 0 ? "" : ")");
  }

  // Without brackets, so that the priorities of the operators count.
  std::string arithmetic(const Variables& bound, int depth) {
    if (depth == 0 || dice_.one_in(3)) return known(bound);
    const std::string left = arithmetic(bound, depth - 1);
    if (dice_.one_in(6)) return dice_.word({"abs(", "- ("}) + left + ')';
    const std::string right = arithmetic(bound, depth - 1);
    if (dice_.one_in(5)) return dice_.word({"min(", "max("}) + left + ", " + right + ')';
    return left + dice_.word({" + ", " - ", " * ", " // ", " mod ", " rem ", " div ", " * 42 / "}) + right;
  }

  std::string goal(Variables& bound, int depth) {
    const std::size_t shape = dice_.below(depth > 0 ? 10 : 6);
    if (shape == 0) return atom(bound);
    if (shape == 1) {
      const std::string value = arithmetic(bound, 2);
      return any(bound) + " is " + value;
    }
    if (shape < 6) {
      std::string text = shape == 2 ? arithmetic(bound, 1) : known(bound);
      if (shape == 3) return dice_.word({"number(", "integer(", "atom(", "atomic(", "compound("}) + text + ')';
      if (shape == 4) return text + dice_.word({" == 2", " \\== a", " \\= f(_)", " \\= 7", " == a"});
      if (shape == 5) return dice_.one_in(2) ? text + " = " + any(bound) : text + " = f(" + any(bound) + ')';
      text += dice_.word({" < ", " > ", " =< ", " >= ", " =:= ", " =\\= "});
      return text + arithmetic(bound, 1);
    }
    Variables inner = bound;
    const std::string first = shape == 8 ? goal(inner, depth - 1) : atom(inner);
    if (shape == 6) return "\\+ " + first;
    if (shape > 7) inner = bound;
    const std::string second = goal(inner, depth - 1);
    if (shape == 7) return dice_.word({"\\+ (", "forall("}) + first + ", " + second + ')';
    return '(' + first + " ; " + second + ')';
  }

  Dice& dice_;
};

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// For each predicate with rules, its atoms that hold. The encoder and the interpreter must agree on them.
std::map<std::string, std::set<std::string>> derived_by(const InterpretedProgram& model) {
  const Specification& specification = model.specification();
  Encoding encoding(specification, {.from_init = true}, nullptr);
  const interpreter::Beliefs beliefs = interpreter::closure(specification, specification.beliefs);
  std::map<std::string, std::set<std::string>> interpreted;
  std::map<std::string, std::set<std::string>> encoded;
  for (std::size_t index = 0; index < specification.predicates.size(); ++index) {
    const Predicate& predicate = specification.predicates[index];
    if (predicate.rules.empty()) continue;
    std::set<std::string>& atoms = interpreted[predicate.name];
    encoded.try_emplace(predicate.name);
    for (const Atom& atom : beliefs) {
      if (atom.predicate == index) atoms.insert(without_spaces(to_string(specification, atom)));
    }
    for_each_tuple(predicate.domains, [&](const std::vector<Expr>& tuple) {
      const Atom atom{index, tuple};
      if (encoding.beliefs.holds(atom) == top)
        encoded[predicate.name].insert(without_spaces(to_string(specification, atom)));
    });
  }
  CHECK(encoded == interpreted);
  return encoded;
}

std::string platform_refusal(const std::string& text, const std::string& prolog) {
  const Scratch scratch;
  scratch.write("k.pl", prolog);
  try {
    const InterpretedProgram model(Source::from_file(scratch.write("a.3apl", "PROGRAM \"a\" LOAD \"k.pl\"\n" + text)),
                                   {});
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("random belief rules derive what SWI-Prolog does, or are refused") {
  const unsigned first = setting("WARRANT_SEED", 1);
  const unsigned count = setting("WARRANT_PROGRAMS", 300);
  const Scratch scratch;
  std::string driver = R"(
    :- style_check(-singleton).
    show(M, Name, Arity) :- functor(G, Name, Arity),
      catch(forall(M:G, format("~w ~w ~q~n", [M, Name, G])), _, format("~w ~w error~n", [M, Name])).
  )";
  for (unsigned seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    PrologWriter writer(dice);
    driver += fmt::format(":- load_files(m{}:'{}', []).\n", seed,
                          scratch.write(fmt::format("{}.pl", seed), writer.program()));
    for (const auto& [name, arity] : writer.predicates)
      driver += fmt::format(":- show(m{}, {}, {}).\n", seed, name, arity);
  }
  std::map<std::string, std::map<std::string, std::set<std::string>>> expected;
  std::istringstream lines(
      warrant::testing::run_program({"swipl", "-q", "-g", "halt", scratch.write("driver.pl", driver)}).out);
  for (std::string module, name, atom; lines >> module >> name >> atom;) expected[module][name].insert(atom);
  REQUIRE(expected.size() == count);
  unsigned raising = 0;
  unsigned agreed = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    const std::string clauses = warrant::testing::read_text(scratch.path() / fmt::format("{}.pl", seed));
    INFO("WARRANT_SEED=" << seed << '\n' << clauses);
    auto& answers = expected[fmt::format("m{}", seed)];
    try {
      const std::string text = seed % 2 == 0 ? fmt::format("LOAD \"{}.pl\"", seed) : "BELIEFBASE {\n" + clauses + "}";
      const InterpretedProgram model(Source::from_file(scratch.write("a.3apl", text)), {});
      for (const auto& [name, atoms] : derived_by(model)) CHECK(atoms == answers[name]);
      ++agreed;
    } catch (const InputError&) {
      raising += std::ranges::any_of(answers, [](const auto& entry) { return entry.second.contains("error"); }) ? 1 : 0;
    }
  }
  CAPTURE(agreed, raising);
  CHECK(agreed >= count * 2 / 5);
  CHECK(raising >= count / 10);
  CHECK(count - agreed - raising <= count / 4);
}

TEST_CASE("Prolog that Warrant cannot follow is refused with what to write") {
  const auto [text, prolog, message] = GENERATE(table<std::string, std::string, std::string>({
      {"", "p(X) :- q(X), !. q(1).", "exclude each other"},
      {"", "p :- (q -> true ; fail). q.", "exclude each other"},
      {"", "p :- q(X), succ(X, _). q(1).", "nothing defines `succ/2`"},
      {"", "p :- q(X), var(X). q(1).", "nothing defines `var/1`"},
      {"", "p :- q(X), X @< 2. q(1).", "nothing defines `@</2`"},
      {"", "p :- q(X), Y is sqrt(X), Y > 1. q(4).", "`sqrt(X)` is not a number"},
      {"", "p :- q(X), X ** 2 > 1. q(4).", "is not a number"},
      {"", "q(1 + 2).", "does not calculate"},
      {"", "q(2.5).", "a fraction"},
      {"", "q([1]).", "a list"},
      {"", "q(99999999999999999999).", "too large"},
      {"", "q(\"a\"). p :- q(a).", "single quotes"},
      {"", "number(1).", "built into Prolog"},
      {"", "s --> t.", "expected a fact or a rule"},
      {"", ":- initialization(main).", "does not run this directive"},
      {"", "q(a). p :- q(X), X > 2, number(X).", "`a > 2` is neither true nor false"},
      {"", "q(a). p :- q(X), Y is X, Y = a.", "`Y = a + 0` is neither true nor false"},
      {"PG-RULES { <- f(3, _) | {} }", "f(0, 1). f(N, F) :- N > 0, M is N - 1, f(M, G), F is N * G.",
       "without recursion"},
      {"GOALBASE { big(3) }", "big(X) :- X > 2.", "needs a value from its caller"},
      {"PG-RULES { <- X > 1 AND q(X) | {} }", "q(2).", "left to right"},
      {"PG-RULES { <- q(X) AND Y == X | {} }", "q(2).", "left to right"},
      {"PG-RULES { <- q(X) AND q(X + 1) | {} }", "q(2).", "does not calculate"},
      {"BELIEFBASE { h(Y) :- q(X) AND Y is X // 2\n. }", "q(2).", "in Prolog it would divide"},
      {"BELIEFBASE { h(Y) :- q(X), Y is X\n // + 1\n. }", "q(2).", "looks like a comment"},
      {"BELIEFBASE { /* a /* b */ r. % */\n }", "", "holds another"},
      {"BELIEFBASE { /* a /*/ r. % */\n }", "", "holds another"},
      {"BELIEFBASE { p :- 2 is 4 // 2. /* a /* b */ r. % */\n }", "", "holds another"},
      {"BELIEFBASE { /* a\n // /* b */\n r. % */\n }", "", "holds another"},
      {"BELIEFBASE { q('a\\\n% b'). /* a /* b */ r. % */\n }", "", "holds another"},
      {"BELIEFBASE { q('a\\c\n\n% b'). /* a /* b */ r. % */\n }", "", "holds another"},
      {"BELIEFBASE { q({a, b}). }", "", "not a set"},
      {"BELIEFBASE { term_expansion(p, q). p. }", "", "built into Prolog"},
      {"GOALBASE { q('a\\n') }", "", "an escape"},
      {"BELIEFBASE { end_of_file. }", "", "built into Prolog"},
      {"PR-RULES { send(A, B) <- TRUE | { Send(A, inform, B) } }", "", "is the keyword `Send`"},
      {"RULEBASE: a() <- TRUE | b().", "", "an older 3APL"},
      {"BELIEFBASE { p :- q, !. q. }", "", "exclude each other"},
      {"PROGRAM \"b\"", "", "a second program"},
  }));
  INFO(text << '\n' << prolog);
  CHECK_THAT(platform_refusal(text, prolog), Catch::Contains(message));
}

TEST_CASE("a loaded file may write an atom with empty brackets") {
  CHECK(platform_refusal("GOALBASE { tidy() }", "tidy() :- ready, swept(). ready(). swept.").empty());
}

TEST_CASE("a predicate that is declared dynamic may have no clause") {
  CHECK(platform_refusal("", ":- dynamic q/1, r/0. p :- q(_), r.").empty());
  CHECK(platform_refusal("BELIEFBASE { % none yet\n :- dynamic q/1. p :- q(true). }", "").empty());
  CHECK(platform_refusal("BELIEFBASE { a, b,\n :- dynamic q/1. p :- q(_). }", "").empty());
  CHECK(platform_refusal("BELIEFBASE\n:- dynamic q/1. p :- q(_).", "").empty());
}

TEST_CASE("a line that is a comment opens no other comment") {
  CHECK(platform_refusal("// don't load lib/*.pl\nBELIEFBASE { p. /* why */ }\n// or */k.pl", "").empty());
  CHECK(platform_refusal("\n//*\nBELIEFBASE { p. /* why */ }\n// */", "").empty());
  CHECK(platform_refusal("BELIEFBASE {\n  % see lib/*.pl\n  p. /*/ why */\n  % and */k.pl\n}", "").empty());
  const Scratch scratch;
  CHECK_NOTHROW(
      InterpretedProgram(Source::from_file(scratch.write("a.3apl", "//*\nBELIEFBASE { p. /* why */ }\n// */")), {}));
}

TEST_CASE("a variable with no value is reported at the rule that no caller can help, or else at the call") {
  const auto [rules, line] = GENERATE(table<std::string, std::size_t>(
      {{"r(X) :- q(X), X \\== _.\n", 2}, {"r(X) :- s(X).\ns(X) :- q(X), X > Y.", 3}, {"r(X) :- X > 1.\n", 4}}));
  INFO(rules);
  const Scratch scratch;
  const auto source =
      Source::from_file(scratch.write("a.3apl", "BELIEFBASE { q(1).\n" + rules + " }\nPLANBASE { r(_)? }"));
  try {
    const InterpretedProgram model(source, {});
    FAIL("the program was read");
  } catch (const InputError& error) {
    CHECK_THAT(error.what(), Catch::Contains("nothing gives the variable"));
    CHECK(error.diagnostics().front().span.line() == line);
  }
}

TEST_CASE("3APL text in a belief base may have a minus sign, or a comment of one word") {
  const std::string beliefs =
      GENERATE(as<std::string>(), "q(-1), q(2). r(X) :- q(X) AND X = -1.", "q(1). r(Y) :- q(X) AND Y is -X.",
               "q(-1) // cold.\n r(X) :- q(X).", "q(-1). q(2). r(X) :- q(X) // any\n, X < 0.");
  INFO(beliefs);
  const Scratch scratch;
  const InterpretedProgram model(Source::from_file(scratch.write("a.3apl", "BELIEFBASE {" + beliefs + "}")), {});
  CHECK(derived_by(model).at("r") == std::set<std::string>{"r(-1)"});
}

}  // namespace warrant::agents::testing
