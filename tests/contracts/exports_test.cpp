// Each export is read back and run beside the interpreter.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <iterator>
#include <regex>
#include <set>
#include <sstream>

#include "encoders/syntax/scanner.hpp"
#include "interpreters/contracts/exports.hpp"
#include "interpreters/contracts/steps.hpp"
#include "tests/contracts/support.hpp"
#include "tests/support/process.hpp"

namespace warrant::contracts::testing {
namespace {

struct Lasso {
  std::vector<Step> steps;
  std::size_t loop = 0;

  [[nodiscard]] std::size_t after(std::size_t position) const {
    return position + 1 < steps.size() ? position + 1 : loop;
  }
};

// Evaluates a formula at every position of a lasso, as it reads it.
class LtlReader {
 public:
  using Values = std::vector<bool>;

  LtlReader(const std::string& text, const Contract& contract, const Lasso& lasso)
      : scanner_(Source::from_text("ltl", text), {.line_comment = "--"}), contract_(contract), lasso_(lasso) {}

  bool holds() {
    const bool result = chain().front();
    REQUIRE(scanner_.at_end());
    return result;
  }

 private:
  Values chain() {
    Values left = unary();
    while (!scanner_.at_end() && !scanner_.peek(")")) {
      const std::size_t begin = scanner_.next();
      if (!scanner_.accept("->")) scanner_.skip_token();
      const std::string symbol(scanner_.span_from(begin).text());
      const Values right = unary();
      if (symbol == "V") {
        left = release(left, right);
        continue;
      }
      for (std::size_t at = 0; at < left.size(); ++at) {
        left[at] = symbol == "&" ? left[at] && right[at] : left[at] == (symbol == "|") || right[at];
      }
    }
    return left;
  }

  [[nodiscard]] Values release(const Values& left, const Values& right) const {
    Values result = right;
    for (std::size_t round = 0; round < result.size(); ++round) {
      for (std::size_t at = 0; at < result.size(); ++at)
        result[at] = right[at] && (left[at] || result[lasso_.after(at)]);
    }
    return result;
  }

  Values unary() {
    Values result(lasso_.steps.size());
    if (scanner_.accept("G")) return release(result, unary());
    if (scanner_.accept("(")) {
      result = chain();
      scanner_.expect(")");
    } else if (scanner_.accept("!")) {
      result = unary();
      result.flip();
    } else if (scanner_.accept("X")) {
      const Values later = unary();
      for (std::size_t at = 0; at < result.size(); ++at) result[at] = later[lasso_.after(at)];
    } else if (scanner_.accept("TRUE")) {
      result.flip();
    } else if (!scanner_.accept("FALSE")) {
      const ActionId action = contract_.find_action(scanner_.expect_name("an action").text).value();
      for (std::size_t at = 0; at < result.size(); ++at)
        result[at] = std::ranges::binary_search(lasso_.steps[at], action);
    }
    return result;
  }

  syntax::Scanner scanner_;
  const Contract& contract_;
  const Lasso& lasso_;
};

bool honours(const Contract& contract, const Lasso& lasso) {
  Narrator narrator(contract);
  std::set<std::pair<std::size_t, Interpreter::Residual>> seen;
  for (std::size_t at = 0; !narrator.violated() && seen.emplace(at, narrator.residual).second; at = lasso.after(at)) {
    if (excluded(contract, lasso.steps[at])) return false;
    narrator.take(lasso.steps[at]);
  }
  return !narrator.violated();
}

Step random_step(RandomContracts& random, const Contract& contract) {
  Step step;
  for (ActionId action = 0; action < contract.actions.size(); ++action) {
    if (random.below(2) == 0) step.push_back(action);
  }
  return step;
}

// For a sum of products.
bool satisfies(const Contract& contract, const Step& step, const std::string& label) {
  std::istringstream words(label);
  bool product = true;
  for (std::string word; words >> word;) {
    const bool last = word.ends_with("\\n+");
    if (last) word.resize(word.size() - 3);
    const bool negated = word.starts_with('!');
    if (word != "&" && word != "1") {
      product = product &&
                std::ranges::binary_search(step, contract.find_action(word.substr(negated ? 1 : 0)).value()) != negated;
    }
    if (last && std::exchange(product, true)) return true;
  }
  return product;
}

// The three groups of each line that matches.
std::vector<std::array<std::string, 3>> edges_in(const std::string& text, const std::regex& pattern) {
  std::vector<std::array<std::string, 3>> edges;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), pattern); match != std::sregex_iterator(); ++match) {
    edges.push_back({(*match)[1], (*match)[2], (*match)[3]});
  }
  return edges;
}

struct LarvaScript {
  struct Property {
    std::size_t transitions = 0;
    std::map<std::pair<std::string, std::string>, std::string> moves;  // by state and method
  };
  std::vector<Property> properties;

  explicit LarvaScript(const std::string& text) {
    std::map<std::string, std::vector<std::string>> methods;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      std::ranges::replace_if(
          line, [](char letter) { return std::string_view("(){}[]|.").find(letter) != std::string::npos; }, ' ');
      std::istringstream stream(line);
      const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
      if (words.size() < 2) continue;
      if (words[0] == "PROPERTY") {
        properties.emplace_back();
      } else if (words[1] == "=" && words.at(2) == "*") {
        methods[words[0]] = {words.at(3)};
      } else if (words[1] == "=") {
        for (const std::string& member : std::span(words).subspan(2))
          methods[words[0]].push_back(methods.at(member).front());
      } else if (words[1] == "->") {
        ++properties.back().transitions;
        for (const std::string& method : methods.at(words.at(3)))
          REQUIRE(properties.back().moves.try_emplace({words[0], method}, words[2]).second);
      }
    }
  }

  // Whether a property is in its bad state after the call. One with no transition for it stays where it is.
  bool call(std::vector<std::string>& states, const std::string& method) const {
    for (std::size_t index = 0; index < states.size(); ++index) {
      const auto move = properties[index].moves.find({states[index], method});
      if (move != properties[index].moves.end()) states[index] = move->second;
    }
    return std::ranges::count(states, "V") > 0;
  }
};

// On walks that comply as long as they can, every next action must be judged as the interpreter does.
void require_faithful(const LarvaScript& script, const Contract& contract, std::size_t limit, RandomContracts& random) {
  for (const LarvaScript::Property& property : script.properties) REQUIRE(property.transitions <= limit);
  const std::vector<std::string> methods = identifiers(contract, {});
  Interpreter interpreter(contract);
  for (int walk = 0; walk < 10; ++walk) {
    Interpreter::Residual residual = interpreter.start();
    std::vector<std::string> states(script.properties.size(), "Init");
    for (int length = 0; length < 12; ++length) {
      std::vector<std::pair<Interpreter::Residual, std::vector<std::string>>> onward;
      for (ActionId action = 0; action < methods.size(); ++action) {
        const auto next = successor(interpreter, residual, {action});
        std::vector<std::string> after = states;
        REQUIRE(script.call(after, methods[action]) == !next);
        if (next) onward.emplace_back(*next, after);
      }
      if (onward.empty()) break;
      std::tie(residual, states) = onward[random.below(onward.size())];
    }
  }
}

}  // namespace

TEST_CASE("the LTL formula holds of exactly the lassos that honour the contract") {
  std::size_t translated = 0;
  std::size_t honoured = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    RandomContracts random(seed);
    const std::string text = random.contract();
    const auto model = model_of(text);
    std::string formula;
    try {
      formula = *model->render("ltl");
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), Catch::Contains("several steps"));
      continue;
    }
    if (formula.size() > 3000) continue;
    ++translated;
    INFO("seed " << seed << '\n' << text << formula);
    for (int round = 0; round < 8; ++round) {
      Lasso lasso;
      for (std::size_t length = 1 + random.below(5); length > 0; --length)
        lasso.steps.push_back(random_step(random, model->contract()));
      lasso.loop = random.below(lasso.steps.size());
      const bool expected = honours(model->contract(), lasso);
      REQUIRE(LtlReader(formula, model->contract(), lasso).holds() == expected);
      honoured += expected ? 1 : 0;
    }
  }
  CHECK(translated > 300);
  CHECK(honoured > 500);
}

TEST_CASE("LTL is readable, and refused where a clause counts steps") {
  CHECK(*model_of("[1*][logout][!login*]F(request)")->render("ltl") == "  G (logout -> X (login V !request))\n");
  CHECK(*model_of("O(2hrs)_O(next)")->render("ltl") ==
        "-- a_2hrs is 2hrs\n-- a_next is next\n  (!a_2hrs -> X a_next)\n");
  CHECK(*model_of("F(typeof)")->render("ltl") == "-- a_typeof is typeof\n  !a_typeof\n");
  CHECK_THROWS_WITH(model_of("F(b)\n[(1.1)*]O(a)")->render("ltl"), Catch::Contains("test.cl:2:1"));
}

TEST_CASE("in the drawing, each step has one edge, which follows the interpreter") {
  const std::regex pattern("(s\\d+) -> (s\\d+) \\[label=\"([^\"]*)\"");
  for (unsigned seed = 0; seed < 60; ++seed) {
    RandomContracts random(seed);
    const std::string text = random.contract();
    const auto model = model_of(text);
    const Contract& contract = model->contract();
    const std::string dot = *model->render("dot");
    if (dot.size() > 20'000) continue;
    INFO("seed " << seed << '\n' << text << dot);
    const auto edges = edges_in(dot, pattern);
    const std::vector<Step> steps = all_steps(contract);
    for (int walk = 0; walk < 5; ++walk) {
      Narrator narrator(contract);
      std::string state = "s1";
      for (int length = 0; length < 6 && !narrator.violated(); ++length) {
        const Step& step = steps[random.below(steps.size())];
        std::vector<std::string> targets;
        for (const auto& [from, to, label] : edges) {
          if (from == state && satisfies(contract, step, label)) targets.push_back(to);
        }
        REQUIRE(targets.size() == 1);
        state = targets.front();
        narrator.take(step);
        REQUIRE(narrator.violated() == (state == "s0"));
      }
    }
  }
}

TEST_CASE("each clause has a drawing of its own, but for a large one") {
  const std::vector<Drawing> parts = model_of("x: O(a)\n[1*][a][1][1][1][1]O(b)")->drawings();
  REQUIRE(parts.size() == 2);
  CHECK(parts[0].caption == "The clause x, line 1.");
  CHECK_THAT(parts[0].dot, Catch::Contains("s1 -> s0 [label=\" !a \", color=red]"));
  CHECK(parts[1].name == "line2");
  CHECK(parts[1].dot.empty());
}

TEST_CASE("a small contract is one property of Larva, without loops") {
  const std::string script = *model_of("[!login*]F(request)\n[1*][logout][!login*]F(request)")->render("larva");
  CHECK_THAT(script, Catch::Contains("GLOBAL {\n  EVENTS {\n    on_login() = {*.login()}\n"));
  CHECK_THAT(script, Catch::Contains("BAD { V }\n      NORMAL { S1 S2 S3 }\n      STARTING { Init }"));
  const LarvaScript monitor(script);
  REQUIRE(monitor.properties.size() == 1);
  for (const auto& [from_on, to] : monitor.properties.front().moves) CHECK(from_on.first != to);
}

TEST_CASE("in Larva, only a word of Java is respelt") {
  const std::string script = *model_of("O(new . {p,q}pay . filter . within . enable)")->render("larva");
  CHECK_THAT(script, Catch::Contains("on_a_new() = {*.a_new()} %% new\n") && Catch::Contains("{*.p_q_pay()}"));
  for (const std::string word : {"filter", "within", "enable"})
    CHECK_THAT(script, Catch::Contains(fmt::format("    on_{0}() = {{*.{0}()}}\n", word)));
}

TEST_CASE("the Larva script follows the interpreter, whole or in parts") {
  std::size_t whole = 0;
  std::size_t split = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomContracts random(seed);
    const std::string text = random.contract() + (seed % 2 == 0 ? "\n[1*][a]([b]F(c) ^ [c][1](O(a) ^ F(b)))" : "");
    const auto model = model_of(text);
    const std::size_t limit = seed % 3 == 0 ? larva_transitions : 14;
    INFO("seed " << seed << '\n' << text);
    std::string script;
    try {
      script = to_larva(model->contract(), limit);
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), Catch::Contains("too many for Larva") || Catch::Contains("Larva cannot monitor"));
      continue;
    }
    const LarvaScript monitor(script);
    ++(monitor.properties.size() == 1 ? whole : split);
    require_faithful(monitor, model->contract(), limit, random);
  }
  CHECK(whole > 50);
  CHECK(split > 20);
}

TEST_CASE("each property of a large contract is small enough to be woven") {
  RandomContracts random(1);
  for (const std::string name : {"airline.cl", "cocome.cl"}) {
    const auto model =
        model_of(warrant::testing::read_text(warrant::testing::project_path("examples/contracts/" + name)));
    require_faithful(LarvaScript(*model->render("larva")), model->contract(), 150, random);
  }
  const auto model = model_of("[1*]([a][1][1][1][1]F(d) ^ [b][1][1][1][1]F(d) ^ [c][1][1][1][1]F(d))");
  const LarvaScript monitor(*model->render("larva"));
  CHECK(monitor.properties.size() == 3);
  require_faithful(monitor, model->contract(), 150, random);
  CHECK_THROWS_WITH(model_of("F(b)\n[1*][a][1][1][1][1][1][1][1][1]F(b)")->render("larva"),
                    Catch::Contains("test.cl:2:1") && Catch::Contains("more than 150 transitions"));
}

}  // namespace warrant::contracts::testing
